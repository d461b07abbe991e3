"""Worksheet 3's arithmetic: the waste that the herd makes, and the acres for each animal unit."""

from decimal import Decimal

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.values.logic import YES, Fact, all_of, holds, less_than
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.units import DAYS_PER_YEAR, POUNDS_PER_TON, WHOLE
from worksheets.shared.land.fields import CropField, acres_available
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.animal_units import animal_units, group_units
from worksheets.shared.site.herd import HerdGroup, Livestock, Species, requested_groups
from worksheets.siting.records.waste_and_nutrients import CHECKLIST, Answer, LandBase, Question
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.sources import RATES, Hauling, Manure, WasteKind, WasteSource

POUNDS_PER_GALLON = Quantity(Decimal("8.34"), unit="lb/gal")
"""Water's weight, by which liquid and solid waste are added up."""
LEAST_SHARE_EXCRETED = Quantity(Decimal("0.25"))
"""No rule sets it. Manure that dries on a lot or in litter still keeps about this share of its weight."""


def in_tons(amount: Quantity, unit: str | None) -> Quantity:
    return amount * POUNDS_PER_GALLON / POUNDS_PER_TON if unit == "gal" else amount


def _tons_excreted(book: Book, species: Species) -> Quantity:
    """The tons that a species excretes in a year, counting the types that the table has a rate for."""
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
    """Whether typed animal waste is credible. It conflicts with published rates if it weighs far less."""
    return all_of(*(_suits_the_herd(book, species) for species in Species))


_RATIO_ROWS = {
    Species.DAIRY: "cattle",
    Species.BEEF: "cattle",
    Species.SWINE: "swine",
    Species.POULTRY: "chickens-ducks",
    Species.SHEEP: "sheep-goats",
    Species.GOATS: "sheep-goats",
}


def ratio_for(book: Book, group: HerdGroup) -> Quantity:
    row = "turkeys" if group.livestock is Livestock.TURKEYS else _RATIO_ROWS[group.livestock.species]
    return WasteLaw.of(book).acre_ratios.number(row)


@derived
def required_ratio(book: Book) -> Quantity:
    """The rule gives no way to mix species, so the strictest one present is used."""
    ratios = {ratio.label: ratio for group in requested_groups(book) if (ratio := ratio_for(book, group)).label}
    strictest = greatest(*ratios.values()) if ratios else Quantity(None)
    return strictest.given(animal_units(book)).named("Ratio for the exemption", "acres/AU")


@derived
def units_spread(book: Book) -> Quantity:
    return (animal_units(book) * book.form(LandBase).spread / WHOLE).named("Animal units whose waste is spread", "AU")


def acres_entered(book: Book) -> Quantity:
    typed = book.form(LandBase).acres
    return typed.otherwise(acres_available(book)) if book.rows(CropField) else typed


def acres_for_spreading(book: Book) -> Quantity:
    typed, entered = book.form(LandBase).acres, acres_entered(book)
    return least(typed, acres_available(book)) if not typed.is_blank and book.rows(CropField) else entered


def acres_per(book: Book, units: Quantity, label: str) -> Quantity:
    return (acres_for_spreading(book) / units).named(label, "acres/AU", 2, against=[required_ratio(book)])


@derived
def acre_ratio(book: Book) -> Quantity:
    return acres_per(book, units_spread(book), "Acres per animal unit")


def whole_herd_ratio(book: Book) -> Quantity:
    return acres_per(book, animal_units(book), "Acres per animal unit, counting the whole herd")


def weighted_acres(book: Book) -> Quantity:
    need = total(group_units(book, group) * ratio_for(book, group) for group in requested_groups(book))
    return (need * book.form(LandBase).spread / WHOLE).named("Acres needed, weighting each species", "acres", 1)


def must_describe_disposal(land: LandBase) -> bool:
    return bool(land.other.value) or land.spread.value == 0


def checklist_answers_tagged(book: Book, tag: str = "") -> list[Answer]:
    return [book.slot(Answer, question) for question in Question if not tag or CHECKLIST.shipped.tagged(question, tag)]
