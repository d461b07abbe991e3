"""A set of changes, gathered so that it is saved and undone as one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import date
from typing import Any, TypeVar, cast

from core.errors import InputError, quoted
from core.files.attachments import digest
from core.limits import TEXT_CHARACTERS
from core.model.book import Book, Change
from core.model.conflicts import Settlement
from core.model.explanations import Explanation
from core.model.fields import Field, LinkField, Reading
from core.model.records import Record, Slot
from core.values.shorthand import Shorthand
from core.values.traced import Place, PlaceKey

R = TypeVar("R", bound=Record)


class TidiedPlace(Place, kw_only=True):
    """A cell of a table whose row stands for several records."""

    tidy: Callable[[Edit], None]
    """Adds to an edit whatever keeps those records in step."""


class Edit:
    def __init__(self, book: Book, description: str) -> None:
        self.book = book
        self.description = description
        self.files: dict[str, bytes] = {}
        self.typing: PlaceKey | None = None
        """Consecutive edits that type into one field are undone together."""
        self.outside: Callable[[bool], None] | None = None
        """A change that goes with this one but is not in the workbook. It is told whether to be made or taken back."""
        self.before_entry: dict[tuple[type[Record], str], Record] = {}
        """Each row in which a field was set, as it stood until then."""
        self._pending: dict[tuple[type[Record], str], Record | None] = {}

    @classmethod
    def typed(
        cls, book: Book, place: Place, text: str, today: date | None = None, before: Iterable[Record] = ()
    ) -> Edit:
        """Enter the text in the row as it was `before` the first key, so that half-typed text leaves no trace."""
        assert place.field
        edit = cls(book, f"Change {book.describe(place)}").put(*before).enter(place.record, place.field, text, today)
        edit.typing = place.key
        return edit.tidy(place)

    def tidy(self, *places: Place) -> Edit:
        """Make the changes that follow from entries at these places."""
        for place in places:
            if isinstance(place, TidiedPlace):
                place.tidy(self)
        return self

    def put(self, *records: Record) -> Edit:
        for record in records:
            self._pending[type(record), record.id] = record
        return self

    def set(self, record: Record, field: Field[Any, Any], value: object, unreadable: str = "") -> Edit:
        if isinstance(record, Slot) and field in record.key and value != record.values.get(field.name):
            # Its id is made of its key, and the file would no longer open.
            raise InputError(f"“{field.label}” says which row this is, so it cannot be changed.")
        self.before_entry.setdefault((type(record), record.id), latest := self.latest(record))
        changed = latest.with_value(field, value, unreadable)
        self._pending[type(record), record.id] = None if isinstance(changed, Slot) and changed.is_blank else changed
        return self

    def enter(self, record: Record, field: Field[Any, Any], text: str, today: date | None = None) -> Edit:
        """Set a field from text. Text that is no valid value is kept as typed, and the field counts as blank.

        `today` is given for text that is being typed, and lets it be shorthand.
        """
        if len(text) > TEXT_CHARACTERS:
            raise InputError(f"{quoted(text)} is longer than the limit of {TEXT_CHARACTERS:,} characters.")
        shorthand = Shorthand(today, record.tense_of(field)) if today else None
        try:
            return self.set(record, field, field.read(text, Reading(self.book, shorthand=shorthand)))
        except InputError:
            return self.set(record, field, None, unreadable=text)

    def remove(self, *records: Record) -> Edit:
        """Remove rows, the rows keyed on them and the notes on their findings. Other links to them become blank."""
        for record in records:
            self._pending[type(record), record.id] = None
            for kind, link in self.book.catalog.links_to(type(record)):
                self._unlink(kind, link, record)
            settlements = self.book.where(Settlement, Settlement.row, record.id)
            self.remove(*(each for each in settlements if each.table_of_row == record.table))
            # A slot may share its id with an owner that stays, and has findings even while it is blank.
            if not isinstance(record, Slot):
                self._remove_notes_on(record)
        return self

    def make(self, changes: Iterable[Change]) -> Edit:
        """Changes that already agree with one another, so that nothing else has to follow from them."""
        for change in changes:
            self._pending[type(change.record), change.record.id] = change.new
        return self

    def ids(self) -> frozenset[str]:
        return frozenset(id for _, id in self._pending)

    def keep_file(self, content: bytes) -> Edit:
        self.files[digest(content)] = content
        return self

    def changes(self) -> list[Change]:
        pairs = ((self.book.get(kind, id), new) for (kind, id), new in self._pending.items())
        changes = (Change(old and old.fixed(), new and new.fixed()) for old, new in pairs)
        return [change for change in changes if alters(change)]

    def _unlink(self, kind: type[Record], link: LinkField[Any], target: Record) -> None:
        for row in self.book.where(kind, link, target.id):
            if self._pending.get((kind, row.id), row) is None:
                continue
            if link.owner or link in kind.key:
                self.remove(row)
                self._remove_notes_on(row)
            else:
                self.set(row, link, None)

    def _remove_notes_on(self, record: Record) -> None:
        self.remove(*self.book.where(Explanation, Explanation.subject, record.id))

    def latest(self, record: R) -> R:
        """The row as this edit has it so far."""
        kind = type(record)
        if (kind, record.id) in self._pending:
            latest = self._pending[kind, record.id]
        else:
            latest = self.book.get(kind, record.id)
        if latest is None and isinstance(record, Slot):
            return kind(record.id, {field.name: record.values[field.name] for field in kind.key})
        return cast(R, latest or record)


def warning_before_removing(book: Book, records: Iterable[Record]) -> str:
    reasons = [reason for record in records if (reason := record.reason_to_keep(book))]
    return f"{reasons[0]} This deletes or alters records that are not that old." if reasons else ""


def alters(change: Change) -> bool:
    old, new = change
    return not old.same_as(new) if old and new else old is not new


def why_unreadable(book: Book, place: Place) -> str:
    """The reason that the text kept at this place is no value; empty if there is no such text."""
    if place.field is None or (text := place.record.unreadable.get(place.field.name)) is None:
        return ""
    try:
        place.field.read(text, Reading(book))
    except InputError as error:
        return str(error)
    return f"{quoted(text)} was not valid when it was typed. Enter it again."
