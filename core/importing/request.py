"""One import of a file into a table: its sheets, and everything that the user has said about them."""

import re
from collections.abc import Callable, Sequence

from core.errors import InputError, quoted
from core.importing.cells import input_sheet, sheet_name
from core.importing.grids import Grid
from core.importing.matching import Matching, match_by_headings, match_grid
from core.importing.planning import Plan, plan_import
from core.model.book import Book
from core.model.records import Record
from core.values.dates import DateOrder
from core.values.spellings import normalize_name

_ROWS_COMPARED = 60
_NOT_RECORDS = re.compile(r"(?i)\b(summary|totals|example|template)\b|^(weather|ambient|air)\b")
"""Found in the name of a sheet that may have a table's headings without holding its records."""


class ImportRequest:
    """The window and the command line each fill one in, and then ask for its plan."""

    def __init__(self, book: Book, kind: type[Record], grids: Sequence[Grid]) -> None:
        self.book, self.kind = book, kind
        self.sheets = [match_grid(book, kind, grid) for grid in grids if not grid.is_empty]
        """Every sheet that has anything on it, in the file's order."""
        if not self.sheets:
            raise InputError("There is nothing to import: the file is empty.")
        self.chosen: dict[str, bool] = {}
        """Whether the user takes or leaves a sheet, by its name. The others come in if they fit."""
        self.replace = False
        self.order: DateOrder | None = None
        self._automatic = [list(sheet.fields) for sheet in self.sheets]

    def take_only(self, names: Sequence[str]) -> None:
        known = {normalize_name(sheet.grid.name): sheet.grid.name for sheet in self.sheets}
        if unknown := [name for name in names if normalize_name(name) not in known]:
            raise InputError(f"There is no sheet {quoted(unknown[0])}. The sheets are: {', '.join(known.values())}.")
        self.chosen = {name: key in map(normalize_name, names) for key, name in known.items()}

    def on_each_sheet(self, correct: Callable[[Matching], None]) -> None:
        """Make a correction on every sheet that it suits. It is an error only if it suits none."""
        errors = []
        for sheet in sorted(self.sheets, key=lambda each: -each.matched):
            try:
                correct(sheet)
            except InputError as error:
                errors.append(error)
        if len(errors) == len(self.sheets):
            raise errors[0]

    def taken(self) -> list[Matching]:
        """The sheets that come in. The one that fits best does so even if it will be refused, to say why."""
        shown = [sheet for sheet in self.sheets if not sheet.grid.hidden] or self.sheets
        if own := [sheet for sheet in shown if sheet.grid.name == input_sheet(self.kind)]:
            fitting = own
        else:
            best = max(shown, key=lambda each: (each.has_values, each.matched))
            fitting = [each for each in shown if _fits(each) and (len(shown) == 1 or not self._is_another_table(each))]
            fitting = fitting or [best]
        names = {sheet.grid.name for sheet in fitting}
        return [sheet for sheet in self.sheets if self.chosen.get(sheet.grid.name, sheet.grid.name in names)]

    def _is_another_table(self, sheet: Matching) -> bool:
        """Whether the sheet's name or its headings belong to some other table, as Fertilizer beside Applications."""
        name, top = normalize_name(sheet.grid.name), Grid("", sheet.grid.rows[: sheet.heading_row + _ROWS_COMPARED])
        if name in map(normalize_name, (self.kind.title, sheet_name(self.kind.title), self.kind.table)):
            return False
        if _NOT_RECORDS.search(sheet.grid.name):
            return True
        others = [kind for kind in self.book.catalog.importable.values() if kind is not self.kind]
        return any(
            name in map(normalize_name, filter(None, (kind.title, kind.table, kind.tag))) for kind in others
        ) or any(match_by_headings(kind, top).matched > sheet.matched for kind in others)

    def plan(self) -> Plan:
        if not (taken := self.taken()):
            raise InputError("Choose at least one sheet.")
        plan = plan_import(self.book, *taken, replace=self.replace, order=self.order)
        names = {sheet.grid.name for sheet in taken}
        if others := [sheet.grid for sheet in self.sheets if sheet.grid.name not in names]:
            listed = ", ".join(quoted(grid.name) + " (hidden)" * grid.hidden for grid in others)
            plan.notes.append(f"Sheets left out: {listed}.")
        return plan

    def remember(self) -> None:
        """Keep the user's corrections for their next file."""
        for sheet, automatic in zip(self.sheets, self._automatic, strict=True):
            sheet.remember(automatic)


def _fits(sheet: Matching) -> bool:
    """Whether the sheet has a column that names or dates its rows, and a column of values."""
    naming = (*sheet.kind.key, *sheet.kind.dated_by) or sheet.kind.naming()
    return sheet.matched > 1 and sheet.has_values and any(map(sheet.supplies, naming))
