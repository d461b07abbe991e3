"""The log of applications, the plan, and fertilizer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from core.layout.blocks import Block, Column, Hint, Rated, Section, Table
from core.layout.columns import AskedOf, StandIns, columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Status
from worksheets.shared.land.soil import Method
from worksheets.spreading.records.applications import Application, Fertilizer, Placed, Planned
from worksheets.spreading.records.winter import Emergency
from worksheets.spreading.rules import (
    bedrock,
    cafo,
    cafo_phosphorus,
    cafo_winter,
    entries,
    nrcs590,
    nrcs590_2005,
    nrcs590_2015,
    nrcs590_phosphorus,
)
from worksheets.spreading.rules.logs import standing_of

HOW: Fields = [
    Application.method,
    Application.hours,
    Application.depth,
    Application.pre_tillage,
    Application.established,
    Application.frozen,
    Application.snow,
]
SELDOM: Fields = [
    Application.strip,
    Application.before_rain,
    Application.cover,
    Application.soil_temperature,
    Application.inhibitor,
    Application.year,
]
IN_BAD_WEATHER: Fields = [Application.runoff_forecast, Application.melting, Application.emergency]
WHAT: Fields = [Application.source, Application.acres, Application.amount, Application.unit, Application.rate]
ON_THE_DAY: Fields = [
    Application.soil,
    Application.rain,
    Application.weather,
    Application.ran_off,
    Application.loads,
    Application.spreader,
    Application.metered,
]
TELLING: Fields = [
    Application.source,
    Application.rate,
    Application.unit,
    Fertilizer.product,
    Fertilizer.nitrogen,
    Fertilizer.phosphate,
    Fertilizer.potash,
]
STAND_INS: StandIns = {Application.amount: lambda row: row.total, Application.rate: lambda row: row.rate_shown}


def standing(book: Book, row: Placed) -> Rated:
    if isinstance(row, Planned) and row.date.before(book.as_of).is_true:
        return Rated(Status.NOT_APPLICABLE, "Past")
    own = standing_of(book, row)
    return Rated(own.status, own.words)


def _asked_of(book: Book) -> AskedOf:
    """Anything else that a rule turns on is asked for by that rule's finding."""
    method, has_emergencies = Application.method.raw, bool(book.rows(Emergency))
    return {
        Application.hours: lambda row: method(row) is Method.INCORPORATED,
        Application.before_rain: lambda row: method(row) is Method.INCORPORATED,
        Application.depth: lambda row: method(row) in (Method.INCORPORATED, Method.INJECTED),
        Application.melting: lambda row: bool(Application.snow.raw(row)),
        Application.runoff_forecast: lambda row: bool(Application.rain.raw(row)),
        Application.emergency: lambda row: has_emergencies,
        Application.loads: lambda row: not Application.metered.raw(row),
        Application.spreader: lambda row: not Application.metered.raw(row),
    }


def _table(book: Book, kind: type[Placed], fields: Fields) -> Table[Any]:
    checked = Column("Status", partial(standing, book), width=1.85)
    entries = columns_for(fields, STAND_INS, _asked_of(book))
    columns = [*columns_for([Application.date, Application.field]), checked, *entries]
    return Table(kind.title, book.rows(kind), columns, kind=kind, wide=True, lead=2, telling=TELLING)


def planned_table(book: Book, rows: Sequence[Planned]) -> Table[Any]:
    table = _table(book, Planned, [*WHAT, Planned.origin, *HOW, *SELDOM])
    return replace(table, rows=rows, telling=[*TELLING, Planned.origin])


def layout(book: Book) -> Iterator[Block]:
    hint = Hint(
        "Give the amount, the rate, or the loads and the spreader's size. Record what happened, lawful or not. "
        "The entries after “Applied by hose” can stay empty until a finding asks for them."
    )
    yield Section(
        "Manure applied", [hint, _table(book, Application, [*WHAT, *HOW, *ON_THE_DAY, *SELDOM, *IN_BAD_WEATHER])]
    )
    hint = Hint(
        "Each is checked with everything logged and planned before it. Once its date has passed, it is left out."
    )
    yield Section("Manure planned", [hint, planned_table(book, book.rows(Planned))])
    nutrients: Fields = [
        Fertilizer.product,
        Fertilizer.nitrogen,
        Fertilizer.phosphate,
        Fertilizer.potash,
    ]
    hint = Hint("List starter too, and fertilizer that is still to come. Leave the acres empty for the whole field.")
    yield Section(
        "Fertilizer",
        [
            hint,
            _table(
                book,
                Fertilizer,
                [
                    *nutrients,
                    Application.frozen,
                    Application.snow,
                    Application.acres,
                    Application.strip,
                    Application.year,
                ],
            ),
        ],
    )


APPLICATIONS = Sheet(
    "applications",
    "Applications",
    "NR 151.075, NR 243.14, NRCS 590",
    layout=layout,
    rules=rules_in(
        bedrock, cafo, cafo_winter, entries, nrcs590, nrcs590_2015, nrcs590_2005, cafo_phosphorus, nrcs590_phosphorus
    ),
)
