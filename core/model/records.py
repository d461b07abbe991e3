"""Records: bundles of declared fields.

A record that a Book hands out is live: it follows edits, and notes which of its fields each result read. Any other
record is a fixed value, which is what edits, undo and files hold.
"""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import getitem
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Required, Self, cast

import pydantic
from typing_extensions import TypedDict

from core.errors import quoted
from core.files.attachments import Attachment
from core.model.fields import UNKNOWN, Field, complaint
from core.values.shorthand import Tense
from core.values.traced import Traced

if TYPE_CHECKING:
    from core.model.book import Book


_NOTHING: Mapping[str, str] = MappingProxyType({})
_id_lock = threading.Lock()
_last_id = 0
_TIMED_ID = re.compile(r"[0-9a-e][0-9a-f]{13}")
"""An id that was made from a clock, and leaves room for later ones of its length."""


def _fresh_id() -> str:
    """Ids rise with time, so a table sorted by id is in the order of entry."""
    global _last_id
    with _id_lock:
        _last_id = max(_last_id + 1, time.time_ns() // 1000)
        return f"{_last_id:014x}"


def keep_new_ids_after(records: Iterable[Record]) -> None:
    """Make new rows sort after these, which may come from a computer whose clock was ahead."""
    global _last_id
    latest = max(filter(_TIMED_ID.fullmatch, (each.id for each in records)), default="0")
    with _id_lock:
        _last_id = max(_last_id, int(latest, 16))


class Record:
    """A row that the user adds to a table. A blank field is absent from `values`."""

    __slots__ = ("book", "id", "unreadable", "values")

    table: ClassVar[str]
    title: ClassVar[str]
    fields: ClassVar[dict[str, Field[Any, Any]]] = {}
    key: ClassVar[tuple[Field[Any, Any], ...]] = ()
    """The fields that name a row. Importing a row with a known key updates it; a table with no key appends."""
    after_filing: ClassVar[bool] = False
    """These entries are made once a filing has gone out, so they do not by themselves put it out of date."""
    internal: ClassVar[bool] = False
    """Nobody types in it."""
    drawn: ClassVar[bool] = False
    """It is printed as part of a map, and not listed."""
    required: ClassVar[tuple[Field[Any, Any], ...]] = ()
    """Columns that an import must have, besides the key."""
    dated_by: ClassVar[tuple[Field[Any, Any], ...]] = ()
    """A log's dates, of which an imported row must have at least one."""
    future_dates: ClassVar[tuple[Field[Any, Any], ...]] = ()
    """Dates that are expected to lie ahead when they are typed without a year."""
    this_year_dates: ClassVar[tuple[Field[Any, Any], ...]] = ()
    """Dates that may lie behind or ahead. Any date in neither list is expected to be past."""
    tag: ClassVar[str] = ""
    """Ends each row's name, where rows of another table could have the same name."""

    def __init_subclass__(cls, table: str = "", title: str = "", inherited_first: bool = False) -> None:
        cls.table, cls.title = table, title
        own = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        inherited = {name: field for base in cls.__bases__ for name, field in getattr(base, "fields", {}).items()}
        cls.fields = inherited | own if inherited_first else own | inherited | own
        if clash := {*Record.__slots__, "table", "title", "key", "fields"} & cls.fields.keys():
            raise TypeError(f"{cls.__name__} cannot have a field named {clash.pop()}")

    def __init__(self, id: str, values: Mapping[str, Any], unreadable: Mapping[str, str] = _NOTHING) -> None:
        self.id = id
        self.book: Book | None = None
        """The book that notes which of its fields are read. A fixed record has none, nor has a row of a log."""
        self.values = values
        self.unreadable = unreadable
        """Text that was typed but is not a valid value. It is kept, and the field counts as blank."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r}, {dict(self.values)!r})"

    @classmethod
    def id_for(cls, values: Mapping[str, Any]) -> str | None:
        """The id that these values must have, where they decide it."""
        return None

    @classmethod
    def naming(cls) -> Sequence[Field[Any, Any]]:
        return cls.key or (() if issubclass(cls, Form) else tuple(cls.fields.values())[:2])

    @classmethod
    def tense_of(cls, field: Field[Any, Any]) -> Tense:
        if field in cls.future_dates:
            return Tense.FUTURE
        return Tense.EITHER if field in cls.this_year_dates else Tense.PAST

    @classmethod
    def new(cls, **values: Any) -> Self:
        return cls.of({name: cls.fields[name].valid(value) for name, value in values.items() if value is not None})

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """A new record from values that are already valid."""
        return cls(cls.id_for(values) or _fresh_id(), values)

    @classmethod
    def from_json(cls, row: object) -> Self:
        """Raises a ValueError that names the entry at fault."""
        if not isinstance(row, dict) or not isinstance(row.get("id"), str):
            raise ValueError("a row has no id")
        given = row.copy()
        id, texts = given.pop("id"), cls._texts(given.pop("unreadable")) if "unreadable" in given else _NOTHING
        validators: Iterator[Any] = map(_validators(cast(Any, cls)).__getitem__, given)
        try:
            values = dict(zip(given, map(getitem, validators, given.values()), strict=True))
        except (KeyError, TypeError, pydantic.ValidationError):
            # A list cannot be looked up, and an entry at fault must be named.
            values = {name: cls._valid(name, value) for name, value in given.items()}
        return cls(cls.id_for(values) or id, values, texts)

    @classmethod
    def _valid(cls, name: str, value: object) -> Any:
        if name not in cls.fields:
            raise ValueError(f"{quoted(name)} {UNKNOWN}")
        try:
            return cls.fields[name].valid(value)
        except pydantic.ValidationError as error:
            raise ValueError(complaint(error, name)) from error

    @classmethod
    def _texts(cls, texts: object) -> Mapping[str, str]:
        if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
            raise ValueError("“unreadable” holds more than text")
        if unknown := [name for name in texts if name not in cls.fields]:
            raise ValueError(f"{quoted(unknown[0])} {UNKNOWN}")
        return texts

    def to_json(self) -> dict[str, Any]:
        values = {name: field.as_json(self.values[name]) for name, field in self.fields.items() if name in self.values}
        return {"id": self.id, **values} | ({"unreadable": dict(self.unreadable)} if self.unreadable else {})

    def from_format_1(self) -> Self:
        """The row that means today what this one meant in format 1. A row that needs no change is itself."""
        return self

    @property
    def changed_in_format_2(self) -> bool:
        """Whether rows of its table may be read from format 1 otherwise than they are stored."""
        return type(self).from_format_1 is not Record.from_format_1

    def forget_entries(self) -> None:
        """Let go of the traced entries that its fields have left on it."""
        vars(self).clear()

    def fixed(self) -> Self:
        return type(self)(self.id, self.values, self.unreadable)

    def only(self, names: Container[str]) -> Self:
        values, texts = ({k: v for k, v in part.items() if k in names} for part in (self.values, self.unreadable))
        return type(self)(self.id, values, texts)

    def with_value(self, field: Field[Any, Any], value: object, unreadable: str = "") -> Self:
        values = {name: kept for name, kept in self.values.items() if name != field.name}
        texts = {name: text for name, text in self.unreadable.items() if name != field.name}
        if value is not None:
            values[field.name] = value
        if unreadable:
            texts[field.name] = unreadable
        return type(self)(self.id, values, texts)

    def same_as(self, other: Record) -> bool:
        # Compared as JSON because 5 and 5.0 are equal numbers but different entries.
        return self.values == other.values and self.to_json() == other.to_json()

    def name_in(self, book: Book) -> str:
        """What to call a row whose key is made of stored names, which mean nothing to the user."""
        return ""

    def reason_to_keep(self, book: Book) -> str:
        """What to warn of before this row is deleted."""
        return ""

    def attachments(self) -> Iterator[Attachment]:
        for name, value in self.values.items():
            if (field := self.fields[name]).may_hold_files:
                yield from field.attachments_in(value)


class _Validators(dict[str, Any]):
    """Those of one table's fields, by name. Each is built when a row first has that entry."""

    def __init__(self, kind: type[Record]) -> None:
        self._fields = kind.fields

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._fields[name].valid)


_validators = cache(_Validators)


class Slot(Record):
    """A row whose key is given, such as one per livestock type. `Book.slot` gives a blank one until it is filled."""

    __slots__ = ()

    @classmethod
    def id_for(cls, values: Mapping[str, Any]) -> str:
        if blank := [field.label for field in cls.key if field.name not in values]:
            raise ValueError(f"{blank[0]} is missing")
        return "|".join(str(values[field.name]) for field in cls.key) or cls.table

    @property
    def is_blank(self) -> bool:
        return not self.unreadable and all(f in self.key or f.raw(self) is None for f in self.fields.values())


class Form(Slot):
    """A record that a workbook has exactly one of."""

    __slots__ = ()


def row_type(kind: type[Record]) -> Any:
    """The pydantic type of one of this table's rows in JSON."""
    members = {"id": Required[str], "unreadable": dict[str, str]}
    members |= {name: field.annotation for name, field in kind.fields.items()}
    row = TypedDict(kind.__name__, members, total=False)  # type: ignore[misc]
    return pydantic.with_config(extra="forbid", title=kind.title)(row)


def inputs(record: Record, *, omit: Iterable[Field[Any, Any]] = ()) -> list[Traced[Any]]:
    """A record's fields in their declared order."""
    left_out = {*omit, *record.key}
    return [field.of(record) for field in record.fields.values() if field not in left_out]
