"""TODO Worksheet 3, part B: the land base, and the exemption from the checklist in ATCP 51.16(1)(c)."""

from core.model.book import Book, derived
from core.values.quantities import Quantity, greatest, least
from core.values.units import WHOLE
from worksheets.shared.land.fields import CropField, acres_available
from worksheets.shared.law import WasteLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import HerdGroup, Livestock, Species, requested_groups
from worksheets.siting.records.waste_part_b import LandBase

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
