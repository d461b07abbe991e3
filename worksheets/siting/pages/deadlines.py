"""The page of dates and time limits after filing."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Section, Table
from core.model.book import Book
from core.programs.catalog import Deadline
from core.programs.sheets import Sheet
from worksheets.siting.calc.deadlines import deadlines
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.rules.deadlines import date_order, overdue, timely_start


def layout(book: Book) -> Iterator[Block]:
    dates = book.form(Timeline)
    columns: list[Column[Deadline]] = [
        Column("Step", lambda row: row.title, width=2.6),
        Column("Who", lambda row: row.who, width=1.3),
        Column("Due", lambda row: row.due.text),
        Column("Status", lambda row: row.standing(book.as_of), width=1.3),
    ]
    yield Hint("Enter each date as it happens. They put a filing out of date only if they change one of its findings.")
    yield Section("Time limits", [Table("Time limits", deadlines(book), columns, empty="The clocks start on filing.")])
    review = (dates.filed, dates.found_incomplete, dates.items_supplied, dates.found_complete, dates.neighbors_notified)
    yield Section("Review", review, citation="ATCP 51.30")
    decision = (dates.extended_to, dates.decided, dates.outcome, dates.state_copy_sent)
    yield Section("Decision", decision, citation="ATCP 51.32, 51.34")
    appeal = (dates.local_appeal_ended, dates.appealed, dates.board_notice, dates.record_received, dates.appeal_ended)
    yield Section("Appeal", appeal, citation="ATCP 51.34 Note")
    yield Section("Start of work", [dates.began_populating, dates.began_building], citation="ATCP 51.08(2)")


TIMELINE = Sheet(
    "dates",
    "Dates after filing",
    "ATCP 51.08, 51.30 to 51.36",
    short="Dates",
    layout=layout,
    rules=[timely_start, date_order, overdue],
)
