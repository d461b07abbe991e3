"""The rules that a season's plan rests on, beside those on its own applications."""

from core.programs.sheets import Sheet
from worksheets.spreading.pages.crops import CROP_PAGE
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.pages.fields import FIELDS
from worksheets.spreading.pages.rotations import ROTATIONS
from worksheets.spreading.pages.season import SEASON_PLAN
from worksheets.spreading.pages.sources import SOURCES
from worksheets.spreading.rules.land import fits_its_storage, has_enough

_PAGES = (FARM, FIELDS, CROP_PAGE, ROTATIONS, SOURCES, SEASON_PLAN)

BEHIND_A_SEASON = Sheet(
    "behind-a-season",
    "What a season's plan rests on",
    rules=list(dict.fromkeys([*(rule for page in _PAGES for rule in page.rules), fits_its_storage, has_enough])),
    layout=SEASON_PLAN.blocks,
)
