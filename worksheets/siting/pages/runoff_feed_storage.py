"""TODO ATCP 51.20(3): feed storage."""

from collections.abc import Iterator

from core.layout.blocks import Block, Section
from core.model.book import Book
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.runoff_feed_storage import existing_rename, new_or_altered_rename
from worksheets.siting.records.runoff_feed_storage import Feed, SubLiner
from worksheets.siting.records.runoff_sheet import Diversion
from worksheets.siting.rules.runoff_feed_storage import (
    feed_storages,
    holds_wet_feed,
    is_large_pavement,
    is_old_wet_pavement,
    needs_subsurface,
)


def _questions(book: Book, pad: Structure) -> Iterator[Block]:
    feed = book.slot(Feed, pad)
    yield from (pad.area, feed.moisture, feed.paved)
    if not feed.paved.is_false:
        yield from (pad.lake, pad.stream)
    yield from (feed.no_discharge, book.slot(Diversion, pad).diverted)
    if (is_old_wet_pavement(book, pad) & is_large_pavement(book, pad)).is_true:
        yield from (feed.collected, feed.contained)
    if not (pad.is_new_or_altered & holds_wet_feed(book, pad)).is_true:
        return
    yield from (feed.specifications, feed.collected, feed.contained, feed.above_groundwater, feed.above_bedrock)
    if needs_subsurface(book, pad).is_true:
        yield from (feed.drainfill, feed.tile, feed.sub_liner)
        if feed.sub_liner.value is SubLiner.SOIL:
            yield from (feed.soil_thickness, feed.fines, feed.plasticity)
        elif feed.sub_liner.value is SubLiner.MEMBRANE:
            yield feed.membrane


def feed_sections(book: Book) -> Iterator[Block]:
    if not feed_storages(book):
        yield Section("Feed storage", [], citation="ATCP 51.20(3)", folded="No feed storage is listed.")
    for pad in (*existing_rename(book), *new_or_altered_rename(book)):
        title = f"Feed storage: {book.name(pad)} ({pad.stage.text.lower() or 'status not entered'})"
        yield Section(title, list(_questions(book, pad)), citation="ATCP 51.20(3)", key=pad.id)
