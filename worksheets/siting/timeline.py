"""The clocks of ATCP 51.30 to 51.36 and 51.08. Days are calendar days, not moved for weekends."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from core.layout.blocks import Block, Column, Hint, Section, Table
from core.model.book import Book, derived
from core.model.fields import ChoiceField, DateField
from core.model.records import Form
from core.programs.catalog import Deadline
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, advise, require
from core.values.choices import Option
from core.values.days import Day
from core.values.logic import all_of, any_of, on_record
from worksheets.siting.law import ApprovalLaw

TIMELINE = Sheet("dates", "Dates after filing", "ATCP 51.08, 51.30 to 51.36", short="Dates")


class Outcome(Option):
    GRANTED = "granted", "Granted"
    DENIED = "denied", "Denied"


class Timeline(Form, table="timeline", title="Dates"):
    after_filing = True

    filed = DateField("Application filed")
    found_incomplete = DateField("Notice that it is incomplete")
    items_supplied = DateField("Last missing item supplied")
    found_complete = DateField("Notice that it is complete")
    neighbors_notified = DateField("Notice mailed to adjacent owners")
    extended_to = DateField("Decision extended, in writing, to")
    decided = DateField("Decision")
    outcome = ChoiceField("Outcome", Outcome)
    state_copy_sent = DateField("Copy sent to DATCP")
    local_appeal_ended = DateField("Local administrative appeal ended")
    appealed = DateField("Appeal filed with the review board")
    board_notice = DateField("Board's notice received locally")
    record_received = DateField("Record received by the board")
    appeal_ended = DateField("Appeal ended")
    began_populating = DateField("Began populating")
    began_building = DateField("Began building the last new housing or storage", help="Or the grant's date, if none.")
    future_dates = (extended_to,)


def filing_date(book: Book) -> Day:
    filed = book.form(Timeline).filed
    return book.as_of if filed.value is None else filed


def _latest(*days: Day) -> Day:
    return max(days, key=lambda day: (day.value is not None, day.value))


def _earliest(*days: Day) -> Day:
    return min(days, key=lambda day: (day.value is None, day.value))


def _start_deadline(book: Book) -> Day | None:
    dates = book.form(Timeline)
    pending = dates.appealed.value is not None and dates.appeal_ended.value is None
    if dates.outcome.value is not Outcome.GRANTED or dates.decided.value is None or pending:
        return None
    period = ApprovalLaw.of(book).clocks.number("start")
    return _latest(dates.decided, dates.local_appeal_ended, dates.appeal_ended).plus(period, "Deadline to start")


@derived
def deadlines(book: Book) -> Sequence[Deadline]:
    dates, clocks = book.form(Timeline), ApprovalLaw.of(book).clocks

    def clock(row: str, citation: str, who: str, start: Day, done: Day | None) -> Deadline:
        period = clocks.number(row)
        return Deadline(period.label, citation, who, start.plus(period, period.label), done)

    local = "Local government"
    decision = clock("decision", "ATCP 51.32(1)", local, dates.found_complete, dates.decided)
    listed = [
        clock(
            "completeness", "ATCP 51.30(5)", local, dates.filed, _earliest(dates.found_incomplete, dates.found_complete)
        ),
        clock("late-items", "ATCP 51.30(5)", local, dates.items_supplied, dates.found_complete),
        clock("neighbors", "ATCP 51.30(6)", local, dates.found_complete, dates.neighbors_notified),
        decision._replace(due=_latest(decision.due, dates.extended_to)),
        clock("state-copy", "ATCP 51.34(5)", local, dates.decided, dates.state_copy_sent),
        clock("appeal", "ATCP 51.34 Note", "Anyone aggrieved", _latest(dates.decided, dates.local_appeal_ended), None),
        clock("record", "ATCP 51.34 Note", local, dates.board_notice, dates.record_received),
        clock("board", "ATCP 51.34 Note", "Review board", dates.record_received, dates.appeal_ended),
        clock("retention", "ATCP 51.36", local, dates.decided, None),
    ]
    if (start := _start_deadline(book)) is not None:
        listed += [
            Deadline("Start populating", "ATCP 51.08(2)(a)", "Operator", start, dates.began_populating),
            Deadline("Start all building", "ATCP 51.08(2)(b)", "Operator", start, dates.began_building),
        ]
    return [deadline for deadline in listed if deadline.due.value]


@TIMELINE.rule("siting.date-order", "ATCP 51.30 to 51.34", "Dates are in a possible order")
def date_order(book: Book) -> Verdict | None:
    dates = book.form(Timeline)
    steps = (dates.filed, dates.found_incomplete, dates.items_supplied, dates.found_complete, dates.decided)
    appeal = (dates.local_appeal_ended, dates.appealed, dates.board_notice, dates.record_received, dates.appeal_ended)
    known = [day for day in (*steps, *appeal) if day.value]
    following = (
        (dates.filed, dates.neighbors_notified),
        (dates.filed, dates.extended_to),
        (dates.decided, dates.state_copy_sent),
    )
    pairs = [*combinations(known, 2), *(pair for pair in following if all(day.value for day in pair))]
    in_order = all_of(*(~later.before(earlier) for earlier, later in pairs))
    return None if in_order.value else require(in_order, "Correct the date that was mistyped.")


@TIMELINE.rule("siting.overdue", "ATCP 51.30 to 51.34", "An agency's time limit has run out")
def overdue(book: Book) -> Verdict | None:
    late = (
        (book.as_of.after(each.due) & ~on_record(each.done)).said(f"{each.title} was due {each.due.text}.")
        for each in deadlines(book)
        if each.done is not None and each.who != "Operator"
    )
    return advise(any_of(*late), "A missed limit does not approve the application.")


@TIMELINE.rule("siting.timely-start", "ATCP 51.08(2)", "Populating and building began in time")
def timely_start(book: Book) -> Verdict | None:
    dates = book.form(Timeline)
    if (due := _start_deadline(book)) is None:
        return None
    granted = approved(book, dates.decided, by=dates.began_populating if dates.began_populating.value else None)
    if not granted.value:
        return require(
            granted, "The facility may be populated only once it is approved.", otherwise=Status.NEEDS_APPROVAL
        )
    starts = (dates.began_populating, dates.began_building)
    timely = all_of(*(approved(book, start) & ~start.after(due) for start in starts))
    if timely.value or book.as_of.after(due).value:
        return require(timely, "The local government may withdraw the approval.", otherwise=Status.NEEDS_APPROVAL)
    return Verdict(Status.ADVICE, timely, message=f"Begin both by {due.text}, or the approval may be withdrawn.")


@TIMELINE.layout
def layout(book: Book) -> Iterator[Block]:
    dates = book.form(Timeline)
    columns: list[Column[Deadline]] = [
        Column("Step", lambda row: row.title, width=2.6),
        Column("Who", lambda row: row.who, width=1.3),
        Column("Due", lambda row: row.due.text),
        Column("Standing", lambda row: row.standing(book.as_of), width=1.3),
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
