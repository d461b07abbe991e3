"""How the spreadsheet knows that an input has changed since it was exported.

A copy of every input is kept on one sheet. A hidden sheet counts, column by column, the cells that differ from it.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from decimal import Decimal

from core.importing.cells import Value
from core.values.numbers import plain
from reports.spreadsheet.page import LAST_ROW, Formula, Page, Pages

CHECK_AGAIN = "Import the file into Headland to check it again."
STALE_SHEET = (
    f"OUT OF DATE: an input has changed. Formulas here are estimates on the choices as exported. {CHECK_AGAIN}"
)
_ROWS = ""
"""Stands for a table's rows as a whole, which change when one is added, deleted or moved."""
_COPY_NOTE = "The inputs as they were exported. Changes are counted against these, so leave them as they are."


def _differing(now: str, then: str) -> str:
    """A formula that counts the cells that differ. An empty cell equals 0, so emptiness is compared too."""
    return f'SUMPRODUCT(SIGN(({now}<>{then})+(({now}="")<>({then}=""))))'


class Changes:
    def __init__(self, pages: Pages) -> None:
        self._copies, self._checks = pages.add("As exported", [18] * 8), pages.add("Headland checks", [16])
        self._checks.sheet.hide()
        self._copies.words(_COPY_NOTE)
        self._counts: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """By table and entry, the cell that counts its changes."""
        self._titled_at: dict[str, int] = {}
        self.any = f"{self._checks.address(0, 0)}>0"
        """A test of whether any input has changed."""
        self.to_law = self._checks.address(1, 0)
        """The cell that counts the changed rule values. `finish` writes it, and the one that `any` reads."""
        self._checks.row = 2

    def watch_entry(self, table: str, name: str, cell: str, value: Value) -> None:
        copy = self._copies.address(self._copies.row, 1)
        self._copies.values([f"{table}.{name}", value])
        self._counts[table][name] = self._check(_differing(cell, copy))

    def watch_table(self, table: str, page: Page, names: Sequence[str], count: int) -> None:
        """So many rows stand under the page's headings. After the named columns comes one that tells the rows apart."""
        self._titled_at[table] = self._copies.row
        self._copies.values([table])
        top = self._copies.row
        self._copies.row += count

        def differing(across: int) -> str:
            now, then = page.span(1, across, count, across), self._copies.span(top, across, top + count - 1, across)
            return _differing(now, then)

        added = f"COUNTA({page.span(count + 1, 0, LAST_ROW, len(names))})"
        self._counts[table][_ROWS] = self._check(f"{added}+{differing(len(names))}" if count else added)
        for across, name in enumerate(names if count else ()):
            self._counts[table][name] = self._check(differing(across))

    def copy_row(self, table: str, number: int, values: Sequence[Value]) -> None:
        """Keep a row of a table that is watched. Its first is number 1."""
        self._copies.row = self._titled_at[table] + number
        self._copies.values(values)

    def counts(self, table: str, names: Container[str] | None = None) -> list[str]:
        """The cells that count the changes to this table's rows and these entries, or to all its entries."""
        cells = self._counts.get(table, {})
        return [cell for name, cell in cells.items() if names is None or name == _ROWS or name in names]

    def total(self, terms: Iterable[str]) -> str:
        """A cell that adds up these counts, however many they are."""
        first = self._checks.row
        for term in terms:
            self._check(term)
        return self._check(
            f"SUM({self._checks.span(first, 0, self._checks.row - 1, 0)})" if self._checks.row > first else "0"
        )

    def finish(self, legal_values: Iterable[tuple[str, Decimal]]) -> None:
        law = self.total(f"--({cell}<>{plain(value)})" for cell, value in legal_values)
        whole = self.total([law, *(cell for cells in self._counts.values() for cell in cells.values())])
        self._checks.row = 0
        self._check(whole)
        self._check(law)

    def _check(self, expression: str) -> str:
        """An error, as from a deleted row, counts as a change."""
        self._checks.line([Formula(f"IFERROR({expression},1)", Decimal(0))])
        return self._checks.address(self._checks.row - 1, 0)
