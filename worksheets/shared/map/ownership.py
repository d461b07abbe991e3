"""A neighbor's standing, for which the map never stands in, but which a drawing can dispute."""

from typing import Any

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.choices import Choice
from core.values.traced import MEASURED, Traced
from worksheets.shared.map.measures import parcels
from worksheets.shared.map.records import footprint, has_map
from worksheets.shared.site.neighbors import Standing


def standing_on_the_map(book: Book, entry: Traced[Any]) -> Traced[Any]:
    """A building beyond the property line is another owner's, unless a reason says why not."""
    assert entry.place
    if entry.value is not Standing.OWNED or not has_map(book):
        return entry
    home, land = footprint(book, entry.place.record), parcels(book)
    if home is None or land is None or land.intersects(home):
        return entry
    return reconciled(book, entry, Choice(Standing.AFFECTED, MEASURED), "the map, where it is beyond the property line")
