"""The log of applications, the plan, and fertilizer."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from core.layout.blocks import Block, Column, Hint, Rated, Section, Table
from core.layout.columns import StandIns, columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Status
from worksheets.spreading.records.applications import Application, Fertilizer, Placed, Planned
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


STAND_INS: StandIns = {Application.amount: lambda row: row.total, Application.rate: lambda row: row.rate_shown}


def standing(book: Book, row: Placed) -> Rated:
    if isinstance(row, Planned) and row.date.before(book.as_of).is_true:
        return Rated(Status.NOT_APPLICABLE, "Past")
    own = standing_of(book, row)
    return Rated(own.status, own.words)


def _table(book: Book, kind: type[Placed], fields: Fields) -> Table[Any]:
    checked = Column("Checked", partial(standing, book), width=1.85)
    columns = [*columns_for([Application.date, Application.field]), checked, *columns_for(fields, STAND_INS)]
    return Table(kind.title, book.rows(kind), columns, kind=kind, wide=True, lead=2)


def layout(book: Book) -> Iterator[Block]:
    hint = Hint(
        "Give the amount, the rate, or the loads and the spreader's size. Record what happened, lawful or not. "
        "Columns to the right of “By hose” are asked for only when a rule turns on them."
    )
    yield Section(
        "Manure applied", [hint, _table(book, Application, [*WHAT, *HOW, *ON_THE_DAY, *SELDOM, *IN_BAD_WEATHER])]
    )
    hint = Hint(
        "A plan counts all that is logged and the plans before it. Once its day has passed, it counts for nothing."
    )
    yield Section("Manure planned", [hint, _table(book, Planned, [*WHAT, *HOW, *SELDOM])])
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
