"""What the site map shows of the pad and the piles, beside the sizes that are typed for them."""

from collections.abc import Sequence
from decimal import Decimal

from core.model.book import Book, derived, has_rows
from core.model.conflicts import reconciled
from core.values.logic import YES, Comparison, Fact, all_of, at_least, at_most, holds, on_total
from core.values.numbers import rounded
from core.values.quantities import Quantity, total
from core.values.traced import MEASURED
from core.values.units import PI
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.calc.piles import ground_for, listed_piles, volume_for
from worksheets.shared.map import records as site_map
from worksheets.shared.map.records import Layer, footprint, ground_of, shapes_on
from worksheets.shared.site.windrows import Pile, Shape

LOOSE_EDGE = Decimal("0.1")
"""No rule sets it. It is the share of a pile's outline that tracing so narrow and loose a shape may add or misplace."""


def _measured(figure: Decimal | float, unit: str = "") -> Quantity:
    return Quantity(rounded(Decimal(figure), 0), MEASURED, unit=unit)


def drawn_pad(book: Book) -> Quantity | None:
    ground = ground_of(shapes_on(book, Layer.PAD))
    return None if ground is None else _measured(ground.area, "ft²")


def drawn_site(book: Book) -> Quantity | None:
    """The ground within a line drawn around the pad and every pile."""
    ground = None if compost_site(book) is None else ground_of(shapes_on(book, Layer.PAD, Layer.WINDROW))
    return None if ground is None else _measured(ground.convex_hull.area, "ft²")


def pile_outlines(book: Book, pile: Pile) -> Sequence[site_map.Shape]:
    return book.where(site_map.Shape, site_map.Shape.heap, pile.id)


def _drawn_size(book: Book, pile: Pile) -> Quantity | None:
    """The length, or a cone's width, that the drawn ground implies, where that is clearly more than is typed."""
    is_cone, ground = pile.shape.value is Shape.CONE, footprint(book, pile)
    count, width, typed = pile.count.value, pile.width.value, (pile.width if is_cone else pile.length).value
    if ground is None or not count or not width or typed is None:
        return None
    outlines = len(pile_outlines(book, pile))
    each = Decimal(ground.area) / max(count, Decimal(outlines))
    # One outline may stand for several piles, and then takes in the aisles between them.
    aisle = (pile.aisle.value or 0) if outlines < count else 0
    if is_cone:
        size = each.sqrt() - aisle if aisle else (each * 4 / (PI.value or 1)).sqrt()
    else:
        size = each / (width + aisle)
    return _measured(size, "ft") if size > typed * (1 + LOOSE_EDGE) else None


def drawn_count(book: Book, pile: Pile) -> Quantity:
    """How many there are, in conflict with the map where more are drawn."""
    outlines = len(pile_outlines(book, pile))
    is_more = outlines > (pile.count.value or outlines)
    return reconciled(book, pile.count, _measured(outlines) if is_more else None, "the map")


def drawn_size(book: Book, pile: Pile) -> Quantity:
    """The length, or a cone's width, in conflict with the map where the pile is drawn larger."""
    entry = pile.width if pile.shape.value is Shape.CONE else pile.length
    return reconciled(book, entry, _drawn_size(book, pile), "the ground that it covers on the map")


def drawn_ground(book: Book, pile: Pile) -> Quantity:
    """The ground that the piles take with their aisles, on the sizes that the map may dispute."""
    return ground_for(book, pile, drawn_count(book, pile), drawn_size(book, pile))


def drawn_volume(book: Book) -> Quantity:
    """What the unfinished piles on the map and on the Sizing page hold, on the sizes that the map may dispute."""
    held = (
        volume_for(book, each, drawn_count(book, each), drawn_size(book, each))
        for each in listed_piles(book, finished=False)
    )
    return total(each for each in held if each.value is not None).named("Held by the piles", "cy", 0)


def within_typed_sizes(book: Book) -> Fact:
    """Whether every pile on the map has a row, and is no larger or more numerous than that row says."""
    facts = []
    for pile in (each for each in book.rows(Pile) if footprint(book, each) is not None):
        size = pile.width if pile.shape.value is Shape.CONE else pile.length
        for drawn, typed in ((drawn_count(book, pile), pile.count), (drawn_size(book, pile), size)):
            facts.append(at_most(drawn, typed) if drawn.value != typed.value else YES)
    strays = [each for each in shapes_on(book, Layer.WINDROW) if book.follow(each.heap) is None]
    words = f"Piles on the map that are not listed on the Sizing page: {len(strays)}."
    return all_of(*facts, holds(False, *(each.layer for each in strays), otherwise=words) if strays else YES)


@derived
def is_drawn_off_the_pad(book: Book, pile: Pile) -> bool:
    """Whether more of any of its outlines lies off the drawn pad than loose tracing explains."""
    pad, ground = ground_of(shapes_on(book, Layer.PAD)), footprint(book, pile)
    if pad is None or ground is None:
        return False
    outlines = (outline.geometry for each in pile_outlines(book, pile) if (outline := each.outline.value))
    return any(each.difference(pad).area > each.area * float(LOOSE_EDGE) for each in outlines)


def holds_the_piles(book: Book, area: Quantity, piles: Sequence[Pile], label: str) -> Comparison:
    """Whether this area is enough for these piles with their aisles."""

    def enough(needed: Quantity) -> Comparison:
        return at_least(area, needed.given(has_rows(Pile, piles)).named(label, "ft²", 0))

    return on_total([drawn_ground(book, pile) for pile in piles], label, enough)
