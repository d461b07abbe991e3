"""The spreading map: the drawn fields, their setbacks, and the fields that may not be spread at all."""

from collections.abc import Iterator

from core.model.book import Book, derived
from worksheets.shared.land.fields import CropField, is_barred, why_unavailable
from worksheets.shared.map.looks import Look, look_of
from worksheets.shared.map.plan import LONGEST_LABEL, Mark, Plan
from worksheets.shared.map.printed import LANDMARKS, map_plan, marks_on
from worksheets.shared.map.records import Layer, all_fields, footprint, name_of, owner_of, shapes_on
from worksheets.spreading.calc.spreadable import KEPT_FROM, spreadable_ground

_NOT_SPREAD = Look("Setback, or not to be spread", "not_met", "failing", weight=0.3)
BARRED = Look("Field barred by NR 151.075", "not_met", "failing", weight=2)
NOT_HELD = Look("Field with no current lease or agreement", "text", "line", dashed=True, weight=1.4)


def _field_marks(book: Book) -> Iterator[Mark]:
    """An unavailable field says so in its label too, since a fill is lost over a photograph or on a photocopy."""
    for shape in shapes_on(book, Layer.FIELD):
        field, name, look = owner_of(book, shape), name_of(book, shape), look_of(book, shape)
        if isinstance(field, CropField) and (reason := why_unavailable(book, field)):
            look = BARRED if is_barred(book, field).is_true else NOT_HELD
            room = LONGEST_LABEL - len(f" ({reason})")
            name = f"{name if len(name) <= room else f'{name[: room - 1]}…'} ({reason})"
        if outline := shape.outline.value:
            yield Mark(outline.geometry, look, name)


def _setback_marks(book: Book) -> Iterator[Mark]:
    for field in (each for each in book.rows(CropField) if not why_unavailable(book, each)):
        whole, left = footprint(book, field), spreadable_ground(book, field)
        if whole and left and left.setbacks:
            yield Mark(whole.difference(left.ground), _NOT_SPREAD)


@derived
def spreading_plan(book: Book) -> Plan | None:
    """The map, or None while no field is drawn."""
    if (ground := all_fields(book)) is None:
        return None
    around = marks_on(book, (*KEPT_FROM, *LANDMARKS, Layer.STRUCTURE), LANDMARKS)
    return map_plan(book, "Spreading map", ground, [*_field_marks(book), *_setback_marks(book), *around])
