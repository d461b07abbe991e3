"""The manure that a source made over a period, against what was spread, given away and stored."""

from datetime import date, timedelta
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.quantities import Quantity, constant, total
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.land.applications import YEAR
from worksheets.shared.site.animal_units import animal_units, animal_units_today
from worksheets.spreading.calc.hauling import spread_between, stocks_of
from worksheets.spreading.calc.manure import latest
from worksheets.spreading.calc.supply import yearly_entry
from worksheets.spreading.records.manure import Estimate, Source
from worksheets.storage.calc.routing import streams_through


class Account(NamedTuple):
    """One source's manure over a period, and the gap that is not accounted for."""

    first: date
    last: date
    produced: Quantity
    spread: Quantity
    transferred: Quantity
    stored: Quantity
    gap: Quantity


def _made_today(book: Book, source: Source) -> Quantity:
    """What today's herd makes in a year. Rain and runoff do not shrink with the herd."""
    storage, typed_for = book.follow(source.storage), book.form(Estimate).herd_size
    share = animal_units_today(book) / (animal_units(book) if storage else typed_for.otherwise(animal_units(book)))
    if storage and source.yearly.value is None and (streams := streams_through(book, storage)):
        share = total(each.yearly * share if each.grows_with_herd else each.yearly for each in streams)
        share /= total(each.yearly for each in streams)
    return yearly_entry(book, source) * share


@derived
def account_of(book: Book, source: Source) -> Account:
    """The account between the last two measurements or, without a recent pair, for the last year."""
    today, manure = book.as_of.or_latest, latest(book, source)
    stocks = stocks_of(book, source)[-2:]
    first, last, stored, transferred = today - timedelta(YEAR), today, constant(0), constant(0)
    if len(stocks) > 1 and stocks[-1][0] > first:
        (first, opening), (last, closing) = stocks
        stored, transferred = closing.amount - opening.amount, closing.transferred.otherwise(transferred)
    unit = manure.unit.value.plural if manure.unit.value else ""
    produced = (_made_today(book, source) * (last - first).days / DAYS_PER_YEAR).named("Produced", unit, 0)
    spread = spread_between(book, source, first, last).named("Spread", unit, 0)
    transferred, stored = transferred.named("Given or sold", unit, 0), stored.named("Added to storage", unit, 0)
    gap = (produced - spread - transferred - stored).named("Not accounted for", unit, 0)
    return Account(first, last, produced, spread, transferred, stored, gap)
