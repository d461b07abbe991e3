"""The weight, C:N ratio and moisture of a mix. Ratios are never averaged: dry masses are added up."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.values.quantities import Quantity, total
from core.values.units import WHOLE
from worksheets.compost.calc import materials
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix

DENSITY_VARIES = Decimal("1.5")
"""No rule sets it. A weight and a volume disagree once the bulk density would have to be off by this factor."""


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
    """An ingredient's wet weight, as typed or from its volume. The two are in conflict if they are far apart."""
    feedstock = book.follow(row.material)
    if feedstock is None or row.volume.value is None:
        return row.weight
    by_volume = row.volume * materials.density(book, feedstock)
    if row.weight.value is None:
        return row.weight.otherwise(by_volume)
    both = (row.weight.value, by_volume.value or row.weight.value)
    is_far_off = max(both) > min(both) * DENSITY_VARIES
    return reconciled(book, row.weight, by_volume if is_far_off else None, "its volume", stands_in=True)


def materials_in(book: Book, mix: Mix) -> list[Feedstock]:
    return [each for _, each, _ in _parts(book, mix) if each]


def unmixed(book: Book) -> list[Feedstock]:
    """The materials that no mix has any of."""
    mixed = {each for mix in all_mixes(book) for each in materials_in(book, mix)}
    return [each for each in book.rows(Feedstock) if each not in mixed]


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


def _ratio(book: Book, mix: Mix, carbon_of: Callable[[Book, Feedstock], Quantity], label: str) -> Quantity:
    carbon, nitrogen = [], []
    for mass, each, row in _parts(book, mix):
        if each is None:
            return _unnamed(row).named("C:N of the mix")
        if (moisture := materials.moisture(book, each)).value == WHOLE.value:
            continue
        dry = (mass * (WHOLE - moisture) / WHOLE).named(f"Dry mass, {book.name(each)}", "lb", 1)
        carbon.append(dry * carbon_of(book, each) / WHOLE)
        nitrogen.append(dry * materials.nitrogen(book, each) / WHOLE)
    ratio = total(carbon).named("Carbon", "lb", 1) / total(nitrogen).named("Nitrogen", "lb", 2)
    return ratio.named(label, places=2, against=[ProcessLaw.of(book).least_ratio])


@derived
def mix_ratio(book: Book, mix: Mix) -> Quantity:
    """The mix's ratio of carbon to nitrogen, by dry mass."""
    return _ratio(book, mix, materials.carbon, "C:N of the mix")


@derived
def credible_mix_ratio(book: Book, mix: Mix) -> Quantity:
    """The mix's ratio when no material is credited with more carbon than is credible."""
    return _ratio(book, mix, materials.credible_carbon, "C:N with carbon capped")
