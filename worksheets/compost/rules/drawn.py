"""TODO What the site map shows of the pad and the piles, beside the sizes that are typed for them."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, derived
from core.programs.evidence import Objection
from core.values.logic import Fact
from worksheets.compost.calc.drawn import LOOSE_EDGE, outlines_rename
from worksheets.shared.map.records import Layer, footprint, ground_of, shapes_on
from worksheets.shared.site.windrows import Heap


@derived
def is_drawn_off_the_pad(book: Book, heap: Heap) -> bool:
    pad, ground = ground_of(shapes_on(book, Layer.PAD)), footprint(book, heap)
    if pad is None or ground is None:
        return False
    outlines = (outline.geometry for each in outlines_rename(book, heap) if (outline := each.outline.value))
    return any(each.difference(pad).area > each.area * float(LOOSE_EDGE) for each in outlines)


def drawn_off_the_pad(book: Book, piles: Sequence[Heap]) -> Iterator[Objection]:
    for heap in piles:
        if is_drawn_off_the_pad(book, heap):
            yield Objection(f"The map shows {book.name(heap)} off the pad.", Fact(True, parts=(heap.name,)))
