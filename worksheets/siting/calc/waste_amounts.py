"""TODO What the herd, the log and the plan show of the waste that is made, and of the share that is applied to land."""

from decimal import Decimal

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.logic import YES, Fact, all_of, holds, less_than
from core.values.quantities import Quantity, constant, total
from core.values.units import DAYS_PER_YEAR, POUNDS_PER_TON
from worksheets.shared.site.herd import Species, requested_groups
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.inflow import Hauling, WasteKind, WasteSource
from worksheets.storage.records.manure import RATES, Manure

POUNDS_PER_GALLON = Quantity(Decimal("8.34"), unit="lb/gal")
"""Water's weight, by which liquid and solid waste are added up."""
LEAST_SHARE_EXCRETED = Quantity(Decimal("0.25"))
"""No rule sets it. Manure that dries on a lot or in litter still keeps about this share of its weight."""


def in_tons(amount: Quantity, unit: str | None) -> Quantity:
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
    stated = total(in_tons(each.volume, each.measure.value).given(each.measure) for each in own)
    if not less_than(stated, (tons := _tons_excreted(book, species)) * LEAST_SHARE_EXCRETED).is_true:
        return YES
    entry, unit = own[0].volume, own[0].measure.value
    volume = reconciled(book, entry, (tons / in_tons(constant(1), unit)).round(0), "the herd, at published rates")
    return holds(volume.value == entry.value, volume, otherwise="The volumes typed are too small for the herd.")


def volumes_suit_the_herd(book: Book) -> Fact:
    """Typed animal waste is in conflict with published rates where it weighs far less than the herd excretes."""
    return all_of(*(_suits_the_herd(book, species) for species in Species))
