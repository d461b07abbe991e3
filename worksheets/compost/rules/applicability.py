"""Holding a site to a verdict only where its tier owes the duty, and only from the day on which it did."""

from collections.abc import Callable

from core.model.book import Book, left_blank
from core.rules.verdicts import Status, Verdict, attest, provided, when
from core.values.days import Day
from core.values.logic import Fact, answered, any_of
from worksheets.compost.calc.duties import ever_owes, owed_under, owes, owes_on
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

MAKE_IT_TRUE = "Change the site or the practice until this is true, or correct the record that says otherwise."


def if_owed(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    """The verdict, if the site's tier owes the duty. For an expansion, that is the proposed tier."""
    return when(owes(book, duty), verdict)


def attested_if_owed(book: Book, duty: Duty, answer: Fact) -> Verdict:
    """The verdict on a standard that no number decides, which the operator answers for."""
    return if_owed(book, duty, attest(answer, fix=MAKE_IT_TRUE))


def excused_from(book: Book, *duties: Duty, owing: Callable[[Book, Duty], Fact] = owes) -> Verdict | None:
    """A pass for a site that owes none of these duties, and nothing for any other."""
    owed = any_of(*(owing(book, duty) for duty in duties))
    return None if owed.is_true else Verdict(Status.MET, ~owed, message=owed.reasons()[0])


def _ask_for_the_changeover(book: Book) -> Verdict:
    return Verdict(Status.NEEDS_INPUT, changeover_question(book), message=ASK_FOR_THE_CHANGEOVER)


def unless_it_predates(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    """A finding on a duty that the earlier tier may not have owed asks for the changeover, and does not fail."""
    if not verdict.status.is_open or has_changeover(book):
        return verdict
    if book.form(Operation).is_expanding:
        return _ask_for_the_changeover(book)
    apparent = apparent_operation(book)
    return _ask_for_the_changeover(book) if apparent and not owed_under(book, duty, *apparent).is_true else verdict


def unless_it_is_an_expansion(book: Book, verdict: Verdict) -> Verdict:
    """A finding on a step that must come before the proposal asks for the changeover, if the site may be expanding.

    It still fails where the proposal's own loads came before its approval.
    """
    if not verdict.status.is_open or has_changeover(book):
        return verdict
    may_be = book.form(Operation).is_expanding or (apparent_operation(book) and operation_before_approval(book))
    return _ask_for_the_changeover(book) if may_be else verdict


def if_owed_on(book: Book, duty: Duty, day: Day, verdict: Verdict) -> Verdict:
    """The verdict on a record, if the tier of its day owes the duty."""
    return when(owes_on(book, duty, day.value), unless_it_predates(book, duty, verdict))


def if_ever_owed(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    """The verdict, if either the current tier or the proposed one owes the duty."""
    return when(ever_owes(book, duty), unless_it_predates(book, duty, verdict))


def opening_is_known(book: Book) -> Fact:
    """Records show that a site is open, not since when: a log may begin late, and an undated load be the first."""
    is_open = any(book.rows(kind) for kind in (Receipt, Batch, Outgoing))
    return answered(*([book.form(Approval).opened] if is_open else []), *left_blank(book, Receipt, Receipt.date))


def once_opening_is_known(book: Book, verdict: Verdict) -> Verdict:
    """The verdict, which cannot be a pass until the day of the first waste is known."""
    return provided(opening_is_known(book), verdict, "")
