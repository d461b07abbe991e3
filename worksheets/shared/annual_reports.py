"""Yearly reports: when one is due, whether it went in on time, and the totals that stand in for its log."""

from datetime import date

from dateutil.relativedelta import relativedelta

from core.model.book import Book, has_happened
from core.model.records import Record
from core.rules.law import Table
from core.rules.verdicts import Status, Verdict, require
from core.values.days import Day
from core.values.logic import on_record

TOTAL = "total"
"""Begins the id of a row that stands in for many rows of a log in a report."""


def is_total(record: Record) -> bool:
    return record.id.startswith(TOTAL)


def yearly_date(table: Table, row: str, year: int) -> Day:
    """From a rule table of months and days. A day past the month's end is its last."""
    month, day = (table.number(row, part) for part in ("month", "day"))
    within = relativedelta(month=min(max(int(month.value or 1), 1), 12), day=max(int(day.value or 1), 1))
    return Day(date(year, 1, 1) + within, table.shipped.rows[row].label, (month, day))


def sent_on_time(book: Book, year: int, sent: Day, due: Day) -> Verdict:
    """A late report fails, and does not ask for input: it must still be signed before it can be sent."""
    if sent.value is None and not book.as_of.after(due).value:
        return Verdict(Status.ADVICE, message=f"It is not yet sent, and is due by {due.text}.")
    in_time = on_record(sent) & has_happened(book, sent, Day(date(year + 1, 1, 1))) & ~sent.after(due)
    fix = f"A report is sent after its year has ended, and by {due.text}."
    return require(in_time, fix if sent.value else f"It was due by {due.text}. Send it, and enter the date.")
