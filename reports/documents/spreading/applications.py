"""The tables of manure and fertilizer applied, which the log and the substantiation file both print."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.layout.columns import StandIns
from core.model.book import Book
from core.model.fields import Fields
from core.values.numbers import with_unit
from reports.documents.entries import columns_of, entered_table
from reports.documents.parts import Cell, Column, Part, Prose, Table, Tone, Worded
from worksheets.spreading.calc.manure import NUTRIENTS, basis_of, stated
from worksheets.spreading.records.applications import Application, Fertilizer, Placed
from worksheets.spreading.records.manure import Analysis, Results, Source
from worksheets.spreading.records.winter import Emergency

_LEAD = columns_of([Application.date, Application.field])
_WORKED_OUT: StandIns = {Application.amount: lambda row: row.total, Application.rate: lambda row: row.rate_shown}
_AMOUNTS: Fields = [Application.amount, Application.unit, Application.rate, Application.strip, Application.year]
_PLACEMENT: Fields = [Application.hours, Application.depth, Application.before_rain]
_GROUND: Fields = [
    Application.pre_tillage,
    Application.established,
    Application.cover,
    Application.soil_temperature,
    Application.inhibitor,
]
_WEATHER: Fields = [Application.rain, Application.runoff_forecast, Application.melting, Application.emergency]


def manure_log(book: Book, rows: Sequence[Any]) -> Iterator[Part]:
    """The columns of NR 243.19(2)(b)2. in their order, and then the other entries of each application."""
    if not rows:
        yield Prose("No manure is logged.")
        return
    columns: list[Column[Application]] = [
        Column("Date", Application.date.of, letter="a", width=1.35),
        Column("Field", Application.field.of, letter="b", width=1.15),
        Column("Acres", Application.acres.of, letter="c", numeric=True, width=0.6),
        Column("Source", Application.source.of, letter="d", width=1.3),
        Column("Spreader volume", _spreader, letter="e", numeric=True),
        Column("Loads", Application.loads.of, letter="f", numeric=True, width=0.6),
        Column("Soil condition", _soil, letter="g"),
        Column("Weather", Application.weather.of, letter="h", width=1.8),
        Column("Method", Application.method.of, letter="i"),
        Column("Ran off or ponded", Application.ran_off.of, letter="k", width=0.8),
    ]
    yield Table(rows, columns, caption="Manure applied", lead=2)
    note = (
        "Letters are those of NR 243.19(2)(b)2. The ground was free of frost and snow unless column g says otherwise."
    )
    yield Prose(note, tone=Tone.NOTE)
    yield from entered_table(rows, _LEAD, columns_of([*_AMOUNTS, *_PLACEMENT], _WORKED_OUT), "Amounts and placement")
    yield from entered_table(rows, _LEAD, columns_of([*_GROUND, *_WEATHER]), "Ground and forecast")
    if emergencies := list(dict.fromkeys(filter(None, (book.follow(row.emergency) for row in rows)))):
        yield Table(emergencies, columns_of(Emergency.fields.values()), caption="Winter emergencies (item j)")


def _spreader(row: Application) -> Cell:
    size, unit = row.spreader, row.unit.value
    if row.metered.value:
        return Worded(", ".join(filter(None, ["By hose", size.text])), [row.metered, *([size] if size.value else [])])
    return Worded(with_unit(size.text, unit.plural), [size, row.metered]) if unit and size.value else size


def _soil(row: Application) -> Cell:
    """The form has one column for wetness, frost and snow."""
    frost = {True: "frozen", False: "", None: "frost not recorded"}[row.frozen.value]
    snow = "snow not recorded" if row.snow.is_blank else f"{row.snow.text} in of snow" * bool(row.snow.value)
    words = ", ".join(filter(None, [row.soil.text, frost, snow]))
    return Worded(
        words[:1].upper() + words[1:], [each for each in (row.soil, row.frozen, row.snow) if not each.is_blank]
    )


def manure_planned(rows: Sequence[Placed]) -> Iterator[Part]:
    what = columns_of([Application.acres, Application.source, *_AMOUNTS, Application.method], _WORKED_OUT)
    yield from entered_table(rows, _LEAD, what, "Manure planned")
    how = columns_of([*_PLACEMENT, *_GROUND, Application.frozen, Application.snow])
    yield from entered_table(rows, _LEAD, how, "Placement and ground, as planned")


def fertilizer_log(rows: Sequence[Placed]) -> Sequence[Part]:
    applied: Fields = [Fertilizer.product, Fertilizer.nitrogen, Fertilizer.phosphate, Fertilizer.potash]
    where: Fields = [Placed.acres, Placed.strip, Placed.year, Placed.frozen, Placed.snow]
    return entered_table(rows, _LEAD, columns_of([*applied, *where]), "Fertilizer")


def analyses(book: Book, sources: Sequence[Source], later: Sequence[Analysis]) -> Iterator[Part]:
    """Each source's own figures, and then any later analyses."""
    figures = (Results.solids, *NUTRIENTS)
    stand_ins: StandIns = {
        **{each: partial(stated, book, field=each) for each in figures},
        Results.basis: basis_of,
    }
    results: Fields = [*figures, Results.basis, Results.reported, Results.laboratory, Results.coliform]
    own = columns_of([Source.state, *results, Source.typical], stand_ins)
    yield from entered_table(sources, columns_of([Source.name]), own, "Manure sources and their nutrient content")
    lead = columns_of([Analysis.source, Analysis.sampled])
    yield from entered_table(later, lead, columns_of(results, stand_ins), "Later analyses")
