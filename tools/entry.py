"""Filling a book in memory from text, as a user would type it. The examples and the tests are built with this."""

from collections.abc import Iterable
from datetime import date
from typing import Any, TypeVar

from core.files.attachments import Attachment, inspect_attachment
from core.gis.outlines import Outline
from core.model.book import Book
from core.model.edits import Edit
from core.model.fields import FilesField, Reading
from core.model.passages import Passage
from core.model.records import Record, Slot
from core.storage.exchange import Content
from core.storage.workbook import blank_content
from worksheets.catalog import CATALOG

R = TypeVar("R", bound=Record)


class Typist:
    def __init__(self, content: Content | None = None, today: date = date(2026, 12, 1)) -> None:
        content = content or blank_content(["siting"])
        self.book = Book(CATALOG, content.records, today)
        self.files = dict(content.files)
        self._rows = len(content.records)

    def enter(self, kind: type[R], /, **entries: Any) -> R:
        """Add or update the row with this key. None blanks a field, and a link is given as its row's name."""
        values = {name: self._read(kind, name, entry) for name, entry in entries.items()}
        key = {field.name: values[field.name] for field in kind.key}
        same = (row for row in self.book.rows(kind) if all(row.values.get(name) == key[name] for name in key))
        record = next(same, None) if kind.key or issubclass(kind, Slot) else None
        if record is None:
            self._rows += 1
            record = kind.of(key) if issubclass(kind, Slot) else kind(f"{self._rows:04}", key)
        for name, value in values.items():
            record = record.with_value(kind.fields[name], value)
        self.book.apply(Edit(self.book, "").put(record).changes())
        return self.book.get(kind, record.id) or record

    def remove(self, kind: type[Record], *names: str) -> None:
        """Remove the rows with these names, or all of them."""
        rows = [row for name in names for row in self.book.called(kind, name)] if names else self.book.rows(kind)
        self.book.apply(Edit(self.book, "").remove(*rows).changes())

    def attach(self, name: str, content: bytes) -> Attachment:
        attachment = inspect_attachment(name, content)
        self.files[attachment.sha256] = content
        return attachment

    def content(self) -> Content:
        used = {attachment.sha256 for record in self.book for attachment in record.attachments()}
        return Content(list(self.book), {sha256: self.files[sha256] for sha256 in used})

    def _read(self, kind: type[Record], name: str, entry: Any) -> object:
        field = kind.fields[name]
        if entry is None or isinstance(entry, dict | Outline | Passage):
            return entry
        if isinstance(field, FilesField):
            return tuple(entry) if isinstance(entry, list) else (entry,)
        return field.read(str(entry), Reading(self.book))


def columns(names: str, rows: Iterable[Iterable[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(names.split(), row, strict=True)) for row in rows]
