"""The spreading program: its pages, its tables and its headline figures."""

from collections.abc import Callable

from core.model.book import Book
from core.programs.catalog import Program
from core.values.quantities import Quantity
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField, acres_available
from worksheets.shared.land.lime import LimeSupply, Liming
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.shared.law import Agronomy, ApprovalLaw, CafoLaw, CroplandLaw, Fertility, Standard2005
from worksheets.shared.map import records as drawn
from worksheets.shared.map.measures import measured_on_the_map
from worksheets.shared.site.cafo_units import combined_units, individual_units
from worksheets.shared.site.facility import Regime, Site
from worksheets.shared.site.herd import HerdGroup, Unlisted
from worksheets.shared.site.people import Applicant, Planner
from worksheets.shared.site.practice import Firm
from worksheets.spreading.calc.deadlines import all_deadlines
from worksheets.spreading.calc.farm import keeps_livestock
from worksheets.spreading.calc.map_measures import FIELD_MEASURES
from worksheets.spreading.calc.season import NEXT_SEASON, Season
from worksheets.spreading.calc.windows import USUAL_PRACTICE
from worksheets.spreading.law import ChecklistLaw, Standard2015
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.pages.checklist import ANNUAL_CHECKLIST
from worksheets.spreading.pages.crops import CROP_PAGE
from worksheets.spreading.pages.enforcement import ENFORCEMENT
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.pages.fields import FIELDS
from worksheets.spreading.pages.land import LAND
from worksheets.spreading.pages.nutrient_balance import NUTRIENT_BALANCE
from worksheets.spreading.pages.rotations import ROTATIONS
from worksheets.spreading.pages.season import SEASON_PLAN
from worksheets.spreading.pages.sources import SOURCES
from worksheets.spreading.pages.today import TODAY
from worksheets.spreading.pages.winter import WINTER
from worksheets.spreading.records import applications, rotations, season_plan
from worksheets.spreading.records.checklist import AnnualChecklist, ItemAnswer
from worksheets.spreading.records.farm import Plan, Prohibitions
from worksheets.spreading.records.manure import Analysis, Estimate, Source, Stock
from worksheets.spreading.records.notices import Case
from worksheets.spreading.records.season import SpreadingWindow
from worksheets.spreading.records.winter import Emergency, Stack
from worksheets.storage.law import ContainmentLaw, DesignLaw


def _of_the_herd(figure: Callable[[Book], Quantity]) -> Callable[[Book], Quantity | None]:
    return lambda book: None if keeps_livestock(book).is_false else figure(book)


SPREADING = Program(
    name="spreading",
    title="Spreading",
    summary="Where manure may go today, and a checked log, under NR 151, NR 243 and NRCS 590",
    sheets=(
        FARM,
        FIELDS,
        CROP_PAGE,
        ROTATIONS,
        SOURCES,
        TODAY,
        APPLICATIONS,
        SEASON_PLAN,
        NUTRIENT_BALANCE,
        WINTER,
        LAND,
        ANNUAL_CHECKLIST,
        ENFORCEMENT,
    ),
    tables=(
        *(Site, Applicant, Firm, Planner, Regime, HerdGroup, Unlisted, Plan, Prohibitions),
        *(CropField, SoilSample, CropYear, Source, Analysis, Emergency, Stack),
        *(
            applications.Application,
            applications.Planned,
            applications.Fertilizer,
            applications.Today,
            applications.ReportYear,
        ),
        *(Estimate, Stock, Case, Season),
        SpreadingWindow,
        *rotations.TABLES,
        *(LimeSupply, Liming),
        *season_plan.TABLES,
        *(AnnualChecklist, ItemAnswer),
        *drawn.TABLES,
    ),
    laws=(CroplandLaw, CafoLaw, Standard2015, Standard2005, ChecklistLaw, Agronomy, Fertility),
    borrowed_laws=(ApprovalLaw, ContainmentLaw, DesignLaw),
    figures={
        "cafo_combined_units": _of_the_herd(combined_units),
        "cafo_individual_units": _of_the_herd(individual_units),
        "spreadable_acres": lambda book: acres_available(book).labelled("Spreadable acres"),
    },
    deadlines=all_deadlines,
    contributions=(*measured_on_the_map(*FIELD_MEASURES), *USUAL_PRACTICE, NEXT_SEASON),
)
