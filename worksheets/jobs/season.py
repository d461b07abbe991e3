"""The job of planning a season's manure and fertilizer."""

from core.programs.jobs import Job
from worksheets.joins.map_layers import LAYERS
from worksheets.shared.map.pages import SITE_MAP
from worksheets.shared.map.records import Shape
from worksheets.spreading.calc.season import season_year
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.pages.behind_a_season import BEHIND_A_SEASON
from worksheets.spreading.pages.checklist import ANNUAL_CHECKLIST
from worksheets.spreading.pages.crops import CROP_PAGE
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.pages.fields import FIELDS
from worksheets.spreading.pages.nutrient_balance import NUTRIENT_BALANCE
from worksheets.spreading.pages.rotations import ROTATIONS
from worksheets.spreading.pages.season import SEASON_PLAN
from worksheets.spreading.pages.sources import SOURCES
from worksheets.spreading.rules.season_findings import open_in_season

_RECORDS = (FARM, FIELDS, SITE_MAP, LAYERS, ROTATIONS, CROP_PAGE, SOURCES, APPLICATIONS)

SEASON_JOB = Job(
    "season-plan",
    "Plan a season",
    "Rotation, manure and fertilizer for a crop year",
    (*_RECORDS, SEASON_PLAN, NUTRIENT_BALANCE, ANNUAL_CHECKLIST),
    ("season-plan", "nutrient-checklist"),
    only_if={LAYERS: lambda book: bool(book.rows(Shape))},
    answers_to=(BEHIND_A_SEASON,),
    also=lambda book: open_in_season(book, season_year(book), ()),
    figures=("spreadable_acres",),
)
