"""Whether the compost that the ledger shows as leaving the site could have been made there."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.rules.amounts import Amount, covered
from core.values.logic import Fact
from core.values.quantities import Quantity
from core.values.units import POUNDS_PER_TON
from worksheets.compost.calc.production import has_quantity
from worksheets.compost.records.logs import Batch, OpeningStock, Outgoing
from worksheets.compost.records.piles import Stock

GAIN = Quantity(Decimal("1.25"))
"""Rain and loose loading may add a quarter to what was measured as finished. No rule sets it."""
_MADE = "Made, with a quarter more for moisture and bulking"


def _tons(row: Batch | Outgoing, density: Quantity) -> Quantity:
    by_volume = row.tons.value is None and row.yards.value is not None
    return row.yards * density / POUNDS_PER_TON if by_volume else row.tons


def _yards(row: Batch | Outgoing, density: Quantity) -> Quantity:
    return row.tons * POUNDS_PER_TON / density if row.yards.value is None else row.yards


def _within(
    book: Book,
    rows: Sequence[Outgoing],
    batches: Sequence[Batch],
    measure: Callable[[Batch | Outgoing, Quantity], Quantity],
    density: Quantity,
    *opening: Quantity,
) -> Fact:
    unit = "tons" if measure is _tons else "cy"
    draws = [Amount(measure(row, density).named("Sent out", unit, 0), row, row.date.value) for row in rows]
    made = [Amount(measure(each, density) * GAIN, each, each.started.value) for each in batches]
    return covered(book, draws, [*made, *(Amount(each * GAIN) for each in opening)], "Sent out", _MADE)


def _by_either_measure(by_weight: Fact, by_volume: Fact) -> Fact:
    """Either one can fail it. With no bulk density, only one may be known."""
    failed = next((each for each in (by_volume, by_weight) if each.is_false), None)
    if failed is not None:
        return failed
    return by_weight if by_weight.value or not by_volume.value else by_volume


@derived
def batch_covers(book: Book, batch: Batch) -> Fact:
    """Whether the batch holds all that the ledger takes from it."""
    rows, density = book.where(Outgoing, Outgoing.batch, batch.id), book.form(Stock).density
    if batch.tons.value and batch.yards.value:
        density = batch.tons * POUNDS_PER_TON / batch.yards
    return _by_either_measure(*(_within(book, rows, [batch], measure, density) for measure in (_tons, _yards)))


def site_covers(book: Book) -> Fact:
    """Whether all the batches hold the whole ledger. The log may begin late, so a shortfall asks for the stock."""
    rows, density, opening = book.rows(Outgoing), book.form(Stock).density, book.form(OpeningStock).yards
    made = [each for each in book.rows(Batch) if each.finished.value or has_quantity(each)]
    alone = _by_either_measure(*(_within(book, rows, made, measure, density) for measure in (_tons, _yards)))
    if alone.value is not False or opening.value == 0:
        return alone
    return _within(book, rows, made, _yards, density, opening)


def ledger_entries(book: Book, batch: str | None) -> Sequence[Outgoing]:
    return book.where(Outgoing, Outgoing.batch, batch)
