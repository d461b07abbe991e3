"""The volume of windrows and piles, the ground that they take, and the volume on site."""

from core.model.book import Book, derived, has_rows
from core.rules.amounts import Amount, covered
from core.values.logic import Fact, all_of
from core.values.quantities import Quantity, constant, greatest, total
from core.values.traced import first_filled
from core.values.units import CUBIC_FEET_PER_YARD, PI, SQUARE_FEET_PER_ACRE
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Stock
from worksheets.shared.site.windrows import Pile, Shape, Stage

_ROOM_FROM_SHRINKAGE = 2
"""No rule sets it. Materials peak in different seasons and shrink once mixed, so their total may be this many times
the piles' volume."""


def _cross_section(pile: Pile) -> Quantity:
    box = pile.width * pile.height
    match pile.shape.value:
        case Shape.HALF_ROUND:
            area = box * PI / 4
        case Shape.PARABOLA:
            area = box * 2 / 3
        case Shape.TRAPEZOID:
            area = (pile.width + pile.top) * pile.height / 2
        case Shape.TRIANGLE:
            area = box / 2
        case _:
            area = box
    return area.given(pile.shape).named("Cross-section", "ft²", 1)


def volume_for(book: Book, pile: Pile, count: Quantity, size: Quantity) -> Quantity:
    """The volume of so many piles of this length or, for cones, of this width."""
    is_cone = pile.shape.value is Shape.CONE
    each = size * size * pile.height * PI / 12 if is_cone else _cross_section(pile) * size
    return (each * count / CUBIC_FEET_PER_YARD).named(f"Volume, {book.name(pile)}", "cy", 0)


@derived
def pile_volume(book: Book, pile: Pile) -> Quantity:
    return volume_for(book, pile, pile.count, pile.width if pile.shape.value is Shape.CONE else pile.length)


def ground_for(book: Book, pile: Pile, count: Quantity, size: Quantity) -> Quantity:
    """The ground for so many piles of this length or, for cones, of this width."""
    is_cone = pile.shape.value is Shape.CONE
    across = (size if is_cone else pile.width) + pile.aisle
    return (across * (across if is_cone else size) * count).named(f"Ground with aisles, {book.name(pile)}", "ft²", 0)


@derived
def pile_ground(book: Book, pile: Pile) -> Quantity:
    return ground_for(book, pile, pile.count, pile.width if pile.shape.value is Shape.CONE else pile.length)


def volume_per_acre(book: Book, pile: Pile) -> Quantity:
    return (pile_volume(book, pile) * SQUARE_FEET_PER_ACRE / pile_ground(book, pile)).named("Volume per acre", "cy", 0)


def listed_piles(book: Book, *, finished: bool) -> list[Pile]:
    return [pile for pile in book.rows(Pile) if (pile.stage.value is Stage.FINISHED) is finished]


@derived
def volume_on_site(book: Book) -> Quantity:
    """The most that is raw or in process. Where the materials and the piles differ, the larger total counts."""
    feedstocks = book.rows(Feedstock)
    by_material = total(each.on_site.labelled(book.name(each)) for each in feedstocks).given(
        has_rows(Feedstock, feedstocks)
    )
    by_pile = [pile_volume(book, pile).given(pile.stage) for pile in listed_piles(book, finished=False)]
    largest = (
        greatest(by_material.named("By material", "cy"), total(by_pile).named("By pile", "cy", 0))
        if by_pile
        else by_material
    )
    return largest.named("Raw and in process on site", "cy", 0)


def finished_on_site(book: Book) -> Quantity:
    """The most finished compost on site: as typed, or as its piles hold if that is more."""
    piled = [pile_volume(book, pile) for pile in listed_piles(book, finished=True)]
    typed = book.form(Stock).finished
    if not piled:
        return typed
    return greatest(total(piled), first_filled(typed, constant(0))).named("Finished compost on site", "cy", 0)


def unsized_stages(book: Book) -> list[Stage]:
    """The stages that have no pile. A row with a blank may be any stage's, and a pile with no volume is none."""
    sized = {pile.stage.value for pile in book.rows(Pile) if pile_volume(book, pile).value != 0}
    return [] if None in sized else [stage for stage in Stage if stage not in sized]


def piles_hold_the_stock(book: Book) -> Fact:
    """Whether the piles have room for the materials and the finished compost that are said to be on site."""
    facts = []
    raw, finished = (
        [Amount(pile_volume(book, pile), pile) for pile in listed_piles(book, finished=each)] for each in (False, True)
    )
    kept = [Amount(each.on_site, each) for each in feedstocks(book)]
    if raw and kept:
        largest = max(kept, key=lambda each: each.quantity.value or 0)
        room = [Amount((each.quantity * _ROOM_FROM_SHRINKAGE).named("Room", "cy", 0)) for each in raw]
        facts.append(covered(book, [largest], raw, "Most on site of one material", "Volume of the piles"))
        facts.append(covered(book, kept, room, "Most on site of all materials", "Room in the piles, with shrinkage"))
    if finished and (stock := book.form(Stock).finished).value is not None:
        facts.append(covered(book, [Amount(stock)], finished, stock.label, "Volume of the finished piles"))
    return all_of(*facts)
