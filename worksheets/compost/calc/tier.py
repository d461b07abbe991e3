"""TODO NR 502.12(1) to (7): which tier a site is in, and the duties that follow."""

from typing import NamedTuple

from core.model.book import Book, derived
from core.values.choices import Choice
from core.values.logic import Fact
from core.values.quantities import Quantity
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import Scope, Tier, all_listed, tier_tests


class Placement(NamedTuple):
    tier: Choice[Tier]
    reasons: list[str]
    capacity: Quantity | None


def placement_of(book: Book, scope: Scope) -> Placement:
    """The first tier that fits. It stays unknown while an earlier one might."""
    tried, reasons = [all_listed(book)], []
    for tier, test, capacity in tier_tests(book, scope) if scope.materials else ():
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
def proposed_operation(book: Book) -> Scope:
    return Scope(feedstocks(book), volume_on_site(book), book.form(Operation).landspread)


@derived
def placement(book: Book) -> Placement:
    """The tier of the operation that the list of materials describes. For an expansion, that is the proposed one."""
    return placement_of(book, proposed_operation(book))


def tier_of(book: Book) -> Choice[Tier]:
    return placement(book).tier


def is_larger_tier(book: Book) -> Fact:
    """These keep the longer distances, and run under an approved plan."""
    return tier_of(book).is_(Tier.SSCM, Tier.NONEXEMPT)
