"""Every program that Headland has. A new program is registered here."""

from core.programs.catalog import Catalog
from worksheets.compost.program import COMPOST
from worksheets.septage.program import SEPTAGE
from worksheets.shared.map.sheets import CONTRIBUTIONS
from worksheets.shared.site.facility import site_name
from worksheets.siting.program import SITING
from worksheets.spreading.program import SPREADING

CATALOG = Catalog([SITING, SPREADING, COMPOST, SEPTAGE], site_name, CONTRIBUTIONS)
