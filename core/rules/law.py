"""Rule tables: the legal values in resources/rules, with the user's confirmations and changes laid over them."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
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
from core.values.traced import Source, Traced

Basis: TypeAlias = Literal["rule", "restated", "unverified"]
Value: TypeAlias = Decimal | date
V = TypeVar("V")
L = TypeVar("L", bound="Law")

BASIS_WORDS = {
    "rule": "Read in the rule",
    "restated": "Read in a restatement",
    "unverified": "Model-recalled, not checked",
}
SOLE = "value"
"""The row and column key of a table that is a single value."""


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
        value = (self.rows[row].model_extra or {}).get(column)
        return Decimal(value) if isinstance(value, int) else value

    def unit(self, row: str, column: str) -> str:
        return self.rows[row].unit or self.columns[column].unit

    def cell_label(self, row: str, column: str) -> str:
        words = [self.rows[row].label, self.columns[column].label if len(self.columns) > 1 else ""]
        return ", ".join(filter(None, words)) or self.title

    @property
    def cells(self) -> list[tuple[str, str]]:
        return [(row, column) for row in self.rows for column in self.columns]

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


class Review(Slot, table="rule-reviews", title="Rule table confirmations"):
    """A check holds every cell as it was confirmed; a local ordinance holds only the cells that it changes."""

    rule_table = TextField("Rule table")
    scope = ChoiceField("Kind", Scope)
    by = TextField("Name")
    on = DateField("Date")
    note = TextField("Source or note")
    cells = _CellsField("Values", dict[str, _Number | date])
    key = (rule_table, scope)


def cell_key(row: str, column: str) -> str:
    return f"{row}.{column}"


def show_value(value: Value | None) -> str:
    if value is None:
        return ""
    return show_date(value) if isinstance(value, date) else f"{value:,f}"


class Table:
    """A rule table as one workbook sees it."""

    def __init__(self, shipped: RuleTable, reviews: Iterable[Review]) -> None:
        self.shipped = shipped
        signed = {review.scope.value: review for review in reviews if review.by.value and review.on.value}
        self.checked, self.local = signed.get(Scope.CHECKED), signed.get(Scope.LOCAL)
        self._reviewed = [(review, review.cells.value or {}) for review in (self.local, self.checked) if review]
        self._numbers = {cell: self._number(*cell) for cell in shipped.cells}

    def review_of(self, row: str, column: str) -> Review | None:
        """The review that vouches for this cell, a local one first."""
        kind = date if isinstance(self.shipped.shipped(row, column), date) else Decimal
        return next(
            (each for each, cells in self._reviewed if isinstance(cells.get(cell_key(row, column)), kind)), None
        )

    def value(self, row: str, column: str) -> Value | None:
        review = self.review_of(row, column)
        return (review.cells.value or {})[cell_key(row, column)] if review else self.shipped.shipped(row, column)

    @property
    def changed(self) -> list[tuple[str, str]]:
        return [cell for cell in self.shipped.cells if self.value(*cell) != self.shipped.shipped(*cell)]

    @property
    def unverified(self) -> bool:
        return self.shipped.basis == "unverified" and self.checked is None

    @property
    def awaits_check(self) -> bool:
        """A table that was read in the rule may still have rows that were not."""
        filled = (cell for cell in self.shipped.cells if self.value(*cell) is not None)
        return self.unverified or any(self.source(*cell).unverified for cell in filled)

    def source(self, row: str = "", column: str = "") -> Source:
        shipped = self.shipped
        if row:
            basis = shipped.rows[row].basis or shipped.basis
            unverified = basis == "unverified" and self.review_of(row, column) is None
        else:
            unverified = self.unverified
        return Source(shipped.id, shipped.title, shipped.citation, unverified)

    def _number(self, row: str, column: str) -> Quantity:
        value, shipped = cast(Decimal | None, self.value(row, column)), self.shipped
        return Quantity(value, shipped.cell_label(row, column), (), self.source(row, column), shipped.unit(row, column))

    def number(self, row: str, column: str = SOLE) -> Quantity:
        return self._numbers[row, column]

    def __getitem__(self, cell: str) -> Quantity:
        """A cell by its key, `row` or `row.column`, as a rule's requirement names it."""
        row, _, column = (cell, "", SOLE) if cell in self.shipped.rows else cell.rpartition(".")
        return self.number(row, column)

    def chosen(self, row: Traced[Any], column: str = SOLE) -> Quantity:
        """The number in the row that an entry chooses; blank while the entry is."""
        return Quantity(None, parts=(row,)) if row.value is None else self.number(row.value, column)

    @property
    def stands(self) -> Fact:
        """Always true. A rule that rests on the table's wording carries its basis through this."""
        return Fact(True, self.shipped.title, origin=self.source())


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
    """A requirement with no number, listed so that its basis is tracked and can be confirmed."""

    def read(self, table: Table) -> Fact:
        return table.stands


class Law:
    """One file of rule tables. A subclass declares an entry for each."""

    file: ClassVar[str]

    def __init_subclass__(cls, file: str) -> None:
        cls.file = file

    def __init__(self, book: Book) -> None:
        self.tables = {
            name: Table(shipped, book.where(Review, Review.rule_table, shipped.id))
            for name, shipped in load(self.file).items()
        }
        for name, entry in inspect.getmembers_static(type(self), lambda each: isinstance(each, Entry)):
            setattr(self, name, entry.read(self.tables[name]))

    @classmethod
    def of(cls: type[L], book: Book) -> L:
        return book.memo.recall(cls, cls, book)


LAWS = Hook[type[Law]]()
"""The rule tables of every program."""


def rule_tables(book: Book) -> dict[str, Table]:
    return {table.shipped.id: table for law in book.contributed(LAWS) for table in law.of(book).tables.values()}
