"""The spreading program: its pages, its tables and its headline figures."""

from collections.abc import Callable, Iterator, Sequence

from core.model.book import Book, derived
from core.programs.catalog import Deadline, Program
from core.values.quantities import Quantity
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField, Tenure, acres_available
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.shared.law import Agronomy, CafoLaw, CroplandLaw, Standard2005
from worksheets.shared.map import records as drawn
from worksheets.shared.map.measures import measured_on_the_map
from worksheets.shared.site.cafo_units import combined_units, individual_units
from worksheets.shared.site.facility import Regime, Site
from worksheets.shared.site.herd import HerdGroup, Unlisted
from worksheets.shared.site.people import Applicant, Planner
from worksheets.spreading.calc.enforcement import notice_deadlines
from worksheets.spreading.calc.farm import is_cafo
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.map_measures import FIELD_MEASURES
from worksheets.spreading.calc.soils import soil_test_expiry
from worksheets.spreading.calc.winter import winter_deadlines
from worksheets.spreading.law import Standard2015
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.pages.crops import CROP_PAGE
from worksheets.spreading.pages.enforcement import ENFORCEMENT
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.pages.fields import FIELDS
from worksheets.spreading.pages.land import LAND
from worksheets.spreading.pages.sources import SOURCES
from worksheets.spreading.pages.today import TODAY
from worksheets.spreading.pages.winter import WINTER
from worksheets.spreading.records import records
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.farm_more import Prohibitions
from worksheets.spreading.records.hauling import Stock
from worksheets.spreading.records.land import Estimate
from worksheets.spreading.records.manure import Analysis, Source
from worksheets.spreading.records.notices import Case
from worksheets.spreading.records.winter import Stack
from worksheets.spreading.rules.farm import keeps_livestock


@derived
def _field_deadlines(book: Book, field: CropField) -> Sequence[Deadline]:
    if not field.is_held(book.as_of).value:
        return []
    conditions, name = conditions_of(book, field), book.name(field)
    due = [
        Deadline(
            f"Soil test runs out: {name}", "NRCS 590", "Planner", soil_test_expiry(conditions, conditions.last_test)
        )
    ]
    if field.tenure.value is not Tenure.OWNED:
        due.append(Deadline(f"Agreement ends: {name}", "ATCP 51.16(2)", "Operator", field.agreed_to))
    return [each for each in due if each.due.value]


def _deadlines(book: Book) -> Iterator[Deadline]:
    if (due := book.form(Plan).report_due).value and is_cafo(book).value:
        yield Deadline("Annual report to DNR", "NR 243.19(3)(c)", "Operator", due)
    yield from (*winter_deadlines(book), *notice_deadlines(book))
    yield from (each for field in book.rows(CropField) for each in _field_deadlines(book, field))


def _of_the_herd(figure: Callable[[Book], Quantity]) -> Callable[[Book], Quantity | None]:
    return lambda book: None if keeps_livestock(book).value is False else figure(book)


SPREADING = Program(
    name="spreading",
    title="Spreading",
    summary="Where manure may go today, and a checked log, under NR 151, NR 243 and NRCS 590",
    sheets=(
        FARM,
        FIELDS,
        CROP_PAGE,
        SOURCES,
        TODAY,
        APPLICATIONS,
        WINTER,
        LAND,
        ENFORCEMENT,
    ),
    tables=(
        *(Site, Applicant, Planner, Regime, HerdGroup, Unlisted, Plan, Prohibitions),
        *(CropField, SoilSample, CropYear, Source, Analysis, records.Emergency, Stack),
        *(records.Application, records.Planned, records.Fertilizer, records.Today, records.ReportYear),
        *(Estimate, Stock, Case),
        *drawn.TABLES,
    ),
    laws=(CroplandLaw, CafoLaw, Standard2015, Standard2005, Agronomy),
    figures={
        "cafo_combined_units": _of_the_herd(combined_units),
        "cafo_individual_units": _of_the_herd(individual_units),
        "spreadable_acres": lambda book: acres_available(book).labelled("Spreadable acres"),
    },
    deadlines=lambda book: list(_deadlines(book)),
    contributions=tuple(measured_on_the_map(*FIELD_MEASURES)),
)
