"""What annual reports share: the years to report, sending one on time, and the totals that stand in for its log."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from dateutil.relativedelta import relativedelta

from core.model.book import Book, has_happened
from core.model.fields import DateField, TextField
from core.model.records import Record, Slot
from core.programs.catalog import Deadline
from core.rules.law import Table
from core.rules.verdicts import Status, Verdict, require
from core.values.days import Day
from core.values.logic import on_record

R = TypeVar("R", bound=Record)

_TOTAL = "total"
"""The start of the id of a row that stands in for many rows of a log."""


class YearlyRow(Slot):
    """A table with one row for each calendar year."""

    year = TextField("Year")
    key = (year,)

    @property
    def calendar_year(self) -> int:
        return int(self.id)


class SentReport(YearlyRow):
    """The day on which a year's report went to DNR. Each program labels it in its own words."""

    after_filing = True

    sent: DateField


def years_in(book: Book, kind: type[Record], *dates: DateField) -> set[int]:
    """The calendar years in which any of these dates of a table falls."""
    return {day.year for row in book.rows(kind) for field in dates if (day := field.raw(row))}


def year_subjects(book: Book, years: Iterable[int]) -> dict[str, str]:
    """The years as the subjects of a report, with the one that is due first. With no years, it is this one."""
    return {str(year): str(year) for year in due_first(book, years)}


def has_ended(book: Book, year: int) -> bool:
    """Whether a calendar year was over on the date of the check."""
    return year < book.as_of.or_earliest.year


def yearly_date(table: Table, row: str, year: int) -> Day:
    """The date in this year that a rule table of months and days gives. A day past the month's end is its last."""
    month, day = (table.number(row, part) for part in ("month", "day"))
    within = relativedelta(month=min(max(int(month.value or 1), 1), 12), day=max(int(day.value or 1), 1))
    return Day(date(year, 1, 1) + within, table.shipped.rows[row].label, (month, day))


def due_date(report: SentReport, table: Table, row: str) -> Day:
    """The day by which a report is due, which is in the year after the one that it covers."""
    return yearly_date(table, row, report.calendar_year + 1)


def deadline_for(report: SentReport, due: Day, title: str, citation: str) -> Deadline:
    """The operator's deadline for one year's report."""
    return Deadline(f"{title} for {report.calendar_year}", citation, "Operator", due, report.sent)


def sent_on_time(book: Book, report: SentReport, due: Day) -> Verdict:
    """Met where the report went in after its year had ended, and no later than the day on which it was due.

    An overdue report fails, and does not ask for input: it must still be signed before it can be sent.
    """
    sent = report.sent
    if sent.is_blank and not book.as_of.after(due).is_true:
        return Verdict(Status.ADVICE, message=f"It is not yet sent, and is due by {due.text}.")
    new_year = Day(date(report.calendar_year + 1, 1, 1))
    in_time = on_record(sent) & has_happened(book, sent, new_year) & ~sent.after(due)
    if sent.is_blank:
        return require(in_time, f"It was due by {due.text}. Send it, and enter the date.")
    return require(in_time, f"A report is sent after its year has ended, and by {due.text}.")


class Totals:
    """Sums a log into one row for each group of like rows, so that a report embeds its figures and no customer."""

    def __init__(self) -> None:
        self.by_group: dict[tuple[Hashable, ...], dict[str, Any]] = {}
        """The values of each group's row, by field name, in the order in which the groups first came."""

    def add(self, group: tuple[Hashable, ...], entries: Mapping[str, Any], amounts: Mapping[str, Decimal]) -> None:
        """Count one row of the log. Its amounts are added to its group's, and a total keeps the latest of each date."""
        values = self.by_group.setdefault(group, {})
        for name, entry in entries.items():
            values[name] = max(entry, values.get(name, entry)) if isinstance(entry, date) else entry
        for name, amount in amounts.items():
            values[name] = values.get(name, 0) + amount


def total_id(*parts: object) -> str:
    """The id of a row that holds a total. The parts tell it from the other totals of its table."""
    return "-".join(map(str, (_TOTAL, *parts)))


def is_total(record: Record) -> bool:
    """Whether a row of a report stands in for many rows of a log."""
    return record.id.startswith(_TOTAL)


def apart_from_totals(book: Book, row: R) -> R:
    """A row that a report keeps by itself, under an id that is neither a total's nor another row's."""
    if not is_total(row):
        return row
    id = f"entry-{row.id}"
    while book.get(type(row), id):
        id = f"entry-{id}"
    return type(row)(id, row.values, row.unreadable)


def due_first(book: Book, years: Iterable[int]) -> list[int]:
    """The latest year that has ended comes first, because that is the one due. With none, it is this year."""
    now = (book.as_of.value or date.max).year
    return sorted(set(years) or {now}, key=lambda year: (year >= now, -year))
