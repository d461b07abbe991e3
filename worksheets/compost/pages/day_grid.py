"""The grid in which a day's readings are entered: a row for each batch, and a column for each probe."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from core.layout.blocks import Cell, Column, Daily, Table
from core.model.book import Book
from core.model.edits import TidiedPlace
from core.model.fields import Field, NumberField
from core.values.numbers import plain, rounded
from worksheets.compost.calc.day_lines import DETAILS, Line, keep_in_step, lines_on, probe_count
from worksheets.compost.calc.temperatures import fahrenheit
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Reading

SHEET_TITLE = "Temperature and turning sheet"
_WIDTHS = {Reading.time.name: 1.2, Reading.note.name: 1.6}


def _entry(line: Line, reading: Reading, field: Field[Any, Any]) -> Cell:
    entry: Cell = field.trace(field.raw(reading), TidiedPlace(reading, field, tidy=partial(keep_in_step, line)))
    return entry


def _degrees(readings: Sequence[Reading]) -> list[Decimal]:
    return [degrees for degrees in map(fahrenheit, readings) if degrees is not None]


def _summary(readings: Sequence[Reading]) -> str:
    """Readings that one cell cannot hold, such as a logger's."""
    degrees = [rounded(each, 1) for each in _degrees(readings)]
    span = " to ".join(map(plain, sorted({min(degrees), max(degrees)}))) if degrees else ""
    return f"{span} ({len(readings):,} readings)" if len(readings) > 1 else span


def _probe_cell(number: int, line: Line) -> Cell:
    readings = line.probes.get(number) or [line.unsaved[number]]
    if len(readings) > 1 or readings[0].celsius.value is not None:
        return _summary(readings)
    return _entry(line, readings[0], Reading.fahrenheit)


def _detail_cell(detail: Field[Any, Any], line: Line) -> Cell:
    if detail is Reading.time and len({each.time.value for each in line.own} - {None}) > 1:
        return "Several"
    return _entry(line, line.holder(detail) or line.unsaved[None], detail)


def _advice(book: Book, number: int | None, line: Line) -> str:
    law, readings = ProcessLaw.of(book), line.probes.get(number, ())
    degrees = _degrees(readings)
    least, most = law.least_likely.value or 0, law.most_likely.value or 0
    if len(degrees) < len(readings) or any(not least <= each <= most for each in degrees):
        return f"Is this a typo? A pile is seldom under {law.least_likely} or over {law.most_likely}."
    if degrees and max(degrees) >= (law.aeration.value or 0) and not line.was_turned:
        return f"{plain(rounded(max(degrees), 1))} °F with no turning. Aerate or turn a pile at {law.aeration} or more."
    return ""


def grid_columns(book: Book, day: date) -> list[Column[Line]]:
    """The columns of the grid, which are those of the sheet for the yard too."""
    probes: list[Column[Line]] = [
        Column(
            f"Probe {number} (°F)",
            partial(_probe_cell, number),
            numeric=True,
            width=1.1,
            advice=partial(_advice, book, number),
        )
        for number in range(1, probe_count(book, day) + 1)
    ]
    details: list[Column[Line]] = [
        Column(
            each.heading,
            partial(_detail_cell, each),
            numeric=isinstance(each, NumberField),
            width=_WIDTHS.get(each.name, 0.9),
        )
        for each in DETAILS
    ]
    return [Column("Batch", lambda line: book.name(line.batch), width=1.5), *probes, *details]


def _grid(book: Book, day: date) -> Table[Line]:
    lines, columns = lines_on(book, day), grid_columns(book, day)
    if any(None in line.probes for line in lines):
        columns.append(
            Column(
                "Other probes (°F)",
                lambda line: _summary(line.probes.get(None, ())),
                width=1.7,
                printed=False,
                advice=partial(_advice, book, None),
            )
        )
    return Table("The day's readings", lines, columns, empty="No batch was running on this day. List one on Batches.")


def _day_of(book: Book, id: str) -> date | None:
    return reading.date.value if (reading := book.get(Reading, id)) else None


def day_grid(book: Book) -> Daily:
    return Daily(SHEET_TITLE, partial(_grid, book), Reading, partial(_day_of, book))
