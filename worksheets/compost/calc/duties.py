"""Which duties a site owes: those of its tier, and for an expansion those of the tier on each day."""

from collections.abc import Iterator
from datetime import date

from core.model.book import Book, derived
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.law import Table as RuleTable
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import YES, Fact, Statement, answered, holds, more_than
from worksheets.compost.calc.capacity import excesses
from worksheets.compost.calc.expansion import (
    changeover,
    current_operation,
    current_placement,
    first_waste,
    has_changeover,
    is_before_changeover,
)
from worksheets.compost.calc.tier import placement, proposed_operation, tier_of
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Outgoing, Use
from worksheets.compost.records.materials import MaterialType
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import FARM_TIERS, ONLY_IF_NEW_OR_EXPANDED, Duty, Scope, Tier


def compost_left_the_farm(book: Book, first: date = date.min, last: date = date.max) -> Outgoing | None:
    """A ledger entry from these days for compost that was sold or given away, if there is one."""
    rows = (row for use in (Use.SOLD, Use.GIVEN) for row in book.where(Outgoing, Outgoing.use, use))
    return next((row for row in rows if first <= (row.date.value or last) <= last), None)


def against_landspreading(book: Book, first: date = date.min, last: date = date.max) -> Iterator[Objection]:
    """A farm's tier rests on where its compost goes, and the ledger may show some going to others."""
    spread = book.form(Operation).buyers_spread
    if not spread.is_true and (row := compost_left_the_farm(book, first, last)):
        words = f"{row.title} · {book.name(row)}: a farm's tier holds only if this compost was spread on farmland."
        yield Objection(words, ~spread)


def _against_the_tier(book: Book) -> Iterator[Objection]:
    (tier, _, capacity), since = placement(book), book.form(Operation).changeover.or_earliest
    for each in excesses(book, capacity, since) if capacity is not None else ():
        yield from shown_by(book, each.record, each.fact)
    if tier.is_(*FARM_TIERS).is_true:
        yield from against_landspreading(book, since)


@derived
def tier_is_borne_out(book: Book) -> Fact:
    """Whether the receipts, batches and ledger keep within the tier that the list of materials gives."""
    return upheld(book, answered(book.form(Operation).all_listed), _against_the_tier)


def _shown_to_be_new(book: Book) -> Iterator[Objection]:
    operation, steps, revised = book.form(Operation), book.form(Approval), ProcessLaw.of(book).revised
    yield from shown_by(book, operation, operation.expands | answered(operation.changeover), "An expansion is entered.")
    for day in (steps.built_from, steps.opened):
        if day.value:
            since = holds(day.value.year > (revised.value or 0), day, revised, otherwise="")
            yield from shown_by(book, steps, since, f"{day.label} on {day.text}, under the present rules.")


@derived
def is_existing_facility(book: Book) -> Fact:
    """Whether the site is neither new nor expanded, which excuses it from the duties that bind those."""
    answer = book.form(Operation).new_or_expanded
    return upheld(book, ~answer, _shown_to_be_new) if answer.is_false else ~answer


def _duty_table(book: Book, duty: Duty) -> RuleTable:
    law = SiteLaw.of(book)
    return law.duties if duty in law.duties.shipped.rows else law.tier_duties


def owed_under(book: Book, duty: Duty, scope: Scope, tier: Choice[Tier]) -> Fact:
    """Whether an operation in this tier owes the duty. One whose tier is not known owes every duty."""
    table = _duty_table(book, duty)
    if tier.value is None:
        return YES
    owed = table.shipped.tagged(duty, tier.value)
    if tier.value is Tier.FARM and duty in (Duty.LOCATION, Duty.OPERATING_STANDARDS):
        owed = any(each.type.value is MaterialType.CARCASSES for each in scope.materials)
    if tier.value is Tier.YARD and duty == Duty.SITE_INSPECTION:
        return more_than(scope.volume, SiteLaw.of(book).inspected_yard_site).resting_on(table.stands)
    return Statement(
        owed, parts=(tier, table.stands), words="" if owed else f"This tier is excused: {tier.text.lower()}."
    )


@derived
def owes(book: Book, duty: Duty) -> Fact:
    """Whether the site owes the duty. It does until it is known to be excused, so this is never blank."""
    if duty in ONLY_IF_NEW_OR_EXPANDED and is_existing_facility(book).is_true:
        return book.form(Operation).new_or_expanded.said(false="It is only for a new or expanded facility.")
    owed = owed_under(book, duty, proposed_operation(book), tier_of(book))
    return YES if owed.is_false and tier_is_borne_out(book).is_false else owed


def owed_before(book: Book, duty: Duty) -> Fact:
    """Whether the site owed this until the changeover. One that has none owes the same throughout."""
    if not has_changeover(book):
        return owes(book, duty)
    return owed_under(book, duty, current_operation(book), current_placement(book).tier)


def ever_owes(book: Book, duty: Duty) -> Fact:
    """Whether the site owes the duty on either side of a changeover."""
    return owes(book, duty) | owed_before(book, duty) if has_changeover(book) else owes(book, duty)


def owes_on(book: Book, duty: Duty, day: date | None) -> Fact:
    """Whether the tier of that day owes it. An undated record may be from either."""
    if day is None:
        return ever_owes(book, duty)
    return owed_before(book, duty) if is_before_changeover(book, day) else owes(book, duty)


def owed_since(book: Book, duty: Duty) -> Day:
    """The first waste accepted or, for a duty that comes with an expansion, the changeover."""
    is_new = has_changeover(book) and owed_before(book, duty).is_false
    return changeover(book) if is_new else first_waste(book)


def owed_before_expanding(book: Book, duty: Duty) -> bool:
    """Whether the site is expanding, and its current operation owes the duty already."""
    return has_changeover(book) and owed_before(book, duty).is_true
