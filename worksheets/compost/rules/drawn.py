"""TODO What the site map shows of the pad and the piles, beside the sizes that are typed for them."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.evidence import Objection
from core.values.logic import Fact
from worksheets.compost.calc.drawn import is_drawn_off_the_pad
from worksheets.shared.site.windrows import Heap


def drawn_off_the_pad(book: Book, piles: Sequence[Heap]) -> Iterator[Objection]:
    for heap in piles:
        if is_drawn_off_the_pad(book, heap):
            yield Objection(f"The map shows {book.name(heap)} off the pad.", Fact(True, parts=(heap.name,)))
