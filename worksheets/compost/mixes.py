"""Mixes, by weight or by volume, and their C:N ratio and moisture. Ratios are never averaged: dry masses are added."""

from collections.abc import Sequence

from core.book import Book, derived
from core.fields import LinkField, NumberField, TextField
from core.quantities import Quantity, least, total
from core.records import Record, Slot
from core.units import WHOLE
from worksheets.compost import materials
from worksheets.compost.law import ProcessLaw
from worksheets.compost.materials import Feedstock


class Ingredient(Record, table="mixes", title="Mixes"):
    mix = TextField("Mix")
    material = LinkField("Material", Feedstock)
    weight = NumberField("Wet weight", "lb")
    volume = NumberField("Volume", "cy", help="Used, with the bulk density, only where the weight is empty.")
    available = NumberField("Available", "lb", help="The most that the solver may use.")
    key = (mix, material)


class Mix(Slot, table="mix-details", title="Mix details"):
    """A mix exists by being named in its ingredients' rows."""

    name = TextField("Mix")
    ph = NumberField("Measured pH of the mix", most=14, help="pH does not average, so it has to be measured.")
    target_ratio = NumberField("Target C:N", least=1, most=1000)
    target_moisture = NumberField("Target moisture", "%", least=1, most=99)
    key = (name,)


@derived
def _by_mix(book: Book) -> dict[str, list[Ingredient]]:
    names: dict[str, str] = {}
    grouped: dict[str, list[Ingredient]] = {}
    for row in book.rows(Ingredient):
        if name := row.mix.value:
            grouped.setdefault(names.setdefault(name.casefold(), name), []).append(row)
    return grouped


def all_mixes(book: Book) -> Sequence[Mix]:
    return [book.slot(Mix, name) for name in _by_mix(book)]


def ingredients(book: Book, name: str) -> Sequence[Ingredient]:
    return next((rows for each, rows in _by_mix(book).items() if each.casefold() == name.casefold()), [])


def weight(book: Book, row: Ingredient) -> Quantity:
    feedstock = book.follow(row.material)
    by_volume = feedstock and row.volume.value is not None
    return (
        row.weight.otherwise(row.volume * materials.density(book, feedstock)) if feedstock and by_volume else row.weight
    )


def _parts(book: Book, mix: Mix) -> list[tuple[Quantity, Feedstock | None, Ingredient]]:
    rows = ingredients(book, mix.id)
    return [(mass, book.follow(row.material), row) for row in rows if (mass := weight(book, row)).value != 0]


def _unnamed(row: Ingredient) -> Quantity:
    return Quantity(None, parts=(row.material,))


@derived
def mix_moisture(book: Book, mix: Mix) -> Quantity:
    parts = _parts(book, mix)
    water = total(mass * materials.moisture(book, each) if each else _unnamed(row) for mass, each, row in parts)
    return (water / total(mass for mass, _, _ in parts)).named("Moisture of the mix", "%", 2)


@derived
def mix_ratio(book: Book, mix: Mix, capped: bool) -> Quantity:
    """With `capped`, no material is credited with more carbon than is credible."""
    law, carbon, nitrogen = ProcessLaw.of(book), [], []
    for mass, each, row in _parts(book, mix):
        if each is None:
            return _unnamed(row).named("C:N of the mix")
        if (moisture := materials.moisture(book, each)).value == WHOLE.value:
            continue
        dry = (mass * (WHOLE - moisture) / WHOLE).named(f"Dry mass, {book.name(each)}", "lb", 1)
        share = materials.carbon(book, each)
        carbon.append(dry * (least(share, law.credible_carbon) if capped else share) / WHOLE)
        nitrogen.append(dry * materials.nitrogen(book, each) / WHOLE)
    ratio = total(carbon).named("Carbon", "lb", 1) / total(nitrogen).named("Nitrogen", "lb", 2)
    return ratio.named(f"C:N {'with carbon capped' if capped else 'of the mix'}", places=2, against=[law.least_ratio])
