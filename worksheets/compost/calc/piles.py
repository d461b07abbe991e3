"""TODO Windrows and piles: their volume, the ground that they take, and so the volume on site."""

from core.model.book import Book, derived, has_rows
from core.values.quantities import Quantity, constant, greatest, total
from core.values.units import CUBIC_FEET_PER_YARD, PI, SQUARE_FEET_PER_ACRE
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Stock
from worksheets.shared.site.windrows import Heap, Shape, Stage


def _section(heap: Heap) -> Quantity:
    box = heap.width * heap.height
    match heap.shape.value:
        case Shape.HALF_ROUND:
            area = box * PI / 4
        case Shape.PARABOLA:
            area = box * 2 / 3
        case Shape.TRAPEZOID:
            area = (heap.width + heap.top) * heap.height / 2
        case Shape.TRIANGLE:
            area = box / 2
        case _:
            area = box
    return area.given(heap.shape).named("Cross-section", "ft²", 1)


def volume_for(book: Book, heap: Heap, count: Quantity, size: Quantity) -> Quantity:
    """The volume of so many piles of this length or, for cones, of this width."""
    is_cone = heap.shape.value is Shape.CONE
    each = size * size * heap.height * PI / 12 if is_cone else _section(heap) * size
    return (each * count / CUBIC_FEET_PER_YARD).named(f"Volume, {book.name(heap)}", "cy", 0)


@derived
def volume(book: Book, heap: Heap) -> Quantity:
    return volume_for(book, heap, heap.count, heap.width if heap.shape.value is Shape.CONE else heap.length)


def ground_for(book: Book, heap: Heap, count: Quantity, size: Quantity) -> Quantity:
    """The ground for so many piles of this length or, for cones, of this width."""
    is_cone = heap.shape.value is Shape.CONE
    across = (size if is_cone else heap.width) + heap.aisle
    return (across * (across if is_cone else size) * count).named(f"Ground with aisles, {book.name(heap)}", "ft²", 0)


@derived
def ground(book: Book, heap: Heap) -> Quantity:
    return ground_for(book, heap, heap.count, heap.width if heap.shape.value is Shape.CONE else heap.length)


def volume_per_acre(book: Book, heap: Heap) -> Quantity:
    return (volume(book, heap) * SQUARE_FEET_PER_ACRE / ground(book, heap)).named("Volume an acre", "cy", 0)


def heaps(book: Book, *, finished: bool) -> list[Heap]:
    return [heap for heap in book.rows(Heap) if (heap.stage.value is Stage.FINISHED) is finished]


@derived
def volume_on_site(book: Book) -> Quantity:
    """Raw and in process. Where the materials and the piles give different totals, the larger counts."""
    feedstocks = book.rows(Feedstock)
    by_material = total(each.on_site.labelled(book.name(each)) for each in feedstocks).given(
        has_rows(Feedstock, feedstocks)
    )
    by_pile = [volume(book, heap).given(heap.stage) for heap in heaps(book, finished=False)]
    largest = (
        greatest(by_material.named("By material", "cy"), total(by_pile).named("By pile", "cy", 0))
        if by_pile
        else by_material
    )
    return largest.named("Raw and in process on site", "cy", 0)


def finished_on_site(book: Book) -> Quantity:
    piled = [volume(book, heap) for heap in heaps(book, finished=True)]
    typed = book.form(Stock).finished
    if not piled:
        return typed
    return greatest(total(piled), constant(0) if typed.value is None else typed).named(
        "Finished compost on site", "cy", 0
    )
