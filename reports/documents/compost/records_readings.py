"""One batch's temperatures and turnings in the operating records, as a table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from core.model.book import Book
from core.model.fields import Field, NumberField
from core.values.traced import Traced
from reports.documents.parts import Cell, Column, Table, Worded, is_entered
from worksheets.compost.calc.rounds import by_day, is_measured, probes_of, ranked, rounds_of
from worksheets.compost.calc.temperatures import fahrenheit
from worksheets.compost.records.logs import Reading

Line: TypeAlias = Sequence[Reading]
"""The readings that share a row of the table."""


def _shown(value: Traced[Any]) -> str:
    place = value.place
    typed = place.record.unreadable.get(place.field.name) if place and place.field else None
    return f"“{typed}” (cannot be read)" if typed else value.text


def _listed(field: Field[Any, Any], line: Line) -> Cell:
    """Each different entry of the row's readings."""
    entered = [value for each in line if is_entered(value := field.of(each))]
    return Worded(", ".join(dict.fromkeys(map(_shown, entered))), entered) if entered else ""


def _date(book: Book, line: Line) -> Cell:
    day = line[0].date
    words = (_shown(day) or "No date") + " (in the future)" * day.after(book.as_of).is_true
    return Worded(words, [value for each in line for value in (each.date, each.batch)])


def _turned(line: Line) -> Cell:
    answers = [each.turned for each in line if is_entered(each.turned)]
    if any(each.is_true for each in answers):
        return Worded("Turned", answers)
    return Worded(", ".join(_shown(each) for each in answers if each.is_blank), answers) if answers else ""


def _degrees(line: Line) -> Cell:
    """Temperatures as they were entered. A column is headed °F, so one in °C says so."""
    scales = [(each.fahrenheit, "") for each in line] + [(each.celsius, " °C") for each in line]
    entered = [(value, unit) for value, unit in scales if is_entered(value)]
    words = ", ".join(_shown(value) + unit for value, unit in entered)
    return Worded(words, [*(value for value, _ in entered), *(each.probe for each in line)]) if entered else ""


def _entry(field: Field[Any, Any], width: float = 1) -> Column[Line]:
    return Column(field.heading, lambda line: _listed(field, line), numeric=isinstance(field, NumberField), width=width)


def _table(book: Book, lines: Sequence[Line], measured: Sequence[Column[Line]], caption: str) -> Table[Line]:
    def used(*columns: Column[Line]) -> list[Column[Line]]:
        return [each for each in columns if any(each.cell(line) != "" for line in lines)]

    columns = [
        Column[Line]("Date", lambda line: _date(book, line), width=1.3),
        *used(*measured),
        Column[Line]("Turning", _turned),
        *used(_entry(Reading.initials, 0.9), _entry(Reading.note, 2.5)),
    ]
    return Table(lines, columns, caption=caption)


def every_reading(book: Book, readings: Sequence[Reading], name: str) -> Table[Line]:
    """A row for each round of the probes, which is usually a day."""

    def at(probe: str | None) -> Column[Line]:
        heading = "Temperature" if probe is None else f"Probe {probe}" if len(probe) < 3 else probe
        return Column(
            f"{heading} (°F)",
            lambda line: _degrees([each for each in line if each.probe.value == probe]),
            numeric=True,
        )

    lines = [each for day in by_day(readings) for each in rounds_of(day)]
    probes = map(at, probes_of(each for line in lines for each in line))
    measured = [_entry(Reading.time), *probes, _entry(Reading.moisture), _entry(Reading.oxygen)]
    return _table(book, lines, measured, f"{name}: temperatures and turnings")


def daily_summary(book: Book, readings: Sequence[Reading], name: str) -> Table[Line]:
    """A row for each day, with its lowest and highest reading, and when and where each was taken."""

    def extreme(heading: str, pick: Callable[[list[Reading]], Line]) -> list[Column[Line]]:
        def taken(line: Line) -> Cell:
            values = [value for each in pick(ranked(line, fahrenheit)) for value in (each.time, each.probe)]
            return Worded(words, values) if (words := ", ".join(filter(None, map(_shown, values)))) else ""

        return [
            Column(f"{heading} (°F)", lambda line: _degrees(pick(ranked(line, fahrenheit))), numeric=True),
            Column(f"{heading}: time, probe", taken, width=1.9),
        ]

    def least(field: NumberField) -> Column[Line]:
        return replace(
            _entry(field),
            heading=f"Lowest {field.heading.lower()}",
            cell=lambda line: _listed(field, ranked(line, field.raw)[:1]),
        )

    unread = Column[Line](
        "Not counted", lambda line: _degrees([each for each in line if is_measured(each) and fahrenheit(each) is None])
    )
    measured = [
        *extreme("Lowest", lambda day: day[:1]),
        *extreme("Highest", lambda day: day[-1:]),
        unread,
        least(Reading.moisture),
        least(Reading.oxygen),
    ]
    return _table(book, by_day(readings), measured, f"{name}: each day's lowest and highest temperature")
