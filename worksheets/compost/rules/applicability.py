"""TODO A site that expands: its current operation, the changeover, and which tier each record is judged under."""

from collections.abc import Callable
from datetime import date

from core.model.book import Book, left_blank
from core.rules.verdicts import Status, Verdict, provided, when
from core.values.logic import Fact, answered, any_of
from worksheets.compost.calc.duties import owed_under, owes, owes_on
from worksheets.compost.calc.expansion import (
    ASK_FOR_THE_CHANGEOVER,
    apparent_operation,
    changeover_question,
    has_changeover,
    operation_before_approval,
)
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Batch, Outgoing, Receipt
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import Duty


def opening_is_known(book: Book) -> Fact:
    """Records show that a site is open, not since when: a log may begin late, and an undated load be the first."""
    is_open = any(book.rows(kind) for kind in (Receipt, Batch, Outgoing))
    return answered(*([book.form(Approval).opened] if is_open else []), *left_blank(book, Receipt, Receipt.date))


def once_opening_is_known(book: Book, verdict: Verdict) -> Verdict:
    return provided(opening_is_known(book), verdict, "")


def _asking(book: Book) -> Verdict:
    return Verdict(Status.NEEDS_INPUT, changeover_question(book), message=ASK_FOR_THE_CHANGEOVER)


def unless_it_predates(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    """A finding on a duty that the earlier tier may not have owed asks for the changeover, and does not fail."""
    if not verdict.status.is_open or has_changeover(book):
        return verdict
    if book.form(Operation).is_expanding:
        return _asking(book)
    apparent = apparent_operation(book)
    return _asking(book) if apparent and not owed_under(book, duty, *apparent).value else verdict


def unless_it_is_an_expansion(book: Book, verdict: Verdict) -> Verdict:
    """The same for a step that must come before the proposal, unless the proposal's loads came before its approval."""
    if not verdict.status.is_open or has_changeover(book):
        return verdict
    may_be = book.form(Operation).is_expanding or (apparent_operation(book) and operation_before_approval(book))
    return _asking(book) if may_be else verdict


def if_owed_on(book: Book, duty: Duty, day: date | None, verdict: Verdict) -> Verdict:
    """The verdict on a record, if the tier of its day owes the duty."""
    return when(owes_on(book, duty, day), unless_it_predates(book, duty, verdict))


def if_ever_owed(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    return if_owed_on(book, duty, None, verdict)


def if_owed(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    return when(owes(book, duty), verdict)


def excused_from(book: Book, *duties: Duty, owing: Callable[[Book, Duty], Fact] = owes) -> Verdict | None:
    """A pass for a site that owes none of these duties, and nothing for any other."""
    owed = any_of(*(owing(book, duty) for duty in duties))
    return None if owed.value else Verdict(Status.MET, ~owed, message=owed.reasons()[0])
