"""NR 502.12(13)(g): each stage of the process has a pile, and the piles hold what the site keeps."""

from collections.abc import Iterator

from core.model.book import Book, has_rows
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.amounts import Amount, covered
from core.values.logic import YES, Doubt, Fact, all_of, answered, more_than
from worksheets.compost.logs import Receipt
from worksheets.compost.materials import feedstocks
from worksheets.compost.piles import Heap, SkippedStage, Stage, Stock, heaps, volume

SHRINKAGE = 2
"""No rule sets it. Materials peak in different seasons and shrink once mixed, so their total may be this many times
the piles' volume."""


def _skipped_stages_in_use(book: Book) -> Iterator[Objection]:
    stock = book.form(Stock)
    if SkippedStage.STAGING in stock.skipped.ticked:
        for feedstock in feedstocks(book):
            yield from shown_by(book, feedstock, feedstock.off_pad)
        for load in book.rows(Receipt):
            if (Receipt.mixed.raw(load) or load.date.value) != Receipt.date.raw(load):
                yield from shown_by(book, load, load.mixed.after(load.date))
    if SkippedStage.FINISHED in stock.skipped.ticked:
        yield from shown_by(book, stock, more_than(stock.finished, 0))


def unsized_stages(book: Book) -> list[Stage]:
    """A row with a blank may be any stage's, and is asked about instead. A pile with no volume is none."""
    sized = {heap.stage.value for heap in book.rows(Heap) if volume(book, heap).value != 0}
    return [] if None in sized else [stage for stage in Stage if stage not in sized]


def every_stage_is_sized(book: Book) -> Fact:
    skipped, unsized = book.form(Stock).skipped, unsized_stages(book)
    excused = {each.value for each in skipped.ticked}
    if lacking := [stage.label.lower() for stage in unsized if stage.value not in excused]:
        words = f"No pile is sized for these stages: {', '.join(lacking)}."
        return Doubt(words, (has_rows(Heap, ()),))
    return upheld(book, answered(skipped), _skipped_stages_in_use) if unsized else YES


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
