"""TODO A site that expands: its current operation, the changeover, and which tier each record is judged under."""

from collections.abc import Iterator
from datetime import date

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from core.rules.verdicts import Status, Verdict, when
from core.values.days import Day
from core.values.logic import Fact
from worksheets.compost.calc.expansion import (
    ASK,
    apparent_operation,
    before_approval,
    changeover,
    current,
    current_placement,
    day_before,
    early_signs,
    has_changeover,
    is_before_changeover,
    question,
)
from worksheets.compost.calc.steps import first_waste
from worksheets.compost.calc.tier import owed_under
from worksheets.compost.records.tier import Operation, Tier
from worksheets.compost.rules.tier import against_landspreading, owes


def against_the_current_operation(book: Book) -> Iterator[Objection]:
    for each in early_signs(book):
        yield from shown_by(book, each.record, each.fact)
    stated = book.form(Operation).changeover.value
    if stated and current_placement(book).tier.value in (Tier.FARM, Tier.FARM_PLUS):
        yield from against_landspreading(book, last=day_before(stated))


def owed_before(book: Book, duty: str) -> Fact:
    """Whether the site owed this until the changeover. One that has none owes the same throughout."""
    if not has_changeover(book):
        return owes(book, duty)
    return owed_under(book, duty, current(book), current_placement(book).tier)


def ever_owes(book: Book, duty: str) -> Fact:
    return owes(book, duty) | owed_before(book, duty) if has_changeover(book) else owes(book, duty)


def owes_on(book: Book, duty: str, day: date | None) -> Fact:
    """Whether the tier of that day owes it. An undated record may be from either."""
    if day is None:
        return ever_owes(book, duty)
    return owed_before(book, duty) if is_before_changeover(book, day) else owes(book, duty)


def owed_since(book: Book, duty: str) -> Day:
    """The first waste accepted or, for a duty that comes with an expansion, the changeover."""
    is_new = has_changeover(book) and owed_before(book, duty).value is False
    return changeover(book) if is_new else first_waste(book)


def _asking(book: Book) -> Verdict:
    return Verdict(Status.NEEDS_INPUT, question(book), message=ASK)


def unless_it_predates(book: Book, duty: str, verdict: Verdict) -> Verdict:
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
    may_be = book.form(Operation).is_expanding or (apparent_operation(book) and before_approval(book))
    return _asking(book) if may_be else verdict


def if_owed_on(book: Book, duty: str, day: date | None, verdict: Verdict) -> Verdict:
    """The verdict on a record, if the tier of its day owes the duty."""
    return when(owes_on(book, duty, day), unless_it_predates(book, duty, verdict))


def if_ever_owed(book: Book, duty: str, verdict: Verdict) -> Verdict:
    return if_owed_on(book, duty, None, verdict)
