"""What the manure drawn from a storage shows of it: how much was on hand, and whether it is liquid.

The spreading program keeps these rows and imports this package, so they are found by their names in the file format.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from core.rules.amounts import Amount, covered
from core.values.logic import less_than
from core.values.quantities import Quantity
from core.values.units import POUNDS_PER_TON, cubic_feet_in
from worksheets.shared.law import CafoLaw
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import usable_capacity
from worksheets.storage.calc.vessels import feeders
from worksheets.storage.records.manure import in_unit
from worksheets.storage.records.vessels import Measure, unit_of

_HEAVIEST = Quantity(Decimal(16), unit="lb/gal")
"""No rule sets it. It is about the weight of wet sand, for tons of unknown density in storage measured in gallons."""
_MEASURES = {"lb/1000 gal": Measure.GALLONS, "liquid": Measure.GALLONS, "lb/ton": Measure.TONS, "solid": Measure.TONS}


def _linked(book: Book, table: str, link: str, id: str) -> Sequence[Any]:
    kind = book.catalog.tables[table]
    return book.where(kind, kind.fields[link], id)


def _in_unit_of(book: Book, structure: Structure, source: Any, amount: Quantity) -> Quantity:
    """A stock is in the unit of its source's latest analysis."""
    analyses = sorted(_linked(book, "analyses", "source", source.id), key=lambda each: each.sampled.or_earliest)
    clues = (*(each.basis for each in reversed(analyses)), source.basis, source.state)
    unit = unit_of(book, structure)
    if next((_MEASURES[each.value] for each in clues if each.value), unit) == unit:
        return amount.named(amount.label, unit, 0)
    if unit == Measure.GALLONS:
        converted: Quantity = amount * POUNDS_PER_TON / source.density.otherwise(_HEAVIEST)
    else:
        converted = in_unit(book, structure, cubic_feet_in(amount))
    return converted.named(amount.label, unit, 0)


def _counted_with(book: Book, structure: Structure) -> Iterator[Structure]:
    """It, and the storage upstream from which no source is drawn, since its stock may then count theirs."""
    yield structure
    for feeder in feeders(book, structure):
        if not _linked(book, "sources", "storage", feeder.id) and unit_of(book, feeder) == unit_of(book, structure):
            yield from _counted_with(book, feeder)


def liquid_drawn_from(book: Book, structure: Structure) -> Iterator[Objection]:
    """Each current source whose solids, or else whose form, make it liquid under ch. NR 243."""
    for source in _linked(book, "sources", "storage", structure.id):
        thin = less_than(source.solids, CafoLaw.of(book).solid_from)
        if not source.retired.value:
            yield from shown_by(book, source, source.state.is_("liquid") if thin.value is None else thin)


def overfilled(book: Book, structure: Structure) -> Iterator[Objection]:
    """Each day on which more was on hand than fits below the reserve."""
    days: defaultdict[date | None, list[Amount]] = defaultdict(list)
    for source in _linked(book, "sources", "storage", structure.id):
        for stock in _linked(book, "manure-stocks", "source", source.id):
            days[stock.date.value].append(Amount(_in_unit_of(book, structure, source, stock.amount), stock))
    room = [Amount(usable_capacity(book, each)) for each in _counted_with(book, structure)]
    for stocks in days.values():
        if (fits := covered(book, stocks, room, "On hand", "Usable capacity")).value is False:
            yield Objection(" ".join(fits.reasons()), ~fits)
