"""The page on which the daily log and the lime receipts are keyed in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from core.layout.blocks import Action, Block, Column, Hint, Rated, Section, Table
from core.layout.columns import StandIns, columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.tallies import Standing
from core.rules.verdicts import Remedy, Status
from worksheets.septage.calc.loads import grease_in, loads_with_no_destination, logged_rate, may_count, remembered
from worksheets.septage.records.loads import DISPOSAL, LIME, ON_THE_FIELD, SELDOM, SERVICE, LimeReceipt, Load
from worksheets.septage.rules.daily_log import DAILY_LOG_RULES
from worksheets.septage.rules.logs import APPLICATIONS, LOADS

_AT_A_GLANCE: Fields = [Load.serviced, Load.location, Load.vehicle, Load.gallons, Load.site, Load.outlet]
_REPEATED: Fields = [
    Load.serviced,
    Load.vehicle,
    Load.waste,
    Load.gallons,
    Load.disposed,
    Load.outlet,
    Load.site,
    Load.acres,
    Load.method,
]
"""What a driver's next load is likely to share. Nothing that is observed or measured is copied."""


def _may_be_understated(book: Book, row: Load) -> bool:
    day = row.disposed.value
    return day is not None and any(may_count(each, day, day) for each in loads_with_no_destination(book))


def standing(book: Book, row: Load) -> Rated:
    """What the “Checked” column shows for a row: the worst of its findings."""
    found, unknown = [LOADS.standing(book, row.serviced.value, row)], Standing(Status.NEEDS_INPUT)
    if site := book.follow(row.site):
        found += [APPLICATIONS.standing(book, site, row), unknown if _may_be_understated(book, row) else None]
    # Of two passes, one with a caveat is the worse.
    worst = min(filter(None, found), key=lambda each: (each.status.rank, not each.is_unverified), default=unknown)
    return Rated(worst.status, worst.words)


def stand_ins(book: Book) -> StandIns:
    return {
        Load.customer: lambda row: remembered(book, row, Load.customer),
        Load.description: lambda row: remembered(book, row, Load.description),
        Load.grease: lambda row: grease_in(book, row),
    }


def _repeat(book: Book, last: Load) -> Remedy:
    row, kept = Load.of({}), [*_REPEATED, Load.location, Load.grease, Load.pathogens, Load.vectors]
    return Remedy(f"Repeat the last load: {book.name(last)[:60]}", [(row, each, each.raw(last)) for each in kept])


def layout(book: Book) -> Iterator[Block]:
    rows = book.rows(Load)
    columns = [
        *(replace(each, width=1.2) if each.field is Load.vehicle else each for each in columns_for(_AT_A_GLANCE)),
        Column("Checked", partial(standing, book), width=1.85),
        *columns_for([each for each in (*SERVICE, *DISPOSAL) if each not in _AT_A_GLANCE], stand_ins(book)),
        Column[Load]("Rate (gal/acre)", logged_rate, numeric=True),
        *columns_for([*ON_THE_FIELD, *LIME, *SELDOM]),
    ]
    hint = Hint(
        "One row for each stop, naming either a field or an outlet. Tab on to the right for the rest: an outlet's row "
        "ends at Disposal time. A location logged before brings its customer and description. Filter by a vehicle's "
        "name to see its own log."
    )
    table = Table("Daily log", rows, columns, kind=Load, wide=True, lead=2)
    yield Section(Load.title, [hint, table, *([Action(_repeat(book, rows[-1]))] if rows else [])])
    receipts = Table(
        "Lime receipts", book.rows(LimeReceipt), columns_for(LimeReceipt.fields.values()), kind=LimeReceipt
    )
    yield Section("Lime receipts", [receipts], citation="NR 113.11(3)(c)4.")


DAILY_LOG = Sheet(
    "septage-log",
    "Daily log",
    "NR 113.09, NR 113.11(3)(c)",
    layout=layout,
    rules=DAILY_LOG_RULES,
)
