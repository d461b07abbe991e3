"""TODO What the herd, the log and the plan show of the waste that is made, and of the share that is applied to land."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from core.values.logic import Fact, answered, more_than
from core.values.quantities import Quantity, total
from core.values.traced import Traced
from core.values.units import WHOLE
from worksheets.shared.land.applications import YEAR
from worksheets.siting.calc.elsewhere import rows_in
from worksheets.siting.calc.waste_amounts import in_tons
from worksheets.storage.calc.routing import all_streams
from worksheets.storage.records.balance import PumpOut

DRAWN_FROM_STOCK = Quantity(Decimal("1.25"))
"""No rule sets it. A year's spreading may be this many times its share, since storage can be drawn down."""


def _tons_spread(book: Book, tables: Sequence[str]) -> dict[str, Decimal]:
    """The known weights, for the year of the log that ends today and for each calendar year of the plan."""
    today = book.as_of.or_latest
    tons: defaultdict[str, Decimal] = defaultdict(Decimal)
    for table in tables:
        for row in rows_in(book, table):
            if (day := row.date.value) and row.unit.value and day > today - timedelta(YEAR):
                period = "Logged in the last year" if table == "applications" else f"Planned for {day.year}"
                tons[period] += in_tons(row.total, row.unit.value).value or 0
    return tons


def _any_spread(book: Book, tables: Sequence[str]) -> Iterator[Objection]:
    since = book.as_of.or_latest - timedelta(YEAR)
    for table in reversed(tables):
        for row in rows_in(book, table):
            if row.date.or_latest > since:
                yield from shown_by(book, row, Fact(True, parts=(row.date,)), "Waste is applied to land.")
    for pump_out in book.rows(PumpOut):
        yield from shown_by(book, pump_out, pump_out.to_field)


def more_is_spread(book: Book, share: Quantity, change: Traced[str]) -> Iterator[Objection]:
    """A stated change of practice sets aside the log, and never the plan."""
    tables = ["planned-applications"] if change.is_answer else ["applications", "planned-applications"]
    if share.value == 0:
        yield from _any_spread(book, tables)
    elif share.value != WHOLE.value and (streams := all_streams(book)):
        made = total(in_tons(each.yearly, each.measure.value).given(each.measure) for each in streams)
        stated = (made * share / WHOLE).named("That share of the yearly waste", "tons", 0)
        for period, tons in _tons_spread(book, tables).items():
            spread = Quantity(tons).named(period, "tons", 0)
            if more_than(spread, stated * DRAWN_FROM_STOCK).value:
                yield Objection(f"{period}: {spread}. {stated.label}: {stated}.", answered(share))
