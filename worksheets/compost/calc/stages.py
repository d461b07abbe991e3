"""TODO NR 502.12(13)(g): each stage of the process has a pile, and the piles hold what the site keeps."""

from core.model.book import Book
from core.rules.amounts import Amount, covered
from core.values.logic import Fact, all_of
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.piles import heaps, volume
from worksheets.compost.records.piles import Stock
from worksheets.shared.site.windrows import Heap, Stage

SHRINKAGE = 2
"""No rule sets it. Materials peak in different seasons and shrink once mixed, so their total may be this many times
the piles' volume."""


def unsized_stages(book: Book) -> list[Stage]:
    """A row with a blank may be any stage's, and is asked about instead. A pile with no volume is none."""
    sized = {heap.stage.value for heap in book.rows(Heap) if volume(book, heap).value != 0}
    return [] if None in sized else [stage for stage in Stage if stage not in sized]


def piles_hold_the_stock(book: Book) -> Fact:
    facts = []
    raw, finished = (
        [Amount(volume(book, heap), heap) for heap in heaps(book, finished=each)] for each in (False, True)
    )
    kept = [Amount(each.on_site, each) for each in feedstocks(book)]
    if raw and kept:
        largest = max(kept, key=lambda each: each.quantity.value or 0)
        room = [Amount((each.quantity * SHRINKAGE).named("Room", "cy", 0)) for each in raw]
        facts.append(covered(book, [largest], raw, "Most on site of one material", "Volume of the piles"))
        facts.append(covered(book, kept, room, "Most on site of all materials", "Room in the piles, with shrinkage"))
    if finished and (stock := book.form(Stock).finished).value is not None:
        facts.append(covered(book, [Amount(stock)], finished, stock.label, "Volume of the finished piles"))
    return all_of(*facts)
