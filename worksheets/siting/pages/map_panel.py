"""What the site map's page shows of a siting application: distances to neighbors, setbacks and the odor score."""

from __future__ import annotations

from collections.abc import Iterator

from core.model.book import Book
from core.programs.catalog import all_figures, program_sheets_of
from core.rules.checking import rule_findings
from core.rules.verdicts import Status
from worksheets.shared.map.readings import MOST_LISTED, MapPanel, Reading, reading_of
from worksheets.shared.map.records import Shape, footprint, owner_of
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.calc.map_measures import direction_between
from worksheets.siting.pages.setbacks import SETBACKS
from worksheets.siting.pages.worksheet2 import WORKSHEET_2
from worksheets.siting.records.odor import Distance
from worksheets.siting.rules.odor import odor_standard


def _neighbor_distances(book: Book, shape: Shape) -> Iterator[Reading]:
    """The distances from a structure to its nearest neighbors, or to a neighbor from its nearest structures."""
    owner = owner_of(book, shape)
    pairs = [(owner, each) for each in book.rows(Neighbor)] if isinstance(owner, Structure) else []
    pairs += [(each, owner) for each in standing(book)] if isinstance(owner, Neighbor) else []
    known = [pair for pair in pairs if not book.slot(Distance, *pair).feet.is_blank]
    known.sort(key=lambda pair: book.slot(Distance, *pair).feet.value or 0)
    for structure, neighbor in known[:MOST_LISTED]:
        toward = direction_between(book, footprint(book, structure), footprint(book, neighbor))
        label = f"To {book.name(neighbor)}" if structure is owner else f"From {book.name(structure)}"
        distance = book.slot(Distance, structure, neighbor).feet
        yield reading_of(book, label, distance, "" if toward is None else str(toward.value))


def _odor_score(book: Book) -> Iterator[tuple[Status, str]]:
    if (
        WORKSHEET_2 in program_sheets_of(book)
        and (score := all_figures(book, {"odor_score"}).get("odor_score")) is not None
    ):
        worst = min(rule_findings(book, odor_standard), key=lambda each: each.status.rank)
        heading = f"Odor score {score.text}" if score.text else "Odor score"
        yield worst.status, f"{heading}: {worst.status_words.lower()}"


SITING_PANEL = MapPanel(SETBACKS, _neighbor_distances, _odor_score)
