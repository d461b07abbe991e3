"""TODO A year's daily log and summary by field, as they are printed and signed."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from core.layout.blocks import Block, Column, Note, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.quantities import Quantity, total
from core.values.traced import Traced
from worksheets.shared.land.applications import winter_of
from worksheets.shared.land.crops import previous_crop
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.signatures import applicant_signs, open_items
from worksheets.spreading.calc.applications import FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions, conditions_of
from worksheets.spreading.calc.history import history_of, is_reported
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.pages.applications import APPLICATIONS, HOW, IN_BAD_WEATHER, SELDOM, STAND_INS, standing
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.records.records import Application, Emergency, Fertilizer, Placed, ReportYear
from worksheets.spreading.rules.farm import BEHIND_EVERY_APPLICATION
from worksheets.spreading.rules.nrcs590 import within_tolerable_loss


class _Summary(NamedTuple):
    """One field in one crop year. Nutrients are averaged over its spreadable acres."""

    tract: FieldConditions
    year: int
    doses: Sequence[NutrientApplication]

    def summed(self, kind: type[NutrientApplication], amount: Callable[[Any], Quantity], places: int = 0) -> Quantity:
        terms = (
            Quantity(None) if each.lacks else amount(each) * each.acres for each in self.doses if isinstance(each, kind)
        )
        return total(terms).named("", places=places)

    def per_acre(self, kind: type[NutrientApplication], amount: Callable[[Any], Quantity]) -> Quantity:
        return (self.summed(kind, amount) / self.tract.acres).named("", places=0)

    def hauled(self, liquid: bool) -> Quantity:
        def amount(each: ManureApplication) -> Quantity:
            own = each.gallons if liquid else each.tons
            return own.given(each.liquid) if each.liquid.value is not (not liquid) else Quantity(Decimal(0))

        return self.summed(ManureApplication, amount)


def _summaries(book: Book) -> Iterator[_Summary]:
    for field in book.rows(CropField):
        tract = conditions_of(book, field)
        doses = [
            dose for dose in history_of(book, field).done if dose.year and is_reported(book, dose.day.value, dose.year)
        ]
        for year in sorted({dose.year for dose in doses}):
            yield _Summary(tract, year, [dose for dose in doses if dose.year == year])


def _reported(book: Book, kind: type[Placed], summaries: Sequence[_Summary]) -> Sequence[Placed]:
    inside = {getattr(dose, "row", None) for summary in summaries for dose in summary.doses}

    def may_belong(row: Placed) -> bool:
        if (day := row.date.value) is None:
            return True
        return row.field.value is None and any(is_reported(book, day, each) for each in (day.year, winter_of(day)))

    rows = (row for row in book.rows(kind) if row in inside or may_belong(row))
    return sorted(rows, key=lambda row: row.date.or_latest)


def _by_field(book: Book, rows: Sequence[_Summary]) -> Iterator[Block]:
    def number(heading: str, cell: Callable[[_Summary], Traced[Any]]) -> Column[_Summary]:
        return Column(heading, cell, numeric=True)

    def test(row: _Summary) -> SoilTest:
        return row.tract.soil_test(row.doses[-1].day.value)

    nitrogen, phosphate = attrgetter("nitrogen"), attrgetter("phosphate")
    lead: list[Column[_Summary]] = [
        Column("Field", lambda row: row.tract.field.name, width=1.4),
        Column("Crop year", lambda row: str(row.year), width=0.7),
    ]
    land = [
        *lead,
        number("Spreadable acres", lambda row: row.tract.acres),
        number("Slope (%)", lambda row: row.tract.field.slope),
        number("Soil test P (ppm)", lambda row: test(row).phosphorus),
        Column("Tested", lambda row: test(row).day, width=1.3),
        Column("Within T", lambda row: within_tolerable_loss(row.tract).test, width=0.7),
        Column("Crop", lambda row: row.tract.crop(row.year), width=1.6),
        Column("Previous crop", lambda row: row.tract.entry(row.year, partial(previous_crop, book), Traced), width=1.6),
    ]
    nutrients = [
        *lead,
        number("Liquid manure (gal)", lambda row: row.hauled(True)),
        number("Solid manure (tons)", lambda row: row.hauled(False)),
        number("N need less credits", lambda row: row.tract.allowance(row.year)),
        number("Manure N, first year", lambda row: row.per_acre(ManureApplication, nitrogen)),
        number("Fertilizer N", lambda row: row.per_acre(FertilizerApplication, nitrogen)),
        number("Manure P₂O₅", lambda row: row.per_acre(ManureApplication, phosphate)),
        number("Fertilizer P₂O₅", lambda row: row.per_acre(FertilizerApplication, phosphate)),
    ]
    yield Table("Fields and crops", rows, land, lead=2, empty="Nothing was applied.")
    if rows:
        yield Table("Nutrients applied", rows, nutrients, lead=2)
        yield Note("Nutrients are lb/acre, averaged over the spreadable acres, from the applications in this report.")


def layout(book: Book) -> Iterator[Block]:
    summaries = list(_summaries(book))
    rows, period, lead = (
        _reported(book, Application, summaries),
        book.form(Plan).period,
        columns_for([Application.date, Application.field]),
    )
    year = book.form(ReportYear).year.labelled(f"{period.text or Period.CALENDAR.label} reported")
    farm = book.form(Applicant).legal_name.labelled("Operator's legal name")
    yield Section("Annual summary by field", [farm, year, *_by_field(book, summaries)], citation="NR 243.19(3)(c)")
    checked = Column("Checked", partial(standing, book), width=1.8)
    what = columns_for(
        [
            Application.source,
            Application.acres,
            Application.amount,
            Application.unit,
            Application.rate,
            Application.method,
        ],
        STAND_INS,
    )
    day = columns_for(
        [
            Application.loads,
            Application.spreader,
            Application.metered,
            Application.soil,
            Application.rain,
            Application.weather,
            Application.ran_off,
        ]
    )
    how = columns_for([*HOW[1:], *SELDOM, *IN_BAD_WEATHER])
    empty = "Nothing was applied."
    yield Section(
        "Daily log",
        [Table("Daily log", rows, [*lead, *what, checked], lead=2, empty=empty)],
        citation="NR 243.19(2)(b)2.",
    )
    if rows:
        yield Section("Loads and weather", [Table("Loads and weather", rows, [*lead, *day], lead=2, wide=True)])
        yield Section("Ground and incorporation", [Table("Ground", rows, [*lead, *how], lead=2, wide=True)])
    fed = columns_for(list(Fertilizer.fields.values())[2:])
    feedings = _reported(book, Fertilizer, summaries)
    yield Section("Fertilizer", [Table("Fertilizer", feedings, [*lead, *fed, checked], lead=2, wide=True)])
    if emergencies := list(dict.fromkeys(filter(None, (book.follow(Application.emergency.of(row)) for row in rows)))):
        yield Section("Emergencies", [Table("Emergencies", emergencies, columns_for(Emergency.fields.values()))])
    yield open_items(ANNUAL.findings(book))
    yield applicant_signs(book, "spreading-log", "The daily log, the summary by field, and the explanations given.")


ANNUAL = Sheet(
    "spreading-annual",
    "Spreading log and annual summary",
    "NR 243.19(2)(b), (3)(c)",
    rules=[*BEHIND_EVERY_APPLICATION, *APPLICATIONS.rules],
    layout=layout,
)
