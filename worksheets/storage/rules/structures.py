"""TODO Each structure's dimensions, levels and cross-section."""

from collections.abc import Sequence
from decimal import Decimal

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Verdict, provided, require
from core.values.logic import all_of, answered, at_least, at_most, holds
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import area_of, rating
from worksheets.storage.calc.levels import maximum_operating_level
from worksheets.storage.calc.routing import drains_are_known
from worksheets.storage.calc.vessels import designed, is_possible, is_roofed
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.vessels import Design, Storage, unit_of

_ROUNDING = Quantity(Decimal("0.01"))
"""A stated figure within this share of the calculated one was only rounded."""


@rule("siting.design-dimensions", "ATCP 51.18(5)", "The dimensions are complete and possible", each=designed)
def dimensions(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that each designed storage has all its dimensions, and that a structure of those
    dimensions could exist.
    """
    rated = rating(book, structure)
    whole = is_possible(book, structure) & answered(rated.capacity, is_roofed(book, structure))
    return require(whole.said(lambda: f"It holds {rated.capacity} above its solids."), "Correct the dimensions.")


def stated(book: Book, structure: Structure) -> list[tuple[Quantity, Quantity]]:
    """Each figure that was typed for the worksheets, with the one that the design gives."""
    storage, rated = book.slot(Storage, structure), rating(book, structure)
    pairs = [
        (storage.capacity.measured_in(unit_of(book, structure)).labelled("Stated capacity"), rated.capacity),
        (storage.top_area.labelled("Stated top area"), rated.top_area),
        (structure.area.labelled("Stated surface when full"), area_of(book, structure)),
    ]
    return [(typed, calculated) for typed, calculated in pairs if not typed.is_blank]


def _with_stated(book: Book) -> Sequence[Structure]:
    return [structure for structure in designed(book) if stated(book, structure)]


@rule("siting.design-stated", "ATCP 51.18(5)", "Stated figures agree with the dimensions", each=_with_stated)
def stated_agree(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that a typed capacity, top area or surface agrees, apart from rounding, with what the
    dimensions give.
    """
    tests, wrong = [], []
    for typed, calculated in stated(book, structure):
        close = at_most(typed - calculated, calculated * _ROUNDING) & at_least(
            typed, calculated - calculated * _ROUNDING
        )
        tests.append(
            holds(close.value, typed, calculated, otherwise=f"{typed.label} is {typed}; they give {calculated}.")
        )
        if close.is_false and (place := typed.place) and place.field:
            wrong.append((place.record, place.field, None))
    fix = "The worksheets use the dimensions. Correct whichever is wrong."
    agree = all_of(*tests).said("They agree.")
    return require(agree, fix, remedies=lambda: [Remedy("Clear the stated figures that disagree", wrong)])


def _marked(book: Book) -> Sequence[Structure]:
    return [each for each in designed(book) if not book.slot(Design, each).marker.is_blank]


@rule(
    "siting.operating-level",
    "ATCP 51.18(5)(b), NR 151.05(2)",
    "The marked operating level is low enough",
    each=_marked,
    rests_on=ContainmentLaw.margin_of_safety,
)
def operating_level(book: Book, structure: Structure) -> Verdict:
    """The marked operating level must leave empty the greater of ATCP 51's reserve and the margin of safety of
    {ContainmentLaw.margin_of_safety}. At a CAFO, or in storage built or altered from
    {ContainmentLaw.storm_capacity_from}, the design storm is added to that margin.
    """
    design, highest = book.slot(Design, structure), maximum_operating_level(book, structure)
    low = at_most(design.marker, highest)
    remedy = Remedy(f"Mark it at {highest}", [(design, Design.marker, highest.value)])
    verdict = require(low, lambda: f"Lower the operating level by {low.gap}.", remedies=lambda: [remedy])
    premise = drains_are_known(book) & is_possible(book, structure)
    return provided(premise, verdict, "Correct the dimensions and the areas that drain in first.")
