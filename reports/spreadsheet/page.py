"""One sheet of the spreadsheet. Everything is written through here, so that no text is taken for a formula."""

import math
from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

import xlsxwriter
from xlsxwriter.utility import quote_sheetname, xl_col_to_name, xl_rowcol_to_cell

from core.importing.cells import Value, sheet_name

_LINE = {"border": 1, "border_color": "#C9D1CC"}
LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 15, "text_wrap": False},
    "section": {"bold": True, "font_size": 12, "font_color": "#1F5C45", "text_wrap": False},
    "heading": {"bold": True, "font_color": "#1F5C45", "bg_color": "#EDF3EF", "align": "center", **_LINE},
    "note": {"font_color": "#56635C"},
    "link": {"font_color": "#0B3D91", "underline": 1, "text_wrap": False},
    "plain": {},
    "cell": _LINE,
    "strong": {"bold": True, **_LINE},
    "input": {"font_color": "#0B3D91", "bg_color": "#FFFBE6", **_LINE},
    "open": {"bold": True, "font_color": "#B3261E", **_LINE},
}
_UNWRAPPED = {look for look, settings in LOOKS.items() if not settings.get("text_wrap", True)}
_WARNING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#B3261E"}
_STALE = {"italic": True, "font_color": "#8A8F8C", "bg_color": "#EFEFEF"}
_UNCHANGED = "No input has changed since the export."
_MOMENTS = date, time
LAST_ROW = 1_048_575
_LINE_HEIGHT, _TALLEST = 13.5, 400
_PAGE_WIDTH, _ROWS_OF_ONE_PAGE = 190, 25
"""LibreOffice takes half a second to open each row or column that repeats in print, so none repeats needlessly."""


class Formula(NamedTuple):
    """Made only by Headland, from cell addresses and numbers."""

    expression: str
    value: Value
    """Shown by programs that do not calculate."""
    places: int | None = None


class Pages:
    def __init__(self, book: xlsxwriter.Workbook, footer: str) -> None:
        self.book, self.footer = book, footer
        self._formats: dict[tuple[str, str], Any] = {}

    def format(self, look: str, number: str = "General") -> Any:
        if (look, number) not in self._formats:
            base = {"font_size": 10, "valign": "top", "text_wrap": True, "num_format": _padded(number)}
            self._formats[look, number] = self.book.add_format(base | LOOKS[look])
        return self._formats[look, number]

    def add(self, title: str, widths: Sequence[float], color: str = "") -> "Page":
        name = base = sheet_name(title)
        taken = {sheet.name.casefold() for sheet in self.book.worksheets()}
        while name.casefold() in taken:
            name = f"{base[:25]} ({len(taken)})"
        return Page(self, name, widths, color)


def _padded(number: str) -> str:
    """A space after each number keeps it from running into the next cell's text."""
    return number if number == "@" else f"{number}_)"


def number_format(value: Value, places: int | None = None) -> str:
    if isinstance(value, _MOMENTS):
        return "h:mm AM/PM" if isinstance(value, time) else "m/d/yyyy"
    if isinstance(value, str):
        return "General" if places is None else number_format(Decimal(0), places)
    if places is None:
        return "General" if value % 1 or abs(value) < 10_000 else "#,##0"
    return "#,##0" + f".{'0' * places}" * bool(places)


@lru_cache(1024)
def _lines_taken(text: str, width: float) -> int:
    return sum(math.ceil(len(line) * 1.08 / width) or 1 for line in text.split("\n"))


class Page:
    def __init__(self, pages: Pages, name: str, widths: Sequence[float], color: str) -> None:
        self.pages, self.name, self.widths = pages, name, widths
        self.sheet = sheet = pages.book.add_worksheet(name)
        self._quoted_name = quote_sheetname(name)
        self.row = 0
        self._lines = 1
        self._headings_row: int | None = None
        for across, width in enumerate(widths):
            sheet.set_column(across, across, width)
        sheet.hide_gridlines(2)
        sheet.set_paper(1)
        sheet.set_margins(0.5, 0.5, 0.6, 0.7)
        sheet.fit_to_pages(math.ceil(sum(widths) / _PAGE_WIDTH), 0)
        if sum(widths) > _PAGE_WIDTH:
            sheet.repeat_columns(0)
        if sum(widths) > 105:
            sheet.set_landscape()
        sheet.set_footer(f"&L&8 {pages.footer[:120].replace('&', '&&')}&C&8&A&R&8Page &P of &N")
        if color:
            sheet.set_tab_color(color)

    def address(self, down: int, across: int) -> str:
        return f"{self._quoted_name}!${xl_col_to_name(across)}${down + 1}"

    def span(self, top: int, left: int, bottom: int, right: int) -> str:
        return f"{self.address(top, left)}:{xl_rowcol_to_cell(bottom, right, True, True)}"

    def values(self, cells: Sequence[Value]) -> None:
        """A bare row, for a copy that only formulas read."""
        for across, value in enumerate(cells):
            if value != "":
                self._write(across, value, None)
        self.row += 1

    def put(self, across: int, content: Value | Formula, look: str = "cell", span: int = 1, number: str = "") -> None:
        value, places = (content.value, content.places) if isinstance(content, Formula) else (content, None)
        sheet, style = self.sheet, self.pages.format(look, number or number_format(value, places))
        if span > 1:
            sheet.merge_range(self.row, across, self.row, across + span - 1, "", style)
        if isinstance(content, Formula):
            cached = float(value) if isinstance(value, Decimal) else str(value)
            sheet.write_formula(self.row, across, f"={content.expression}", style, cached)
        else:
            self._write(across, value, style)
        if isinstance(value, str) and look not in _UNWRAPPED and (width := sum(self.widths[across : across + span])):
            self._lines = max(self._lines, _lines_taken(value, width))

    def _write(self, across: int, value: Value, style: Any) -> None:
        if isinstance(value, Decimal):
            self.sheet.write_number(self.row, across, float(value), style)
        elif isinstance(value, _MOMENTS):
            self.sheet.write_datetime(self.row, across, value, style)
        elif value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take text that looks like its own markup for rich text.
            style = style or self.pages.format("plain")
            self.sheet.write_rich_string(self.row, across, value[:1], style, value[1:], style)
        elif value:
            self.sheet.write_string(self.row, across, value, style)
        else:
            self.sheet.write_blank(self.row, across, None, style)

    def warn_when(
        self, test: str, warning: str, *, across: int = 0, span: int = 0, greyed_from: int | None = None
    ) -> None:
        """A notice that appears on this row while the test holds. It then greys the rows from `greyed_from` on."""
        notice, span = Formula(f'IF({test},"{warning}","{_UNCHANGED}")', _UNCHANGED), span or len(self.widths) - across
        self.put(across, notice, "note", span)
        self._lines = max(self._lines, math.ceil(len(warning) * 1.2 / sum(self.widths[across : across + span])))
        shown = {"type": "formula", "criteria": f'={xl_rowcol_to_cell(self.row, across, True, True)}<>"{_UNCHANGED}"'}
        add = self.pages.book.add_format
        self.sheet.conditional_format(self.row, across, self.row, across, shown | {"format": add(_WARNING)})
        if greyed_from is not None:
            self.sheet.conditional_format(
                greyed_from, 0, LAST_ROW, len(self.widths) - 1, shown | {"format": add(_STALE)}
            )

    def next(self) -> None:
        """Merged cells do not grow to fit their text by themselves."""
        if self._lines > 1:
            self.sheet.set_row(self.row, min(_TALLEST, 2 + _LINE_HEIGHT * self._lines))
        self.row, self._lines = self.row + 1, 1
        if self._headings_row is not None and self.row == _ROWS_OF_ONE_PAGE:
            self.sheet.repeat_rows(self._headings_row)

    def line(self, cells: Sequence[Value | Formula], look: str = "cell") -> None:
        for across, content in enumerate(cells):
            self.put(across, content, look)
        self.next()

    def words(self, text: str, look: str = "note") -> None:
        if size := LOOKS[look].get("font_size"):
            self.sheet.set_row(self.row, size * 1.5)
        self.put(0, text, look, len(self.widths) if look not in _UNWRAPPED else 1)
        self.next()

    def link(self, text: str, to: "Page") -> None:
        """A line that leads to another sheet."""
        self.sheet.write_url(self.row, 0, f"internal:{to._quoted_name}!A1", self.pages.format("link"), text)
        self.next()

    def headings(self, headings: Sequence[str], lead: int = 0) -> None:
        """Those of the sheet's one table. They stay in view and are printed on every page, as do its `lead` columns."""
        self._headings_row = self.row
        self.sheet.set_header("&L&B&A", {"margin": 0.3})
        self.sheet.freeze_panes(self.row + 1, lead)
        if lead and sum(self.widths) > _PAGE_WIDTH:
            self.sheet.repeat_columns(0, lead - 1)
        self.line(headings, "heading")
