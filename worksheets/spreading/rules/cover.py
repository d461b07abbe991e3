"""TODO What the crop records and the log say of an established crop, and of long-term no-till."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from core.values.logic import Fact, asking_for, at_most
from worksheets.shared.land.crops import CropYear
from worksheets.spreading.calc.cover import is_tilled
from worksheets.spreading.records.records import Handling, Measured, Today


def signs_of_bare_ground(book: Book, row: Measured | Today, crop: CropYear | None) -> Iterator[Objection]:
    """For a row that `may_be_bare`. A cover crop that is only missing from the records is asked for."""
    yield from shown_by(book, row, at_most(row.cover, 0), "nothing covers the soil.")
    if crop is not None:
        unplanted = crop.planted.value is None
        asked = (crop.cover_crop, crop.planted) if unplanted else (crop.cover_crop,)
        when = "has no planting date" if unplanted else f"is planted on {crop.planted.text}"
        words = f"{crop.title} · {book.name(crop)} {when}, and no cover crop is up by {row.date.text}."
        yield Objection(words, Fact(None, parts=tuple(map(asking_for, asked))))


def signs_of_tillage(book: Book, row: Handling) -> Iterator[Objection]:
    return shown_by(book, row, is_tilled(row))
