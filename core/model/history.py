"""The history of edits: what changed, when, and from what to what."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

import pydantic

from core.model.book import Book, Change
from core.model.fields import Field
from core.model.passage_changes import changed_prose
from core.model.records import Record, Slot
from core.model.writing import PassageField

WHAT_ERASING_REMOVES = (
    "Every earlier value, deleted row, cleared note and removed attachment leaves the workbook's file, "
    "and Undo cannot bring them back. Your entries, attachments and kept filings stay as they are."
)
WHAT_ERASING_KEEPS = (
    "A backup is made first, and the backups on this computer will still hold all of it. "
    "Earlier copies, and a sync service's old versions, may hold it too."
)


class Revision(pydantic.BaseModel, frozen=True, extra="forbid", defer_build=True):
    """One record's part in an edit. A row that stayed lists only the fields that changed."""

    table: str
    id: str
    old: dict[str, Any] | None
    new: dict[str, Any] | None

    @classmethod
    def of(cls, change: Change) -> Revision:
        old, new = (record.to_json() if record else None for record in change)
        if old and new:
            same = {name for name in old if old[name] == new.get(name)}
            old, new = ({name: value for name, value in row.items() if name not in same} for row in (old, new))
        return cls(table=change.record.table, id=change.record.id, old=old, new=new)


class HistoryEntry(pydantic.BaseModel, frozen=True, extra="forbid", defer_build=True):
    at: datetime
    description: str
    changes: list[Revision]

    @classmethod
    def now(cls, description: str, changes: Iterable[Change]) -> HistoryEntry:
        at = datetime.now().astimezone().replace(microsecond=0)
        return cls(at=at, description=description, changes=[Revision.of(change) for change in changes])


class Difference(NamedTuple):
    where: str
    what: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.where}, {self.what}: {self.old or 'blank'} → {self.new or 'blank'}"


def differences(change: Change, before: Book, after: Book) -> Iterator[Difference]:
    """A change in the form's own words, one field at a time."""
    record = change.record
    name = (after if change.new else before).name(record)
    where = record.title if name == record.title else f"{record.title} · {name}"
    for field in record.fields.values():
        if isinstance(record, Slot) and field in record.key:
            continue
        old, new = (side.values.get(field.name) if side else None for side in change)
        difference = Difference(where, field.label, *changed_texts(change, field, before, after))
        if old != new or (old is None and difference.old != difference.new):
            yield difference


def entry_differences(book: Book, entry: HistoryEntry) -> Iterator[Difference]:
    for revision in entry.changes:
        kind = book.catalog.tables[revision.table]
        current = book.get(kind, revision.id)
        naming = {field.name for field in kind.key}
        base = {name: value for name, value in current.to_json().items() if name in naming} if current else {}
        if issubclass(kind, Slot):
            base |= {field.name: part for field, part in zip(kind.key, revision.id.split("|"), strict=False)}
        old, new = (
            None if row is None else kind.from_json({"id": revision.id} | base | row)
            for row in (revision.old, revision.new)
        )
        yield from differences(Change(old, new), book, book)


def changed_texts(change: Change, field: Field[Any, Any], before: Book, after: Book) -> tuple[str, str]:
    """An entry as it was and as it is. Of prose, only what differs is given."""
    old, new = change
    if isinstance(field, PassageField) and old and new and field.name not in {*old.unreadable, *new.unreadable}:
        # One book for both sides has only today's figures, so live values are then given by their labels.
        then, now = (None, None) if before is after else (before, after)
        return changed_prose(field.within(then, old), field.within(now, new))
    return _text(before, old, field), _text(after, new, field)


def _text(book: Book, record: Record | None, field: Field[Any, Any]) -> str:
    return (record.unreadable.get(field.name) or book.text(field.typed(record))) if record else ""
