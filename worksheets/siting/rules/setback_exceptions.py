"""ATCP 51.12: the entries on which an exception to a setback rests."""

from collections.abc import Iterator
from typing import Any

from core.model.book import Book
from core.values.traced import Traced
from worksheets.shared.site.structures import Stage, Structure
from worksheets.siting.records.setbacks import SetbackException
from worksheets.siting.rules.setbacks import (
    LINE,
    ROAD,
    is_altered_near_a_well,
    is_rated_larger,
    predates_chapter,
    short_of_local_setback,
    short_of_storage_setback,
)
from worksheets.storage.calc.capacity import rating


def exception_entries(book: Book, structure: Structure) -> Iterator[Traced[Any]]:
    """The entries that could excuse a distance which falls short. There are none where no distance does."""
    exception = book.slot(SetbackException, structure)
    local, state = short_of_local_setback(book, structure), short_of_storage_setback(book, structure)
    near_well, stage = is_altered_near_a_well(book, structure), structure.stage.value
    if stage is not Stage.NEW:
        if local:
            yield exception.predates
        if state or near_well:
            yield structure.built
        if stage is not Stage.EXISTING:
            yield from (each.grows_toward.of(exception) for each in (LINE, ROAD) if each in local or each in state)
        if near_well:
            yield exception.toward_well
    older = book.follow(exception.companion)
    if older or (state and not predates_chapter(book, structure).is_true):
        yield exception.companion
    if older:
        yield older.built.labelled("The older one was built")
        yield from (exception.companion_gap, exception.same_parcel, exception.holds_no_more)
        if is_rated_larger(book, structure, older).is_true:
            yield rating(book, structure).capacity.labelled("But its capacity is")
            yield rating(book, older).capacity.labelled("And the older one's is")
