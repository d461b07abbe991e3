"""A workbook's records in memory, as rules and pages read them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import date
from enum import Enum, auto
from functools import wraps
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from core.model.fields import DateField, Field, Link, PlainField, TextField
from core.model.hooks import Hook
from core.model.memo import Memo, Watcher
from core.model.records import Form, Record, Slot
from core.model.schema import Schema
from core.values.days import Day
from core.values.logic import Fact, holds
from core.values.traced import Place, Traced

T = TypeVar("T")
R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Slot)
F = TypeVar("F", bound=Form)
Arguments = TypeVarTuple("Arguments")
_BY_ID = attrgetter("id")
_ANY_VALUE = object()


class Settings(Form, table="workbook", title="Workbook"):
    identity = TextField("Workbook id")
    programs = PlainField[tuple[str, ...]]("Programs", tuple[str, ...])
    jobs = PlainField[tuple[str, ...]]("Jobs", tuple[str, ...])
    """A program of which no job is named is shown whole."""
    as_of = DateField("Check as of", help="Leave it empty to use today's date.")
    this_year_dates = (as_of,)


class Extent(Enum):
    """How much of a workbook a book holds. It is never stored, so no file can claim to be less than it is."""

    WHOLE = auto()
    EXCERPT = auto()
    """Cut down to one year or batch for a report, with totals that stand in for the other rows."""
    FILING = auto()
    """The values that a PDF prints."""


class Change(NamedTuple):
    """A record added (no old), removed (no new) or replaced."""

    old: Record | None
    new: Record | None

    @property
    def record(self) -> Record:
        return cast(Record, self.new or self.old)

    def reversed(self) -> Change:
        return Change(self.new, self.old)


def derived(function: Callable[[Book, *Arguments], T]) -> Callable[[Book, *Arguments], T]:
    """Compute once for these arguments, and again only after an edit to something that the function read."""

    @wraps(function)
    def remembered(book: Book, /, *arguments: *Arguments) -> T:
        return book.memo.recall((function, arguments), compute, book, arguments)

    def compute(book: Book, arguments: tuple[*Arguments]) -> T:
        for argument in arguments:
            if isinstance(argument, Record):
                book.memo.read((argument.table, argument.id))
        return function(book, *arguments)

    return remembered


class Book:
    def __init__(
        self,
        catalog: Schema,
        records: Iterable[Record],
        today: date,
        as_of: date | None = None,
        extent: Extent = Extent.WHOLE,
    ) -> None:
        self.catalog, self.extent = catalog, extent
        self.memo = Memo()
        self._uncut: Book | None = None
        self._today, self._as_of = today, as_of
        self._tables: defaultdict[str, dict[str, Record]] = defaultdict(dict)
        self._absent: dict[tuple[str, str], Record] = {}
        """Blank slots and deleted rows, which keep their identity in case they are filled or restored."""
        self._groups: defaultdict[str, dict[str, defaultdict[Hashable, dict[str, Record]]]] = defaultdict(dict)
        self._narrow: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        """For each table, the fields by which `where` has been asked for only one other, and that other."""
        self._unreadable: dict[Record, None] = {}
        for record in records:
            live = self._tables[record.table][record.id] = self._live_copy(record)
            if live.unreadable:
                self._unreadable[live] = None

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records())

    def records(self) -> list[Record]:
        """Every record as a fixed value. Nothing remembered is touched, so another thread may ask."""
        tables = (list(self._tables.get(table, {}).values()) for table in self.catalog.tables)
        return [record.fixed() for table in tables for record in sorted(table, key=_BY_ID)]

    def draft(
        self, as_of: date | None = None, records: Iterable[Record] | None = None, extent: Extent | None = None
    ) -> Book:
        """A separate book, in which to try edits."""
        kept = self.records() if records is None else records
        return Book(self.catalog, kept, self._today, as_of or self._as_of, extent or self.extent)

    def copy(
        self, as_of: date | None = None, records: Iterable[Record] | None = None, extent: Extent | None = None
    ) -> Book:
        """A separate book to read, for another thread or another date."""
        return self.draft(as_of, records, extent).frozen()

    def frozen(self) -> Book:
        """This book, which from now on refuses edits and so is spared noting what each result read."""
        self.memo.is_frozen = True
        return self

    def forget_results(self) -> None:
        """Free all that was worked out. The book and its rows refer to each other, so it would otherwise stay."""
        self.memo.clear()
        for record in chain(self._absent.values(), *(table.values() for table in self._tables.values())):
            record.forget_entries()

    def watched(self) -> set[Hashable]:
        """Freeze the book and start afresh. The set that is given gathers every source that is read from now on."""
        self.forget_results()
        self.memo = watcher = Watcher()
        return watcher.sources

    def excerpt(self, records: Iterable[Record]) -> Book:
        """The book as a report on one year or batch sees it."""
        cut = self.copy(records=records, extent=Extent.EXCERPT if self.extent is Extent.WHOLE else None)
        cut._uncut = self._with_settings_of(cut) if self.extent is Extent.WHOLE else None
        return cut

    @property
    def uncut(self) -> Book:
        """For an excerpt, the whole workbook with the excerpt's own settings, such as its year. Otherwise itself."""
        return self._uncut or self

    def _with_settings_of(self, excerpt: Book) -> Book:
        records = {(each.table, each.id): each for each in self}
        for form in (each for each in excerpt if isinstance(each, Form)):
            whole = records.get((form.table, form.id), form)
            records[form.table, form.id] = type(form)(form.id, {**whole.values, **form.values}, whole.unreadable)
        return self.copy(records=records.values())

    def contributed(self, hook: Hook[T]) -> Sequence[T]:
        """What the catalog has for this hook."""
        return self.catalog.contributions.get(hook, ())

    def follows_fields(self, record: Record) -> bool:
        """A log is too long to follow field by field: a change to a row touches whatever read its group."""
        return bool(record.key) or isinstance(record, Slot)

    @property
    def as_of(self) -> Day:
        """The date that rules treat as today."""
        return self.memo.recall(("as of",), self._day_of_check)

    def _day_of_check(self) -> Day:
        self.memo.read(("today",))
        return Day(self._as_of or self.form(Settings).as_of.value or self._today, "Date of this check")

    def set_today(self, today: date) -> None:
        self._today = today
        self.memo.forget([("today",)])

    def get(self, kind: type[R], id: str) -> R | None:
        self.memo.read((kind.table, id))
        return cast("R | None", self._tables[kind.table].get(id))

    def rows(self, kind: type[R]) -> Sequence[R]:
        def in_order() -> list[Record]:
            self.memo.read((kind.table,))
            return sorted(self._tables[kind.table].values(), key=_BY_ID)

        return cast("list[R]", self.memo.recall(kind, in_order))

    def where(
        self, kind: type[R], field: Field[Any, Any], value: Hashable, only: Field[Any, Any] | None = None
    ) -> Sequence[R]:
        """The rows with this value. What reads them is left alone by edits to the table's other rows.

        A reader of `only` one more of their entries is also left alone by edits to the rest.
        """
        if only:
            self._narrow[kind.table].add((field.name, only.name))
        self.memo.read((kind.table, field.name, value, only.name) if only else (kind.table, field.name, value))
        rows = self._grouped(kind, field).get(value)
        return cast("list[R]", sorted(rows.values(), key=_BY_ID)) if rows else []

    def days(self, kind: type[Record], field: DateField) -> list[date | None]:
        """The dates that rows have, in order, and then None. Only a date that comes or goes touches what read them."""
        self.memo.read((kind.table, field.name, _ANY_VALUE))
        used: list[Any] = [day for day, rows in self._grouped(kind, field).items() if day and rows]
        return [*sorted(used), None]

    def _grouped(self, kind: type[Record], field: Field[Any, Any]) -> dict[Hashable, dict[str, Record]]:
        groups = self._groups[kind.table].get(field.name)
        if groups is None:
            groups = self._groups[kind.table][field.name] = defaultdict(dict)
            for record in self._tables[kind.table].values():
                groups[record.values.get(field.name)][record.id] = record
        return groups

    def slot(self, kind: type[S], *key: Record | str) -> S:
        """The row with this key, or a blank one that an edit can fill."""
        parts = [part.id if isinstance(part, Record) else part for part in key] if key else []
        id = "|".join(parts) or kind.table
        found = self._tables[kind.table].get(id) or self._absent.get((kind.table, id))
        if found is None:
            blank = kind(id, {field.name: part for field, part in zip(kind.key, parts, strict=True)})
            found = self._absent[kind.table, id] = self._live_copy(blank)
        return cast(S, found)

    def with_unreadable_text(self) -> Sequence[Record]:
        self.memo.read(("unreadable",))
        return list(self._unreadable)

    def form(self, kind: type[F]) -> F:
        return self.slot(kind)

    def follow(self, link: Link[R]) -> R | None:
        place: Any = link.origin
        return None if link.value is None else self.get(place.field.to, link.value)

    def with_linked(self, record: Record) -> list[Record]:
        """The row, and those that it links to."""
        linked = (self.follow(link.of(record)) for link in self.catalog.links_from.get(record.table, ()))
        return [record, *filter(None, linked)]

    def called(self, kind: type[R], name: str) -> Sequence[R]:
        """The rows of this name, whatever its case and spacing."""
        return cast("Sequence[R]", _by_name(self, kind).get(folded(name), ()))

    def name(self, record: Record) -> str:
        is_own = self._tables[record.table].get(record.id) is record
        return _name_of_own_row(self, record) if is_own else _name_of(self, record)

    def text(self, value: Traced[Any]) -> str:
        """Any value as it is shown, with a link as the name of its row."""
        if isinstance(value, Link):
            return self.name(target) if (target := self.follow(value)) else ""
        return value.text

    def describe(self, place: Place) -> str:
        if place.field is None:
            given = (self.text(place.record.fields[name].of(place.record)) for name in place.record.values)
            owner = " · ".join(filter(None, given))
            return f"a row in {place.record.title}" + (f" for {owner}" if owner else "")
        if isinstance(place.record, Form):
            return place.field.label
        return f"{place.field.label} ({self.name(place.record)})"

    def apply(self, changes: Iterable[Change]) -> None:
        """Change the records in memory. `Workbook.apply` is the path that also saves and can undo."""
        self.memo.forget(source for change in changes for source in self._make(change))

    def _live_copy(self, record: Record) -> Record:
        live = record.fixed()
        live.book = self._follower_of(record)
        return live

    def _follower_of(self, record: Record) -> Book | None:
        return self if record.unreadable or self.follows_fields(record) else None

    def _make(self, change: Change) -> Iterator[Hashable]:
        """Make one change, giving each source that it touches."""
        record, new = change.record, change.new
        table, id, rows = record.table, record.id, self._tables[record.table]
        was_present = id in rows
        live = rows.pop(id, None) or self._absent.pop((table, id), None) or self._live_copy(record)
        old = live.fixed()
        live.forget_entries()
        if new:
            live.values, live.unreadable, rows[id] = new.values, new.unreadable, live
        else:
            live.values, live.unreadable = {k: v for k, v in old.values.items() if old.fields[k] in old.key}, {}
            self._absent[table, id] = live
        live.book = self._follower_of(live)
        whole = was_present != bool(new) or not self.follows_fields(live)
        if whole:
            yield from [(table,), (table, id)]
        for name in {*old.values, *live.values} if live.book else ():
            if old.values.get(name) is not live.values.get(name):
                yield live, name
        for name, groups in self._groups[table].items():
            before, after = old.values.get(name), live.values.get(name)
            if whole or before != after:
                in_use = bool(groups[before]), bool(groups[after])
                groups[before].pop(id, None)
                if new:
                    groups[after][id] = live
                yield from [(table, name, before), (table, name, after)]
                if in_use != (bool(groups[before]), bool(groups[after])):
                    yield table, name, _ANY_VALUE
        for name, only in self._narrow[table]:
            if was_present != bool(new) or any(old.values.get(each) != live.values.get(each) for each in (name, only)):
                yield from ((table, name, each.values.get(name), only) for each in (old, live))
        if old.unreadable or live.unreadable:
            self._unreadable.pop(live, None)
            self._unreadable |= {live: None} if live.unreadable else {}
            yield from [("unreadable",), *((live, name) for name in {*old.unreadable, *live.unreadable})]


def has_rows(kind: type[Record], rows: Sequence[object], **key: object) -> Fact:
    """True once there is a row; until then the table itself is the missing input, for any key given."""
    return Fact(True) if rows else Fact(None, kind.title, origin=Place(kind("", key)))


def folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _name_of(book: Book, record: Record) -> str:
    if own := record.name_in(book):
        return own
    names = [text for field in record.naming() if (text := book.text(field.of(record)))]
    return " · ".join([*names, record.tag] if names and record.tag else names) or (
        record.title if isinstance(record, Form) else "Unnamed row"
    )


_name_of_own_row = derived(_name_of)


@derived
def _by_name(book: Book, kind: type[Record]) -> dict[str, list[Record]]:
    rows = defaultdict(list)
    for record in book.rows(kind):
        rows[folded(book.name(record))].append(record)
    return rows


def left_blank(book: Book, kind: type[Record], field: Field[Any, Any]) -> list[Traced[Any]]:
    """This entry, in each row that lacks it."""
    return [field.of(row) for row in book.where(kind, field, None)]


def has_happened(book: Book, day: Day, not_before: Day | None = None) -> Fact:
    """For the date of something done: it is not in the future, nor before the step that it follows."""
    today = book.as_of
    past = holds((~day.after(today)).value, day, today, otherwise=lambda: f"{day.label}: {day.text} is in the future.")
    return past if not_before is None else past & ~day.before(not_before)
