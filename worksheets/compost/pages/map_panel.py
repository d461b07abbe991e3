"""What the site map's page shows of a compost site: its distances, and whether each is kept."""

from __future__ import annotations

from collections.abc import Iterator

from core.model.book import Book
from worksheets.compost.calc.map_measures import LAYERS_OF_FEATURE, SITE_LAYERS
from worksheets.compost.pages.location import LOCATION
from worksheets.compost.records.location import separations
from worksheets.shared.map.readings import MapPanel, Reading, reading_of
from worksheets.shared.map.records import Shape


def _distances(book: Book, shape: Shape) -> Iterator[Reading]:
    for row in separations(book) if shape.layer.value in SITE_LAYERS else ():
        if row.id in LAYERS_OF_FEATURE:
            yield reading_of(book, row.feature.text, row.distance)


COMPOST_PANEL = MapPanel(LOCATION, _distances)
