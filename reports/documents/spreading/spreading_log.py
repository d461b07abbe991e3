"""A year's summary by field and daily log, with what DNR's forms 3200-123 and 3200-123A ask for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from core.model.book import Book
from core.rules.findings import Finding
from core.values.quantities import total
from core.values.traced import Traced
from reports.documents.common import VIOLATIONS_AND_GAPS, applicant_certifies, conclusion, violations_and_gaps
from reports.documents.parts import Box, Column, Cover, Part, Prose, Section, Table, Tone
from reports.documents.spreading.applications import analyses, fertilizer_log, manure_log
from worksheets.shared.land.crops import previous_crop
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.spreading.calc.annual import FieldSummary, field_summaries, rows_reported
from worksheets.spreading.calc.applications import FertilizerApplication
from worksheets.spreading.calc.manure import results_on
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.records.applications import Application, Fertilizer, Placed, ReportYear
from worksheets.spreading.records.farm import Period, Plan
from worksheets.spreading.records.manure import Analysis, Source
from worksheets.spreading.rules.nrcs590 import within_tolerable_loss

_STATEMENT = (
    "I certify that this log records every application of manure and fertilizer to these fields in the year reported, "
    "and that the log, its summary and the explanations given are true to the best of my knowledge. I have read the "
    "section on violations and gaps above."
)
_LEAD: list[Column[FieldSummary]] = [
    Column("Field", lambda row: row.conditions.field.name, width=1.4),
    Column("Crop year", lambda row: str(row.year), width=0.7),
]


def spreading_log(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    summaries = list(field_summaries(book))
    manure = rows_reported(book, Application, summaries)
    yield _cover(book, _totals(summaries, manure), findings)
    summary = [*_by_field(book, summaries), *_analyses_used(book, manure)]
    yield Section("Summary by field", summary, number="1.", citation="NR 243.19(3)(c)", anchor="summary")
    log = [*manure_log(book, manure), *fertilizer_log(rows_reported(book, Fertilizer, summaries))]
    yield Section("Daily log", log, number="2.", citation="NR 243.19(2)(b)2.", anchor="log")
    yield violations_and_gaps(findings)
    yield replace(applicant_certifies(book, "spreading-log", _STATEMENT), title="Operator")


def _totals(summaries: Sequence[FieldSummary], manure: Sequence[Placed]) -> list[Box]:
    """There are none while a row lacks the date or field that would count it, since they would be too low."""
    if not {application.row for summary in summaries for application in summary.applications}.issuperset(manure):
        return []
    return [
        Box(f"{len({row.conditions.field for row in summaries}):,}", "Fields"),
        Box(total(row.gallons for row in summaries).named("Liquid manure in all", "gal", 0)),
        Box(total(row.tons for row in summaries).named("Solid manure in all", "tons", 0)),
    ]


def _cover(book: Book, totals: Sequence[Box], findings: Sequence[Finding]) -> Cover:
    year, period = book.form(ReportYear).year, book.form(Plan).period
    operator, site = book.form(Applicant).legal_name, book.form(Site).name
    return Cover(
        f"Spreading log and annual summary for {year.text}" if year.value else "Spreading log and annual summary",
        operator if site.is_blank else site,
        facts=[Box(operator, "Operator's legal name"), Box(year, f"{period.text or Period.CALENDAR.label} reported")],
        figures=totals,
        parts=[
            conclusion(findings, "Every application meets the requirements that were checked.", VIOLATIONS_AND_GAPS)
        ],
    )


def _number(heading: str, cell: Callable[[FieldSummary], Traced[Any]]) -> Column[FieldSummary]:
    return Column(heading, cell, numeric=True)


def _soil_test(row: FieldSummary) -> SoilTest:
    return row.conditions.soil_test(row.applications[-1].day.value)


def _by_field(book: Book, rows: Sequence[FieldSummary]) -> Iterator[Part]:
    if not rows:
        yield Prose("No application to a field is logged for this year.")
        return
    previous = partial(previous_crop, book)
    land = [
        _number("Slope (%)", lambda row: row.conditions.field.slope),
        _number("Soil test P (ppm)", lambda row: _soil_test(row).phosphorus),
        Column[FieldSummary]("Tested", lambda row: _soil_test(row).day, width=1.4),
        _number("Spreadable acres", lambda row: row.conditions.acres),
        Column[FieldSummary]("Crop", lambda row: row.conditions.crop(row.year), width=1.6),
        Column[FieldSummary]("Previous crop", lambda row: row.conditions.entry(row.year, previous, Traced), width=1.6),
        Column[FieldSummary]("Soil loss within T", lambda row: within_tolerable_loss(row.conditions).test, width=0.9),
    ]
    yield Table(rows, [*_LEAD, *land], caption="Fields and crops", lead=2)
    needs = [
        _number("N need", lambda row: row.conditions.figure(row.year, attrgetter("need"))),
        _number("Legume credit", lambda row: row.conditions.figure(row.year, attrgetter("legume_credit"))),
        _number("N need less credits", lambda row: row.conditions.allowance(row.year)),
        _number("Liquid manure (gal)", attrgetter("gallons")),
        _number("Solid manure (tons)", attrgetter("tons")),
    ]
    yield Table(rows, [*_LEAD, *needs], caption="Crop needs in lb/acre, and manure applied", lead=2)
    nitrogen, phosphate = attrgetter("nitrogen"), attrgetter("phosphate")
    applied = [
        _number("Manure N, first year", lambda row: row.per_acre(ManureApplication, nitrogen)),
        _number("Fertilizer N", lambda row: row.per_acre(FertilizerApplication, nitrogen)),
        _number("Manure P₂O₅", lambda row: row.per_acre(ManureApplication, phosphate)),
        _number("Fertilizer P₂O₅", lambda row: row.per_acre(FertilizerApplication, phosphate)),
    ]
    yield Table(rows, [*_LEAD, *applied], caption="Nutrients applied, in lb/acre", lead=2)
    yield Prose("Nutrients are averaged over the spreadable acres, from the applications in this log.", tone=Tone.NOTE)


def _analyses_used(book: Book, manure: Sequence[Placed]) -> Iterator[Part]:
    days = {(book.follow(Application.source.of(row)), row.date.value) for row in manure}
    used = {each for source, day in days if source for each in (source, results_on(book, source, day))}
    sources, later = book.rows(Source), book.rows(Analysis)
    return analyses(book, [each for each in sources if each in used], [each for each in later if each in used])
