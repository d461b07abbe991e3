"""What the records show of the share of the waste that is applied to land."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal

from core.book import Book
from core.evidence import Objection, shown_by
from core.logic import Fact, answered, more_than
from core.quantities import Quantity, constant, total
from core.units import POUNDS_PER_TON, WHOLE
from worksheets.land.ground import YEAR
from worksheets.siting.elsewhere import rows_in
from worksheets.siting.storage.balance import PumpOut
from worksheets.siting.storage.routing import all_streams

POUNDS_PER_GALLON = constant("8.34", "lb/gal")
"""Water's weight, by which liquid and solid waste are added up."""
DRAWN_FROM_STOCK = constant("1.25")
"""No rule sets it. A year's spreading may be this many times its share, since storage can be drawn down."""


def _in_tons(amount: Quantity, unit: str | None) -> Quantity:
    return amount * POUNDS_PER_GALLON / POUNDS_PER_TON if unit == "gal" else amount


def _tons_spread(book: Book) -> dict[str, Decimal]:
    """The known weights, for the year of the log that ends today and for each calendar year of the plan."""
    today = book.as_of.value or date.max
    tons: defaultdict[str, Decimal] = defaultdict(Decimal)
    for table in ("applications", "planned-applications"):
        for row in rows_in(book, table):
            if (day := row.date.value) and row.unit.value and day > today - timedelta(YEAR):
                period = "Logged in the last year" if table == "applications" else f"Planned for {day.year}"
                tons[period] += _in_tons(row.total, row.unit.value).value or 0
    return tons


def _any_spread(book: Book) -> Iterator[Objection]:
    since = (book.as_of.value or date.max) - timedelta(YEAR)
    for table in ("planned-applications", "applications"):
        for row in rows_in(book, table):
            if (row.date.value or date.max) > since:
                yield from shown_by(book, row, Fact(True, parts=(row.date,)), "Waste is applied to land.")
    for pump_out in book.rows(PumpOut):
        yield from shown_by(book, pump_out, pump_out.to_field)


def more_is_spread(book: Book, share: Quantity) -> Iterator[Objection]:
    if share.value == 0:
        yield from _any_spread(book)
    elif share.value != WHOLE.value and (streams := all_streams(book)):
        made = total(_in_tons(each.yearly, each.measure.value).given(each.measure) for each in streams)
        stated = (made * share / WHOLE).named("That share of the yearly waste", "tons", 0)
        for period, tons in _tons_spread(book).items():
            spread = Quantity(tons).named(period, "tons", 0)
            if more_than(spread, stated * DRAWN_FROM_STOCK).value:
                yield Objection(f"{period}: {spread}. {stated.label}: {stated}.", answered(share))
