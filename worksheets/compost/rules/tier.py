"""TODO NR 502.12(1) to (7): which tier a site is in, and the duties that follow."""

from collections.abc import Callable, Iterator
from datetime import date

from core.model.book import Book, derived
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.verdicts import Status, Verdict, when
from core.values.logic import Fact, answered, any_of, holds
from worksheets.compost.calc.capacity import excesses
from worksheets.compost.calc.tier import compost_left_the_farm, owed_under, placement, proposed, tier_of
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.steps import Approval
from worksheets.compost.records.tier import Operation, Tier


def against_landspreading(book: Book, first: date = date.min, last: date = date.max) -> Iterator[Objection]:
    """A farm's tier rests on where its compost goes, and the ledger may show some going to others."""
    spread = book.form(Operation).buyers_spread
    if not spread.value and (row := compost_left_the_farm(book, first, last)):
        words = f"{row.title} · {book.name(row)}: a farm's tier holds only if this compost was spread on farmland."
        yield Objection(words, ~spread)


def _against_the_tier(book: Book) -> Iterator[Objection]:
    (tier, _, capacity), since = placement(book), book.form(Operation).changeover.or_earliest
    for each in excesses(book, capacity, since) if capacity is not None else ():
        yield from shown_by(book, each.record, each.fact)
    if tier.value in (Tier.FARM, Tier.FARM_PLUS):
        yield from against_landspreading(book, since)


@derived
def tier_is_borne_out(book: Book) -> Fact:
    """Whether the receipts, batches and ledger keep within the tier that the list of materials gives."""
    return upheld(book, answered(book.form(Operation).all_listed), _against_the_tier)


def _shown_to_be_new(book: Book) -> Iterator[Objection]:
    operation, steps, revised = book.form(Operation), book.form(Approval), ProcessLaw.of(book).revised
    yield from shown_by(book, operation, operation.expands | answered(operation.changeover), "An expansion is entered.")
    yield from shown_by(book, steps, steps.opened.after(book.as_of))
    if built := steps.built_from.value:
        since = holds(built.year > (revised.value or 0), steps.built_from, revised, otherwise="")
        yield from shown_by(book, steps, since, f"Construction began on {steps.built_from.text}.")


@derived
def is_unchanged(book: Book) -> Fact:
    """Whether the site is neither new nor expanded, which excuses it from the duties that bind those."""
    answer = book.form(Operation).new_or_expanded
    return upheld(book, ~answer, _shown_to_be_new) if answer.value is False else ~answer


@derived
def owes(book: Book, duty: str) -> Fact:
    """True until the site is known to be excused, so that nothing is waved through while the tier is open."""
    only_if_new = duty in ("pad", "plan", "seal", "documentation", "location", "inspection")
    if only_if_new and is_unchanged(book).value:
        return book.form(Operation).new_or_expanded.said(false="It is only for a new or expanded facility.")
    owed = owed_under(book, duty, proposed(book), tier_of(book))
    return Fact(True) if owed.value is False and tier_is_borne_out(book).value is False else owed


def if_owed(book: Book, duty: str, verdict: Verdict) -> Verdict:
    return when(owes(book, duty), verdict)


def excused_from(book: Book, *duties: str, owing: Callable[[Book, str], Fact] = owes) -> Verdict | None:
    """A pass for a site that owes none of these duties, and nothing for any other."""
    owed = any_of(*(owing(book, duty) for duty in duties))
    return None if owed.value else Verdict(Status.MET, ~owed, message=owed.reasons()[0])
