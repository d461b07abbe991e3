"""The page on the map's layers. Siting, spreading and compost share it, and it holds rules of siting and storage."""

from dataclasses import replace

from core.model.book import Book
from core.model.records import Record
from core.programs.sheets import Sheet
from core.rules.verdicts import Verdict
from worksheets.shared.map.pages import layers_layout
from worksheets.shared.map.records import Layer, Survey
from worksheets.shared.map.rules import drawn_but_unlisted, layers_are_whole, typed_values_agree
from worksheets.siting.rules.drawn_karst import karst_as_typed
from worksheets.storage.rules.drawn_size import drawn_to_size

LAYERS = Sheet(
    "map-layers",
    "What the map shows",
    short="Map layers",
    part="Map",
    layout=layers_layout,
    rules=[layers_are_whole, typed_values_agree, drawn_to_size, karst_as_typed],
)

BEARING_ON_STORAGE = (Layer.PRIVATE_WELL, Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL, Layer.KARST)
"""The layers that a storage's certification measures to."""


def _structures_are_listed(book: Book) -> Verdict | None:
    """Headland's own check: each drawn structure must stand for a listed one, since it may be a waste storage."""
    return drawn_but_unlisted(book, Layer.STRUCTURE)


LAYERS_FOR_STORAGE = Sheet(
    LAYERS.key,
    LAYERS.title,
    rules=[replace(layers_are_whole, check=_structures_are_listed), drawn_to_size, karst_as_typed],
)
"""As much of that page as worksheet 4 answers to. A rule that needs a complete layer of wells asks for it itself."""


def for_storage_alone(record: Record) -> Record:
    """The record as a filing on storage carries it, which says nothing of the map's other layers."""
    if not isinstance(record, Survey) or not record.whole.ticked:
        return record
    kept = tuple(each for each in record.whole.ticked if Layer(each.value) in BEARING_ON_STORAGE)
    return record.with_value(Survey.whole, kept or None)
