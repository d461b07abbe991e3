"""ATCP 51.08(2) and 51.30 to 51.34: the time limits that run once an application is filed."""

from itertools import combinations

from core.model.book import Book
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, require
from core.values.logic import all_of, any_of, on_record
from core.values.traced import filled
from worksheets.siting.calc.deadlines import deadlines, start_deadline
from worksheets.siting.records.deadlines import Timeline


@rule("siting.timely-start", "ATCP 51.08(2)", "Populating and building began in time")
def timely_start(book: Book) -> Verdict | None:
    """The approval may be withdrawn unless, within {ApprovalLaw.clocks[start]} of it or of the end of any appeal, the
    operator begins populating the facility and begins building all its new or expanded housing and waste storage.
    """
    dates = book.form(Timeline)
    if (due := start_deadline(book)) is None:
        return None
    granted = approved(book, dates.decided, by=dates.began_populating if dates.began_populating.is_answer else None)
    if not granted.is_true:
        return require(
            granted, "The facility may be populated only once it is approved.", otherwise=Status.NEEDS_APPROVAL
        )
    starts = (dates.began_populating, dates.began_building)
    timely = all_of(*(approved(book, start) & ~start.after(due) for start in starts))
    if timely.is_true or book.as_of.after(due).is_true:
        return require(timely, "The local government may withdraw the approval.", otherwise=Status.NEEDS_APPROVAL)
    return Verdict(Status.ADVICE, timely, message=f"Begin both by {due.text}, or the approval may be withdrawn.")


@rule("siting.date-order", "ATCP 51.30 to 51.34", "Dates are in a possible order")
def date_order(book: Book) -> Verdict | None:
    """Headland's own check is that the dates of filing, review, decision and appeal are in an order in which they could
    have happened.
    """
    dates = book.form(Timeline)
    steps = (dates.filed, dates.found_incomplete, dates.items_supplied, dates.found_complete, dates.decided)
    appeal = (dates.local_appeal_ended, dates.appealed, dates.board_notice, dates.record_received, dates.appeal_ended)
    known = filled((*steps, *appeal))
    following = (
        (dates.filed, dates.neighbors_notified),
        (dates.filed, dates.extended_to),
        (dates.decided, dates.state_copy_sent),
    )
    pairs = [*combinations(known, 2), *(pair for pair in following if all(day.is_answer for day in pair))]
    in_order = all_of(*(~later.before(earlier) for earlier, later in pairs))
    return None if in_order.is_true else require(in_order, "Correct the date that was mistyped.")


@rule("siting.overdue", "ATCP 51.30 to 51.34", "An agency's time limit has run out")
def overdue(book: Book) -> Verdict | None:
    """The local government has {ApprovalLaw.clocks[completeness]} to say whether an application is complete, and
    {ApprovalLaw.clocks[decision]} from then to decide unless it extends that time. Its other notices and the review
    board have time limits too.
    """
    late = (
        (book.as_of.after(each.due) & ~on_record(each.done)).said(f"{each.title} was due {each.due.text}.")
        for each in deadlines(book)
        if each.done is not None and each.who != "Operator"
    )
    return advise(any_of(*late), "A missed limit does not approve the application.")
