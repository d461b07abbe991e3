"""TODO NR 502.12(13)(g) and ch. NR 520: whether a closure estimate is needed, and the proof of financial"""

from core.model.book import Book, derived
from core.values.logic import Comparison, Fact, answered, any_of, more_than
from core.values.quantities import total
from worksheets.compost.calc.materials import FOODS, YARD_AND_WOOD
from worksheets.compost.calc.piles import finished_on_site, volume_on_site
from worksheets.compost.calc.tier import all_listed
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock, Type

TYPES = {
    "yard": YARD_AND_WOOD,
    "other": tuple(each for each in Type if each not in (*YARD_AND_WOOD, Type.CARCASSES, Type.OTHER_WASTE)),
    "food": FOODS,
}


@derived
def trigger(book: Book, row: str) -> Comparison:
    """Finished compost counts here, shared among the materials as they stand on site."""
    feedstocks, limit = book.rows(Feedstock), SiteLaw.of(book).closure_triggers.number(row)
    counted = [each.on_site for each in feedstocks if each.type.value in TYPES[row]]
    own, typed = total(counted), answered(all_listed(book), *(each.type for each in feedstocks))
    raw_alone = more_than(own.named(limit.label, "cy", 0), limit)
    if not counted:
        return more_than(own.given(typed).named(limit.label, "cy", 0), limit)
    share = own * (volume_on_site(book) + finished_on_site(book)) / total(each.on_site for each in feedstocks)
    with_finished = more_than(share.given(typed).named(limit.label, "cy", 0), limit)
    return raw_alone if with_finished.value is None and raw_alone.value else with_finished


def needs_estimate(book: Book) -> Fact:
    return any_of(*(trigger(book, row) for row in TYPES))
