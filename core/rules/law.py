"""Rule tables: the legal values in resources/rules, with the user's checks and changes laid over them."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, cached_property
from importlib import resources
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar, cast, overload

import pydantic
import tomli

from core.limits import NUMBER_DIGITS
from core.model.book import Book
from core.model.fields import ChoiceField, DateField, PlainField, TextField, no_long_zero
from core.model.hooks import Hook
from core.model.records import Slot
from core.values.choices import Option
from core.values.dates import show_date
from core.values.days import Day
from core.values.logic import Fact
from core.values.quantities import Quantity
from core.values.traced import Source, Traced, recalled

Basis: TypeAlias = Literal["rule", "restated", "unverified"]
Value: TypeAlias = Decimal | date
Cell: TypeAlias = tuple[str, str]
"""A row and a column."""
V = TypeVar("V")
T = TypeVar("T", bound=Traced[Any])
L = TypeVar("L", bound="Law")

BASIS_WORDS = {
    "rule": "Read in the rule",
    "restated": "Read in a restatement",
    "unverified": "Model-recalled, not checked",
}
SOLE = "value"
"""The row and column key of a table that is a single value."""
WORDING: Cell = ("", "")
"""Stands for all that a table says besides its values: its words, its rows, and which cells are empty."""


class Column(pydantic.BaseModel, frozen=True, extra="forbid"):
    label: str = "Value"
    unit: str = ""


class Row(pydantic.BaseModel, frozen=True, extra="allow"):
    """A label, and a value under each column's key. The published table may leave some cells empty."""

    label: str = ""
    note: str = ""
    unit: str = ""
    group: str = ""
    basis: Basis | None = None

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset(self.group.split())


class RuleTable(pydantic.BaseModel, frozen=True, extra="forbid"):
    id: str
    title: str
    citation: Annotated[str, pydantic.Field(min_length=1)]
    edition: str
    source: str
    basis: Basis
    note: str = ""
    columns: dict[str, Column] = {}
    rows: dict[str, Row] = {}

    def shipped(self, row: str, column: str) -> Value | None:
        value = (self.rows[row].model_extra or {}).get(column) if row else None
        return Decimal(value) if isinstance(value, int) else value

    def unit(self, row: str, column: str) -> str:
        return (self.rows[row].unit or self.columns[column].unit) if row else ""

    def cell_label(self, row: str, column: str) -> str:
        words = [self.rows[row].label, self.columns[column].label if len(self.columns) > 1 else ""] if row else []
        return ", ".join(filter(None, words)) or self.title

    @property
    def cells(self) -> list[Cell]:
        return [(row, column) for row in self.rows for column in self.columns]

    @property
    def wording(self) -> Cell:
        """What is ticked to vouch for the wording. A table that is a single value has no other wording."""
        return (SOLE, SOLE) if SOLE in self.rows else WORDING

    def basis_of(self, row: str) -> Basis:
        return (self.rows[row].basis if row else None) or self.basis

    def tagged(self, row: str, tag: str) -> bool:
        return tag in self.rows[row].tags

    def rows_tagged(self, tag: str) -> list[str]:
        return [row for row in self.rows if self.tagged(row, tag)]

    def options(self) -> type[Option]:
        """The rows as the choices of a field."""
        members = {key: (key, row.label) for key, row in self.rows.items()}
        make: Any = Option
        return cast(type[Option], make(self.id.title().replace(".", "").replace("_", "").replace("-", ""), members))


@cache
def load(file: str) -> dict[str, RuleTable]:
    text = (resources.files("resources") / "rules" / f"{file}.toml").read_text(encoding="utf-8")
    # The standard library's copy of tomli is not compiled, and takes three times as long at every start.
    data = tomli.loads(text, parse_float=Decimal)
    shared = {key: data.pop(key) for key in ("edition", "source")}
    tables = {}
    for name, entry in data.items():
        if SOLE in entry:
            entry["rows"] = {SOLE: {SOLE: entry.pop(SOLE)}}
            entry["columns"] = {SOLE: {"unit": entry.pop("unit", "")}}
        tables[name] = RuleTable.model_validate({"id": f"{file}.{name}", **shared, **entry})
    return tables


class Scope(Option):
    CHECKED = "checked", "Checked against the published rule"
    LOCAL = "local", "Local ordinance"


_Number = Annotated[
    Decimal, pydantic.Field(ge=0, le=10**9, max_digits=NUMBER_DIGITS), pydantic.AfterValidator(no_long_zero)
]


class _CellsField(PlainField[dict[str, Value]]):
    def format(self, value: dict[str, Value]) -> str:
        return ", ".join(map(show_value, value.values()))


class _ValueField(PlainField[Value]):
    def format(self, value: Value) -> str:
        return show_value(value)


class Check(Slot, table="figure-checks", title="Checked figures"):
    """One cell, or a table's wording, as somebody found it in the published rule."""

    rule_table = TextField("Rule table")
    cell = TextField("Cell")
    value = _ValueField("Value", _Number | date)
    by = TextField("Name")
    on = DateField("Date")
    note = TextField("Source or note")
    key = (rule_table, cell)


class Review(Slot, table="rule-reviews", title="Rule table confirmations"):
    """The cells of one table that a local ordinance changes. In format 1, it is also the check of a whole table."""

    rule_table = TextField("Rule table")
    scope = ChoiceField("Kind", Scope)
    by = TextField("Name")
    on = DateField("Date")
    note = TextField("Source or note")
    cells = _CellsField("Values", dict[str, _Number | date])
    key = (rule_table, scope)

    def as_checks(self) -> list[Check]:
        """The check of a whole table as one of its wording and of each cell."""
        if self.scope.value is not Scope.CHECKED:
            return []
        signed = {each.name: each.of(self).value for each in (Review.rule_table, Review.by, Review.on, Review.note)}
        values = {cell_key(*WORDING): None, **(self.cells.value or {})}
        return [Check.new(cell=cell, value=value, **signed) for cell, value in values.items() if cell.strip()]


def cell_key(row: str, column: str) -> str:
    return f"{row}.{column}" if row else "wording"


def show_value(value: Value | None) -> str:
    if value is None:
        return ""
    return show_date(value) if isinstance(value, date) else f"{value:,f}"


def _is_signed(record: Review | Check) -> bool:
    return bool(record.by.value and record.on.value)


class Table:
    """A rule table as one workbook sees it."""

    def __init__(self, shipped: RuleTable, reviews: Sequence[Review], checks: Iterable[Check]) -> None:
        self.shipped = shipped
        self._numbers: dict[Cell, Quantity] = {}
        self.local = next((each for each in reviews if each.scope.value is Scope.LOCAL and _is_signed(each)), None)
        local = (self.local.cells.value or {}) if self.local else {}
        self._local_values = {
            cell: local[cell_key(*cell)]
            for cell in shipped.cells
            if local and self._fits(cell, local.get(cell_key(*cell)))
        }
        every_check = (*(check for review in reviews for check in review.as_checks()), *checks)
        by_key = {check.cell.value: check for check in every_check if _is_signed(check)}
        self.checks = {
            cell: check
            for cell in (shipped.wording, *shipped.cells)
            if by_key
            and (check := by_key.get(cell_key(*cell)))
            and (cell == WORDING or self._fits(cell, check.value.value))
        }

    def _fits(self, cell: Cell, value: Value | None) -> bool:
        return isinstance(value, date if isinstance(self.shipped.shipped(*cell), date) else Decimal)

    def voucher(self, row: str, column: str) -> Review | Check | None:
        """The record that vouches for this cell, a local ordinance's first."""
        return self.local if (row, column) in self._local_values else self.checks.get((row, column))

    def published(self, row: str, column: str) -> Value | None:
        """The State's value: as checked, or else as shipped."""
        check = self.checks.get((row, column)) if row else None
        return check.value.value if check else self.shipped.shipped(row, column)

    def value(self, row: str, column: str) -> Value | None:
        local = self._local_values.get((row, column))
        return self.published(row, column) if local is None else local

    @property
    def changed(self) -> list[Cell]:
        return [cell for cell in self.shipped.cells if self.value(*cell) != self.shipped.shipped(*cell)]

    @property
    def checkable(self) -> list[Cell]:
        """All that can be ticked: the wording, and each cell that is not empty."""
        filled = (cell for cell in self.shipped.cells if self.value(*cell) is not None)
        return list(dict.fromkeys([self.shipped.wording, *filled]))

    @property
    def awaits_check(self) -> bool:
        return any(self.source(*cell).unverified for cell in self.checkable)

    def source(self, row: str, column: str) -> Source:
        shipped = self.shipped
        is_recalled, voucher = shipped.basis_of(row) == "unverified", self.voucher(row, column)
        return Source(
            shipped.id,
            shipped.title,
            shipped.citation,
            unverified=is_recalled and voucher is None,
            cell=cell_key(row, column) if row else "",
            checked=is_recalled and isinstance(voucher, Check),
        )

    def _number(self, row: str, column: str) -> Quantity:
        if row not in self.shipped.rows or column not in self.shipped.columns:
            raise KeyError((row, column))
        value, shipped = cast(Decimal | None, self.value(row, column)), self.shipped
        source = self.source(*WORDING) if value is None else self.source(row, column)
        return Quantity(value, shipped.cell_label(row, column), (), source, shipped.unit(row, column))

    def number(self, row: str, column: str = SOLE) -> Quantity:
        if (number := self._numbers.get((row, column))) is None:
            number = self._numbers[row, column] = self._number(row, column)
        return number

    def __getitem__(self, cell: str) -> Quantity:
        """A cell by its key, `row` or `row.column`, as a rule's requirement names it."""
        row, _, column = (cell, "", SOLE) if cell in self.shipped.rows else cell.rpartition(".")
        return self.number(row, column)

    def chosen(self, row: Traced[Any], column: str = SOLE) -> Quantity:
        """The number in the row that an entry chooses; blank while the entry is."""
        return Quantity(None, parts=(row,)) if row.value is None else self.number(row.value, column)

    @cached_property
    def stands(self) -> Fact:
        """Always true. A rule that rests on the table's wording carries its basis through this."""
        return Fact(True, self.shipped.title, origin=self.source(*self.shipped.wording))


class Entry(Generic[V]):
    """Binds an attribute of a Law to the table of the same name in its file."""

    def __set_name__(self, owner: type[Law], name: str) -> None:
        self.law, self.name = owner, name

    @property
    def shipped(self) -> RuleTable:
        return load(self.law.file)[self.name]

    def stands(self, book: Book) -> Fact:
        return self.law.of(book).tables[self.name].stands

    @overload
    def __get__(self, law: Law, owner: type) -> V: ...
    @overload
    def __get__(self, law: object, owner: type) -> Self: ...
    def __get__(self, law: Any, owner: type) -> Self | V:
        """On the class it is the declaration. A workbook's Law has the value under the same name."""
        return self

    def read(self, table: Table) -> V:
        raise NotImplementedError


class LawNumber(Entry[Quantity]):
    def read(self, table: Table) -> Quantity:
        return table.number(SOLE)


class LawDate(Entry[Day]):
    def read(self, table: Table) -> Day:
        return Day(cast(date, table.value(SOLE, SOLE)), table.shipped.title, (), table.source(SOLE, SOLE))


class LawTable(Entry[Table]):
    def read(self, table: Table) -> Table:
        return table


class Provision(Entry[Fact]):
    """A requirement with no number, listed so that its basis is tracked and can be checked."""

    def read(self, table: Table) -> Fact:
        return table.stands


class Law:
    """One file of rule tables. A subclass declares an entry for each."""

    file: ClassVar[str]

    def __init_subclass__(cls, file: str) -> None:
        cls.file = file

    def __init__(self, book: Book) -> None:
        self.tables = {
            name: Table(
                shipped,
                book.where(Review, Review.rule_table, shipped.id),
                book.where(Check, Check.rule_table, shipped.id),
            )
            for name, shipped in load(self.file).items()
        }
        for name, entry in inspect.getmembers_static(type(self), lambda each: isinstance(each, Entry)):
            setattr(self, name, entry.read(self.tables[name]))

    @classmethod
    def of(cls: type[L], book: Book) -> L:
        return book.memo.recall(cls, cls, book)


LAWS = Hook[type[Law]]()
"""The rule tables of every program."""


def consulted(book: Book, value: T) -> T:
    """The same value, for one that decides a branch without entering the trace.

    Every finding that reads the running computation then rests on the model-recalled cells behind it.
    """
    for source in recalled([value]):
        book.memo.note(source)
    return value


def rule_tables(book: Book) -> dict[str, Table]:
    return {table.shipped.id: table for law in book.contributed(LAWS) for table in law.of(book).tables.values()}
