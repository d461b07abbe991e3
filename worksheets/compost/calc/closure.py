"""The thresholds for a closure estimate in NR 502.12(13)(g), and the cost and proof under ch. NR 520."""

from core.model.book import Book, derived, has_rows
from core.values.logic import Comparison, Fact, answered, any_of, more_than, pick
from core.values.quantities import Quantity, constant, total
from core.values.units import WHOLE
from worksheets.compost.calc.piles import finished_on_site, volume_on_site
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock, MaterialType
from worksheets.compost.records.plan import Cost, Estimate, ProofMethod
from worksheets.compost.terms import FOOD_RESIDUALS, NOT_SOURCE_SEPARATED, YARD_RESIDUALS_AND_WOOD, all_listed

THRESHOLD_MATERIALS = {
    "yard": YARD_RESIDUALS_AND_WOOD,
    "other": tuple(each for each in MaterialType if each not in (*YARD_RESIDUALS_AND_WOOD, *NOT_SOURCE_SEPARATED)),
    "food": FOOD_RESIDUALS,
}


@derived
def past_threshold(book: Book, row: str) -> Comparison:
    """Whether one group of materials is past its threshold.

    Finished compost counts here, shared among the materials as they stand on site.
    """
    feedstocks, limit = book.rows(Feedstock), SiteLaw.of(book).closure_triggers.number(row)
    counted = [each.on_site for each in feedstocks if each.type.value in THRESHOLD_MATERIALS[row]]
    own, typed = total(counted), answered(all_listed(book), *(each.type for each in feedstocks))
    raw_alone = more_than(own.named(limit.label, "cy", 0), limit)
    if not counted:
        return more_than(own.given(typed).named(limit.label, "cy", 0), limit)
    share = own * (volume_on_site(book) + finished_on_site(book)) / total(each.on_site for each in feedstocks)
    with_finished = more_than(share.given(typed).named(limit.label, "cy", 0), limit)
    return raw_alone if with_finished.is_blank and raw_alone.is_true else with_finished


def needs_estimate(book: Book) -> Fact:
    """Whether any group of materials is past its threshold."""
    return any_of(*(past_threshold(book, row) for row in THRESHOLD_MATERIALS))


def item_cost(row: Cost) -> Quantity:
    return (row.quantity * row.price).named("Cost", places=2)


def closure_cost(book: Book) -> Quantity:
    """The listed costs, with the contingency of NR 520.07(2)."""
    costs = book.rows(Cost)
    listed = total(each.quantity * each.price for each in costs).given(has_rows(Cost, costs)).named("Items", "$", 2)
    return (listed * (WHOLE + SiteLaw.of(book).contingency) / WHOLE).named("Closure cost, with contingency", "$", 2)


def proof_needed(book: Book) -> Quantity:
    """The closure cost after a year's inflation, less a year's earnings if the proof is an account."""
    estimate = book.form(Estimate)
    earned = pick(estimate.method.is_(ProofMethod.ACCOUNT), estimate.earnings, constant(0))
    return (closure_cost(book) * (WHOLE + estimate.inflation) / (WHOLE + earned)).named(
        "Proof of financial responsibility", "$", 2
    )
