"""TODO NR 502.12(13)(g): each stage of the process has a pile, and the piles hold what the site keeps."""

from collections.abc import Iterator

from core.model.book import Book, has_rows
from core.programs.evidence import Objection, shown_by, upheld
from core.values.logic import YES, Doubt, Fact, answered, more_than
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.piles import unsized_stages
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.piles import SkippedStage, Stock
from worksheets.shared.site.windrows import Heap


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


def every_stage_is_sized(book: Book) -> Fact:
    skipped, unsized = book.form(Stock).skipped, unsized_stages(book)
    excused = {each.value for each in skipped.ticked}
    if lacking := [stage.label.lower() for stage in unsized if stage.value not in excused]:
        words = f"No pile is sized for these stages: {', '.join(lacking)}."
        return Doubt(words, (has_rows(Heap, ()),))
    return upheld(book, answered(skipped), _skipped_stages_in_use) if unsized else YES
