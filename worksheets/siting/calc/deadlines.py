"""The time limits of ATCP 51.08 and 51.30 to 51.36. Days are calendar days, not moved for weekends."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.programs.catalog import Deadline
from core.values.days import Day
from worksheets.shared.law import ApprovalLaw
from worksheets.siting.records.deadlines import Outcome, Timeline


def filing_date(book: Book) -> Day:
    filed = book.form(Timeline).filed
    return book.as_of if filed.is_blank else filed


def _latest(*days: Day) -> Day:
    return max(days, key=lambda day: (day.value is not None, day.value))


def _earliest(*days: Day) -> Day:
    return min(days, key=lambda day: (day.value is None, day.value))


def start_deadline(book: Book) -> Day | None:
    dates = book.form(Timeline)
    pending = not dates.appealed.is_blank and dates.appeal_ended.is_blank
    if dates.outcome.value is not Outcome.GRANTED or dates.decided.is_blank or pending:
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
    if (start := start_deadline(book)) is not None:
        listed += [
            Deadline("Start populating", "ATCP 51.08(2)(a)", "Operator", start, dates.began_populating),
            Deadline("Start all building", "ATCP 51.08(2)(b)", "Operator", start, dates.began_building),
        ]
    return [deadline for deadline in listed if deadline.due.value]
