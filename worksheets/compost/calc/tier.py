"""Placing an operation in the first tier of NR 502.12(2) to (7) that fits it, with the reasons."""

from typing import NamedTuple

from core.model.book import Book, derived
from core.values.choices import Choice
from core.values.logic import Fact
from core.values.quantities import Quantity
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import TIERS_WITH_A_PLAN, Scope, Tier, all_listed, tier_tests


class Placement(NamedTuple):
    """An operation's tier, the sentences that explain it, and the tier's capacity if it has one."""

    tier: Choice[Tier]
    reasons: list[str]
    capacity: Quantity | None


def placement_of(book: Book, scope: Scope) -> Placement:
    """The first tier that fits the operation. It stays unknown while an earlier one might."""
    tried = [all_listed(book)]
    reasons: list[str] = []
    for tier, test, capacity in tier_tests(book, scope) if scope.materials else ():
        tried.append(test)
        if not test.is_false:
            is_known = not any(each.is_blank for each in tried)
            why = dict.fromkeys(each for each in test.reasons() if not each.startswith(("Type:", "Origin:")))
            reasons += filter(None, [" ".join(why)])
            return Placement(Choice(tier if is_known else None, "Tier", tuple(tried)), reasons, capacity)
        if tier not in (Tier.OTHER, Tier.WPDES):
            reasons.append(f"“{tier.label}” does not fit. {test.reasons()[0]}")
    return Placement(Choice(None, "Tier", tuple(tried)), [], None)


@derived
def proposed_operation(book: Book) -> Scope:
    return Scope(feedstocks(book), volume_on_site(book), book.form(Operation).landspread)


@derived
def placement(book: Book) -> Placement:
    """The tier of the operation that the list of materials describes. For an expansion, that is the proposed one."""
    return placement_of(book, proposed_operation(book))


def tier_of(book: Book) -> Choice[Tier]:
    return placement(book).tier


def is_larger_tier(book: Book) -> Fact:
    """Whether the site is under sub. (7) or nonexempt, and so keeps the longer distances and needs a plan."""
    return tier_of(book).is_(*TIERS_WITH_A_PLAN)
