"""What the herd, the log and the plan show of the waste that is made, and of the share that is applied to land."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal

from core.model.book import Book
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, shown_by
from core.values.logic import YES, Fact, all_of, answered, holds, less_than, more_than
from core.values.quantities import Quantity, constant, total
from core.values.traced import Traced
from core.values.units import DAYS_PER_YEAR, POUNDS_PER_TON, WHOLE
from worksheets.land.applications import YEAR
from worksheets.site.herd import Species, requested_groups
from worksheets.siting.elsewhere import rows_in
from worksheets.siting.law import DesignLaw
from worksheets.siting.storage.balance import PumpOut
from worksheets.siting.storage.inflow import Hauling, WasteKind, WasteSource
from worksheets.siting.storage.manure import RATES, Manure
from worksheets.siting.storage.routing import all_streams

POUNDS_PER_GALLON = Quantity(Decimal("8.34"), unit="lb/gal")
"""Water's weight, by which liquid and solid waste are added up."""
DRAWN_FROM_STOCK = Quantity(Decimal("1.25"))
"""No rule sets it. A year's spreading may be this many times its share, since storage can be drawn down."""
LEAST_SHARE_EXCRETED = Quantity(Decimal("0.25"))
"""No rule sets it. Manure that dries on a lot or in litter still keeps about this share of its weight."""


def _in_tons(amount: Quantity, unit: str | None) -> Quantity:
    return amount * POUNDS_PER_GALLON / POUNDS_PER_TON if unit == "gal" else amount


def _tons_excreted(book: Book, species: Species) -> Quantity:
    """In a year, by the types that the table has a rate for."""
    rates = DesignLaw.of(book).manure
    groups = (each for each in requested_groups(book) if each.livestock.species is species)
    daily = (
        each.head * rates.number(row, "weight") for each in groups for row in RATES.rows_tagged(each.livestock)[:1]
    )
    return total(daily) * DAYS_PER_YEAR / POUNDS_PER_TON


def _suits_the_herd(book: Book, species: Species) -> Fact:
    typed = [each for each in book.rows(WasteSource) if each.kind.value is WasteKind.ANIMAL]
    own = [each for each in typed if each.species.value is species]
    worked_out = [each.species.value for each in book.rows(Hauling)]
    worked_out += [each.animal_type.value.species for each in book.rows(Manure) if each.animal_type.value]
    if not own or species in worked_out:
        return YES
    stated = total(_in_tons(each.volume, each.measure.value).given(each.measure) for each in own)
    if not less_than(stated, (tons := _tons_excreted(book, species)) * LEAST_SHARE_EXCRETED).value:
        return YES
    entry, unit = own[0].volume, own[0].measure.value
    volume = reconciled(book, entry, (tons / _in_tons(constant(1), unit)).round(0), "the herd, at published rates")
    return holds(volume.value == entry.value, volume, otherwise="The volumes typed are too small for the herd.")


def volumes_suit_the_herd(book: Book) -> Fact:
    """Typed animal waste is in conflict with published rates where it weighs far less than the herd excretes."""
    return all_of(*(_suits_the_herd(book, species) for species in Species))


def _tons_spread(book: Book, tables: Sequence[str]) -> dict[str, Decimal]:
    """The known weights, for the year of the log that ends today and for each calendar year of the plan."""
    today = book.as_of.value or date.max
    tons: defaultdict[str, Decimal] = defaultdict(Decimal)
    for table in tables:
        for row in rows_in(book, table):
            if (day := row.date.value) and row.unit.value and day > today - timedelta(YEAR):
                period = "Logged in the last year" if table == "applications" else f"Planned for {day.year}"
                tons[period] += _in_tons(row.total, row.unit.value).value or 0
    return tons


def _any_spread(book: Book, tables: Sequence[str]) -> Iterator[Objection]:
    since = (book.as_of.value or date.max) - timedelta(YEAR)
    for table in reversed(tables):
        for row in rows_in(book, table):
            if (row.date.value or date.max) > since:
                yield from shown_by(book, row, Fact(True, parts=(row.date,)), "Waste is applied to land.")
    for pump_out in book.rows(PumpOut):
        yield from shown_by(book, pump_out, pump_out.to_field)


def more_is_spread(book: Book, share: Quantity, change: Traced[str]) -> Iterator[Objection]:
    """A stated change of practice sets aside the log, and never the plan."""
    tables = ["planned-applications"] if change.is_answer else ["applications", "planned-applications"]
    if share.value == 0:
        yield from _any_spread(book, tables)
    elif share.value != WHOLE.value and (streams := all_streams(book)):
        made = total(_in_tons(each.yearly, each.measure.value).given(each.measure) for each in streams)
        stated = (made * share / WHOLE).named("That share of the yearly waste", "tons", 0)
        for period, tons in _tons_spread(book, tables).items():
            spread = Quantity(tons).named(period, "tons", 0)
            if more_than(spread, stated * DRAWN_FROM_STOCK).value:
                yield Objection(f"{period}: {spread}. {stated.label}: {stated}.", answered(share))
