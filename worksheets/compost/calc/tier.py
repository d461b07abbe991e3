"""TODO NR 502.12(1) to (7): which tier a site is in, and the duties that follow."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from core.model.book import Book, derived, has_rows
from core.rules.law import Table as RuleTable
from core.values.choices import Choice
from core.values.logic import NO, Fact, Statement, all_of, any_of, asking_for, at_most, more_than
from core.values.quantities import Quantity
from worksheets.compost.calc.materials import FARM_TYPES, YARD_AND_WOOD, feedstocks
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.logs import Outgoing, Use
from worksheets.compost.records.materials import Feedstock, Origin, Type
from worksheets.compost.records.tier import Operation, Program, Tier


class Scope(NamedTuple):
    """What sets the tier of the current operation, or of the proposed one."""

    materials: Sequence[Feedstock]
    volume: Quantity
    landspread: Fact


class Placement(NamedTuple):
    tier: Choice[Tier]
    reasons: list[str]
    capacity: Quantity | None


def all_listed(book: Book) -> Fact:
    """Unknown until the list of materials is whole: before that, it shows nothing about what the site leaves out."""
    whole = book.form(Operation).all_listed
    return has_rows(Feedstock, feedstocks(book)) & (whole if whole.value else asking_for(whole))


def takes_any(book: Book, *types: Type) -> Fact:
    return any_of(*(each.type.is_(*types) for each in feedstocks(book)), ~all_listed(book))


def _every(book: Book, materials: Sequence[Feedstock], test: Callable[[Feedstock], Fact], otherwise: str) -> Fact:
    """A test that all materials must pass, which on failing names the first that does not."""
    tests = {feedstock: test(feedstock) for feedstock in materials}
    failing = next((feedstock for feedstock, fact in tests.items() if fact.value is False), None)
    return all_of(*tests.values()).said(false=f"{book.name(failing)} {otherwise}." if failing else "")


def _tests(book: Book, scope: Scope) -> Iterator[tuple[Tier, Fact, Quantity | None]]:
    operation, law, volume = book.form(Operation), SiteLaw.of(book), scope.volume
    covered = _every(
        book,
        scope.materials,
        lambda each: ~each.type.is_(Type.OTHER_WASTE),
        "is not a material that this section covers",
    )
    yield Tier.OTHER, ~covered, None
    by_permit = operation.program.value is Program.WPDES
    yield Tier.WPDES, operation.permitted_farm & operation.program.is_(Program.WPDES) if by_permit else NO, None
    separated = _every(book, scope.materials, lambda each: each.is_source_separated, "is not source-separated material")
    at_home = _every(book, scope.materials, lambda each: each.origin.is_(Origin.HOUSEHOLD), "is not from one household")
    yield Tier.HOUSEHOLD, separated & at_home & (operation.household_site if at_home.value else at_home), None
    yield Tier.SMALL, separated & at_most(volume, law.small_site), law.small_site
    farming = operation.on_farm & (scope.landspread if operation.on_farm.value else operation.on_farm)
    own = _every(
        book,
        scope.materials,
        lambda each: each.type.is_(*FARM_TYPES) & each.origin.is_(Origin.FARM),
        "is not the farm's own residue, manure or carcasses",
    )
    yield Tier.FARM, (farming & own).resting_on(law.higher_tiers), None
    allowed = _every(
        book,
        scope.materials,
        lambda each: each.is_source_separated | each.origin.is_(Origin.FARM),
        "may not be brought in",
    )
    yield (
        Tier.FARM_PLUS,
        all_of(farming, allowed, at_most(volume, law.farm_site)).resting_on(law.higher_tiers),
        law.farm_site,
    )
    yard = _every(
        book, scope.materials, lambda each: each.type.is_(*YARD_AND_WOOD), "is not yard residuals or clean chipped wood"
    )
    yield Tier.YARD, (yard & at_most(volume, law.yard_site)).resting_on(law.higher_tiers), law.yard_site
    yield Tier.SSCM, (separated & at_most(volume, law.sscm_site)).resting_on(law.higher_tiers), law.sscm_site
    yield Tier.NONEXEMPT, Fact(True), None


def placed(book: Book, scope: Scope) -> Placement:
    """The first tier that fits. It stays unknown while an earlier one might."""
    tried, reasons = [all_listed(book)], []
    for tier, test, capacity in _tests(book, scope) if scope.materials else ():
        tried.append(test)
        if test.value is not False:
            known = all(each.value is not None for each in tried)
            if tier is not Tier.NONEXEMPT:
                reasons.append(
                    " ".join(
                        dict.fromkeys(each for each in test.reasons() if not each.startswith(("Type:", "Origin:")))
                    )
                )
            return Placement(
                Choice(tier if known else None, "Tier", tuple(tried)), list(filter(None, reasons)), capacity
            )
        if tier not in (Tier.OTHER, Tier.WPDES):
            reasons.append(f"“{tier.label}” does not fit. {test.reasons()[0]}")
    return Placement(Choice(None, "Tier", tuple(tried)), [], None)


@derived
def proposed(book: Book) -> Scope:
    return Scope(feedstocks(book), volume_on_site(book), book.form(Operation).landspread)


@derived
def placement(book: Book) -> Placement:
    """The tier of the operation that the list of materials describes. For an expansion, that is the proposed one."""
    return placed(book, proposed(book))


def tier_of(book: Book) -> Choice[Tier]:
    return placement(book).tier


def is_larger_tier(book: Book) -> Fact:
    """These keep the longer distances, and run under an approved plan."""
    return tier_of(book).is_(Tier.SSCM, Tier.NONEXEMPT)


def _duty_table(book: Book, duty: str) -> RuleTable:
    law = SiteLaw.of(book)
    return law.duties if duty in law.duties.shipped.rows else law.tier_duties


def compost_left_the_farm(book: Book, first: date = date.min, last: date = date.max) -> Outgoing | None:
    rows = (row for use in (Use.SOLD, Use.GIVEN) for row in book.where(Outgoing, Outgoing.use, use))
    return next((row for row in rows if first <= (row.date.value or last) <= last), None)


def owed_under(book: Book, duty: str, scope: Scope, tier: Choice[Tier]) -> Fact:
    table = _duty_table(book, duty)
    if tier.value is None:
        return Fact(True)
    owed = table.shipped.tagged(duty, tier.value)
    if tier.value is Tier.FARM and duty in ("location", "operating"):
        owed = any(each.type.value is Type.CARCASSES for each in scope.materials)
    if tier.value is Tier.YARD and duty == "inspection":
        return more_than(scope.volume, SiteLaw.of(book).inspected_yard_site).resting_on(table.stands)
    return Statement(owed, "" if owed else f"This tier is excused: {tier.text.lower()}.", (tier, table.stands))
