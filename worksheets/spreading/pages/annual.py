"""A year's daily log and summary by field, as they are printed and signed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from core.layout.blocks import Block, Column, Note, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.values.traced import Traced
from worksheets.shared.land.crops import previous_crop
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.signatures import applicant_signs, open_items
from worksheets.spreading.calc.annual import FieldSummary, field_summaries, rows_reported
from worksheets.spreading.calc.applications import FertilizerApplication
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.pages.applications import APPLICATIONS, HOW, IN_BAD_WEATHER, SELDOM, STAND_INS, standing
from worksheets.spreading.records.applications import Application, Fertilizer, ReportYear
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.records.winter import Emergency
from worksheets.spreading.rules.nrcs590 import within_tolerable_loss
from worksheets.spreading.rules.plan import BEHIND_EVERY_APPLICATION

_WHAT_WAS_APPLIED: Fields = [
    Application.source,
    Application.acres,
    Application.amount,
    Application.unit,
    Application.rate,
    Application.method,
]
_LOADS_AND_WEATHER: Fields = [
    Application.loads,
    Application.spreader,
    Application.metered,
    Application.soil,
    Application.rain,
    Application.weather,
    Application.ran_off,
]


def _by_field(book: Book, rows: Sequence[FieldSummary]) -> Iterator[Block]:
    def number(heading: str, cell: Callable[[FieldSummary], Traced[Any]]) -> Column[FieldSummary]:
        return Column(heading, cell, numeric=True)

    def test(row: FieldSummary) -> SoilTest:
        return row.conditions.soil_test(row.applications[-1].day.value)

    nitrogen, phosphate = attrgetter("nitrogen"), attrgetter("phosphate")
    lead: list[Column[FieldSummary]] = [
        Column("Field", lambda row: row.conditions.field.name, width=1.4),
        Column("Crop year", lambda row: str(row.year), width=0.7),
    ]
    land = [
        *lead,
        number("Spreadable acres", lambda row: row.conditions.acres),
        number("Slope (%)", lambda row: row.conditions.field.slope),
        number("Soil test P (ppm)", lambda row: test(row).phosphorus),
        Column("Tested", lambda row: test(row).day, width=1.3),
        Column("Within T", lambda row: within_tolerable_loss(row.conditions).test, width=0.7),
        Column("Crop", lambda row: row.conditions.crop(row.year), width=1.6),
        Column(
            "Previous crop", lambda row: row.conditions.entry(row.year, partial(previous_crop, book), Traced), width=1.6
        ),
    ]
    nutrients = [
        *lead,
        number("Liquid manure (gal)", lambda row: row.gallons),
        number("Solid manure (tons)", lambda row: row.tons),
        number("N need less credits", lambda row: row.conditions.allowance(row.year)),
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
    summaries = list(field_summaries(book))
    rows, period = rows_reported(book, Application, summaries), book.form(Plan).period
    lead = columns_for([Application.date, Application.field])
    year = book.form(ReportYear).year.labelled(f"{period.text or Period.CALENDAR.label} reported")
    farm = book.form(Applicant).legal_name.labelled("Operator's legal name")
    yield Section("Annual summary by field", [farm, year, *_by_field(book, summaries)], citation="NR 243.19(3)(c)")
    checked = Column("Checked", partial(standing, book), width=1.8)
    what, day = columns_for(_WHAT_WAS_APPLIED, STAND_INS), columns_for(_LOADS_AND_WEATHER)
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
    described = columns_for(list(Fertilizer.fields.values())[2:])
    fertilizer = rows_reported(book, Fertilizer, summaries)
    yield Section("Fertilizer", [Table("Fertilizer", fertilizer, [*lead, *described, checked], lead=2, wide=True)])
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
