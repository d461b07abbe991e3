"""The figures and provisions that a result rests on, as somebody looks them up in the published rule."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from core.model.book import Book
from core.rules.law import WORDING, Cell, Check, Table, cell_key, rule_tables, show_value
from core.values.numbers import with_unit
from core.values.traced import Source


class Figure(NamedTuple):
    """One cell of a rule table, or its wording."""

    table: Table
    cell: Cell

    @property
    def is_wording(self) -> bool:
        return self.cell == WORDING

    @property
    def label(self) -> str:
        return self.table.shipped.cell_label(*self.cell)

    @property
    def text(self) -> str:
        return show_value(self.table.value(*self.cell))

    @property
    def unit(self) -> str:
        return self.table.shipped.unit(*self.cell)

    @property
    def amount(self) -> str:
        return with_unit(self.text, self.unit)

    @property
    def check(self) -> Check | None:
        return self.table.checks.get(self.cell)


def figures_named(book: Book, sources: Iterable[Source]) -> list[Figure]:
    """The figures of these sources, each once, in the order of their citations and then of their tables' rows."""
    named = {(source.table, source.cell or cell_key(*WORDING)) for source in sources}
    ids = {id for id, _ in named}
    tables = sorted((table for id, table in rule_tables(book).items() if id in ids), key=_by_citation)
    return [
        Figure(table, cell)
        for table in tables
        for cell in table.checkable
        if (table.shipped.id, cell_key(*cell)) in named
    ]


def _by_citation(table: Table) -> str:
    """A key under which item 9 comes before item 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), table.shipped.citation)


def corrections(book: Book) -> list[Check]:
    """The checks that found a value to be other than as shipped."""
    return [
        check
        for table in rule_tables(book).values()
        for cell, check in table.checks.items()
        if table.published(*cell) != table.shipped.shipped(*cell)
    ]


def count_in_words(count: int) -> str:
    return "1 figure or provision" if count == 1 else f"{count} figures and provisions"
