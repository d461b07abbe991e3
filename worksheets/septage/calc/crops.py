"""TODO Land application sites: their soil, their papers, their approvals and their crops."""

from collections.abc import Mapping
from typing import NamedTuple

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.values.choices import Choice
from core.values.logic import more_than
from core.values.quantities import Quantity
from core.values.spellings import squeezed
from core.values.traced import Traced
from worksheets.septage.calc import crop_names
from worksheets.septage.records.sites import CropKind, CropRecord, Harvest, Season, SeptageField
from worksheets.shared.land.crops import CROPS


@derived
def seasons_of(book: Book, site: SeptageField) -> Mapping[int, Season]:
    return {year: row for row in book.where(Season, Season.site, site.id) if (year := row.year.value) is not None}


def _kind(key: str) -> CropKind:
    if CROPS.tagged(key, "soybean"):
        return CropKind.SOYBEANS
    return CropKind.LEGUME if CROPS.tagged(key, "legume") or CROPS.tagged(key, "pulse") else CropKind.OTHER


def kind_of(row: CropRecord) -> Choice[CropKind]:
    """Unless it is chosen, it follows from a name that fits only one kind."""
    kinds = set(map(_kind, crop_names.crops_begun_by(row.crop.text)))
    return row.kind.otherwise(Choice(kinds.pop(), parts=(row.crop,))) if len(kinds) == 1 else row.kind


def _part(key: str) -> Harvest | None:
    """Whether peas and beans touch the soil is for the grower to say."""
    return Harvest.ROOTS if key.startswith("potato") else None if CROPS.tagged(key, "pulse") else Harvest.PLAIN


def harvested_part(row: CropRecord) -> Choice[Harvest]:
    parts = set(map(_part, crop_names.crops_begun_by(row.crop.text)))
    part = parts.pop() if len(parts) == 1 else None
    return row.part.otherwise(Choice(part, parts=(row.crop,))) if part else row.part


class Crop(NamedTuple):
    name: Traced[str]
    kind: Choice[CropKind]
    need: Quantity
    other_n: Quantity


def _kinds_named(name: Traced[str]) -> set[CropKind]:
    vegetable = crop_names.words_in(name.text) & (crop_names.ROOTS | crop_names.ON_THE_SOIL | crop_names.TURF)
    return {*map(_kind, crop_names.crops_mentioned_in(name.text)), *([CropKind.OTHER] if vegetable else [])}


def _kind_held_to(book: Book, row: CropRecord, name: Traced[str]) -> Choice[CropKind]:
    """The kind, against the crop's name. No choice lifts the limit that soybeans have of their own."""
    kind, named = kind_of(row), _kinds_named(name)
    soy = row.crop.value and named == {CropKind.SOYBEANS}
    if soy or (kind.value is CropKind.LEGUME and "soy" in squeezed(row.crop.text)):
        return Choice(CropKind.SOYBEANS, kind.label, (row.crop,))
    if not named or kind.value in named:
        return kind
    return reconciled(book, kind, Choice(min(named), parts=(name,)), f"the crop's name, “{name.text}”")


def _need_held_to(book: Book, need: Quantity, name: Traced[str]) -> Quantity:
    most = crop_names.highest_need(name)
    return reconciled(book, need, most, "A2809's highest rate for that crop") if more_than(need, most).value else need


def usual_crop(book: Book, site: SeptageField) -> Crop:
    """The usual crop."""
    return Crop(
        site.crop, _kind_held_to(book, site, site.crop), _need_held_to(book, site.need, site.crop), site.other_n
    )


def _is_another_crop(site: SeptageField, row: Season) -> bool:
    return bool(row.crop.value) or row.kind.value not in (None, kind_of(site).value)


def crop_in(book: Book, site: SeptageField, year: int) -> Crop:
    """That year's row if it has a crop or a kind of its own. Otherwise the usual crop fills what it leaves empty."""
    row = seasons_of(book, site).get(year)
    if row is None:
        return usual_crop(book, site)
    if _is_another_crop(site, row):
        name = row.crop if row.crop.value else site.crop
        crop = Crop(row.crop, _kind_held_to(book, row, name), _need_held_to(book, row.need, name), row.other_n)
    else:
        usual = usual_crop(book, site)
        need = row.need.otherwise(usual.need) if row.need.value is None else _need_held_to(book, row.need, site.crop)
        crop = Crop(site.crop, usual.kind, need, row.other_n.otherwise(site.other_n))
    if more_than(noted := crop_names.nitrogen_named(row.other_nutrients), crop.other_n).value:
        return crop._replace(other_n=reconciled(book, crop.other_n, noted, "that year's other nutrients"))
    return crop


def harvested_part_in(site: SeptageField, row: Season) -> Choice[Harvest]:
    return harvested_part(row) if _is_another_crop(site, row) else row.part.otherwise(harvested_part(site))


_PARTS_NAMED = {
    Harvest.ROOTS: crop_names.ROOTS,
    Harvest.TOUCHING: crop_names.ON_THE_SOIL,
    Harvest.TURF: crop_names.TURF,
}


def reconciled_harvested_part(book: Book, site: SeptageField, row: Season) -> Choice[Harvest]:
    """What is harvested, against the crop's name."""
    name = row.crop if row.crop.value else site.crop
    named = next((part for part, words in _PARTS_NAMED.items() if words & crop_names.words_in(name.text)), None)
    return reconciled(
        book, harvested_part_in(site, row), Choice(named, parts=(name,)), f"the crop's name, “{name.text}”"
    )
