"""The text of a cell, which is the same whichever writer prints it."""

import textwrap
from collections.abc import Iterable
from typing import Any

from core.files.attachments import Attachment
from core.model.fields import FilesField
from core.values.numbers import with_unit
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.parts import (
    Cell,
    Certification,
    Cover,
    Enclosure,
    Letter,
    Marked,
    PageOf,
    Photo,
    Prose,
    Ticks,
    Worded,
)
from reports.documents.printout import Printout

TICKED, UNTICKED = "☑", "☐"
KEPT = " (kept)"
NOT_KNOWN = "Not known"
_LONGEST_NAME, _LONGEST_WORD, _TO_WRITE_ON = 200, 14, "_" * 24
_BETWEEN_BOXES = "\N{NO-BREAK SPACE}" * 3 + " "


class Wording:
    def __init__(self, printout: Printout) -> None:
        self._book = printout.book
        self._numbers = {each.sha256: number for number, (_, each) in enumerate(printout.attachments, 1)}
        self._kept_entries = {each.conflict.place.key for each in printout.settled}

    def text(self, cell: Cell, *, unit: bool = True) -> str:
        """The words to print. A page number is not among them, since only a writer knows it."""
        match cell:
            case Traced():
                return self._value(cell, unit) + KEPT * self._is_kept(cell)
            case str():
                return cell
            case Worded():
                return cell.words + KEPT * any(map(self._is_kept, cell.values))
            case PageOf() | Marked():
                return cell.words
            case Ticks():
                boxes = (f"{TICKED if ticked else UNTICKED} {label}" for label, ticked in cell.options)
                words = "\n".join(boxes) if cell.stacked else _BETWEEN_BOXES.join(map(_unbroken, boxes))
                return words + KEPT * any(map(self._is_kept, cell.values))

    def paragraph(self, prose: Prose) -> str:
        return "".join(map(self.text, prose.spans))

    def site(self, cover: Cover) -> str:
        return textwrap.shorten(self.text(cover.name), _LONGEST_NAME, placeholder="…") or "Unnamed site"

    def addressee(self, letter: Letter) -> str:
        return "\n".join(filter(None, map(self.text, letter.to)))

    def enclosure(self, enclosure: Enclosure) -> str:
        files = self.text(enclosure.files).replace("\n", "; ")
        return f"{enclosure.purpose}. See {files}." if files else f"{enclosure.purpose}: not attached."

    def not_pictured(self, photo: Photo) -> str:
        """A line that names the entry's files that are enclosed instead; empty if all are pictures."""
        names = "; ".join(self.attached(each) for each in photo.files.value or () if each not in photo.pictures)
        return names and f"{self.text(photo.caption) or photo.files.label}: {names}."

    def signer(self, certification: Certification) -> tuple[str, str]:
        """The name under a line to sign, and what is printed under the name."""
        name, *details = certification.signer
        if certification.checked_by is None:
            under = " · ".join(filter(None, map(self.text, details)))
        else:
            labelled = (*details, certification.checked_by)
            under = "\n".join(f"{each.label}: {self.text(each) or _TO_WRITE_ON}" for each in labelled)
        return self.text(name) or f"{name.label}: {_TO_WRITE_ON}", under

    def _is_kept(self, value: Traced[Any]) -> bool:
        return bool(self._kept_entries and (place := value.place) and place.key in self._kept_entries)

    def _value(self, value: Traced[Any], unit: bool) -> str:
        if (place := value.place) and place.field:
            if typed := place.record.unreadable.get(place.field.name):
                return f"“{typed}” (cannot be read)"
            if isinstance(place.field, FilesField):
                return "\n".join(map(self.attached, value.value or ()))
        text = self._book.text(value)
        return with_unit(text, value.unit) if unit and text and isinstance(value, Quantity) else text

    def attached(self, file: Attachment) -> str:
        """A file's name, after its number if it is enclosed."""
        return f"Attachment {self._numbers[file.sha256]}: {file.label}" if file.sha256 in self._numbers else file.label


def longest_words(texts: Iterable[str]) -> list[str]:
    """What a column must have room for, so that no number or ordinary word is broken across lines."""
    words = {word for text in texts for word in text.split()}
    return [each[:_LONGEST_WORD] for each in sorted(words, key=len)[-3:]]


def _unbroken(words: str) -> str:
    return words.replace(" ", "\N{NO-BREAK SPACE}")
