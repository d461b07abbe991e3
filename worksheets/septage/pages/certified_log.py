"""The rules that one vehicle's monthly log answers to. A reviewer who opens that filing sees the daily log's page."""

from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import Rule
from worksheets.septage.pages.daily_log import DAILY_LOG
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules import business
from worksheets.septage.rules.certifications import wording
from worksheets.septage.rules.daily_log import disposal_record, service_record, split_load, tank_size
from worksheets.septage.rules.disposal import outlet_approved


def _rules_with_no_bearing(book: Book) -> list[Rule]:
    """A month in which nothing went on a field has no use for two pages of rules that do not apply."""
    of_every_load = (service_record, disposal_record, split_load, tank_size, outlet_approved)
    return [] if book.rows(SeptageField) else [rule for rule in DAILY_LOG.rules if rule not in of_every_load]


CERTIFIED_LOG = Sheet(
    "septage-certified-log",
    "Certified daily log",
    "NR 113.11(3)(c)",
    rules=[business.business_named, business.procedures, wording, *DAILY_LOG.rules],
    leaves_out=_rules_with_no_bearing,
    layout=DAILY_LOG.blocks,
)
