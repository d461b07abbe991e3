"""The annual report of NR 243.19(3)(c): its years, the records that it embeds, and its summary by field."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from core.model.book import Book
from core.model.records import Record
from core.values.quantities import Quantity, constant, total
from worksheets.shared.annual_reports import year_subjects, years_in
from worksheets.shared.land.applications import winter_of
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import CroplandLaw
from worksheets.spreading.calc.applications import NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions, conditions_of
from worksheets.spreading.calc.history import history_of, is_reported
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.records.applications import Application, Fertilizer, Placed, Planned, ReportYear, Today
from worksheets.spreading.records.farm import Period, Plan


def annual_subjects(book: Book) -> dict[str, str]:
    """The years with an application. They are calendar years, unless the plan reports by crop year."""
    if book.form(Plan).period.value is not Period.CROP:
        return year_subjects(book, years_in(book, Application, Application.date))
    done = (application for field in book.rows(CropField) for application in history_of(book, field).done)
    return year_subjects(book, {application.year for application in done if application.year})


def annual_records(book: Book, subject: str) -> Iterator[Record]:
    """The fields spread that year, with nothing later, and nothing earlier than the longest total reaches."""
    year, reach = int(subject), int(CroplandLaw.of(book).p_index.number("period").value or 0)
    first = year - (book.form(Plan).period.value is Period.CROP)
    entries = [(row.date.value, row.field.value) for kind in (Application, Fertilizer) for row in book.rows(kind)]
    used = {None, *(field for day, field in entries if day is None or first <= day.year <= year)}
    for record in book:
        day = record.date.value if isinstance(record, Placed) else None
        field = record.id if isinstance(record, CropField) else record.values.get(Placed.field.name)
        is_within_reach = day is None or year - reach - 1 <= day.year <= year
        if field in used and is_within_reach and not isinstance(record, Planned | Today | ReportYear):
            yield record
    yield ReportYear.new(year=year)


class FieldSummary(NamedTuple):
    """What went on one field in one crop year."""

    conditions: FieldConditions
    year: int
    applications: Sequence[NutrientApplication]

    def _on_the_whole_field(self, kind: type[NutrientApplication], rate: Callable[[Any], Quantity]) -> Quantity:
        """The sum of rate × acres over the applications of one kind."""
        of_kind = (each for each in self.applications if isinstance(each, kind))
        return total(Quantity(None) if each.lacks else rate(each) * each.acres for each in of_kind).named("", places=0)

    def per_acre(self, kind: type[NutrientApplication], rate: Callable[[Any], Quantity]) -> Quantity:
        """A nutrient from the applications of one kind, averaged over the spreadable acres."""
        return (self._on_the_whole_field(kind, rate) / self.conditions.acres).named("", places=0)

    @property
    def gallons(self) -> Quantity:
        """The liquid manure applied."""
        return self._on_the_whole_field(
            ManureApplication, lambda each: constant(0) if each.liquid.is_false else each.gallons.given(each.liquid)
        )

    @property
    def tons(self) -> Quantity:
        """The solid manure applied."""
        return self._on_the_whole_field(
            ManureApplication, lambda each: constant(0) if each.liquid.is_true else each.tons.given(each.liquid)
        )


def field_summaries(book: Book) -> Iterator[FieldSummary]:
    """One summary for each field and crop year with an application in the year reported."""
    for field in book.rows(CropField):
        done = history_of(book, field).done
        reported = [each for each in done if each.year and is_reported(book, each.day.value, each.year)]
        for year in sorted({each.year for each in reported}):
            yield FieldSummary(conditions_of(book, field), year, [each for each in reported if each.year == year])


def rows_reported(book: Book, kind: type[Placed], summaries: Sequence[FieldSummary]) -> Sequence[Placed]:
    """The rows of a log that the summaries count, and those with no date or field that may belong with them."""
    counted = {application.row for summary in summaries for application in summary.applications}

    def may_belong(row: Placed) -> bool:
        if (day := row.date.value) is None:
            return True
        return row.field.is_blank and any(is_reported(book, day, each) for each in (day.year, winter_of(day)))

    rows = (row for row in book.rows(kind) if row in counted or may_belong(row))
    return sorted(rows, key=lambda row: row.date.or_latest)
