"""The crop on a site in each year: its kind, its nitrogen and what is harvested, reconciled with its name."""

from collections.abc import Mapping
from typing import NamedTuple

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.values.choices import Choice
from core.values.logic import more_than
from core.values.quantities import Quantity
from core.values.spellings import normalize_name
from core.values.traced import Traced, first_filled
from worksheets.septage.calc import crop_names
from worksheets.septage.records.sites import CropKind, CropRecord, Harvest, Season, SeptageField
from worksheets.shared.land.crops import CROPS


@derived
def seasons_of(book: Book, site: SeptageField) -> Mapping[int, Season]:
    return {
        year: season for season in book.where(Season, Season.site, site.id) if (year := season.year.value) is not None
    }


def _kind_in_a2809(key: str) -> CropKind:
    if CROPS.tagged(key, "soybean"):
        return CropKind.SOYBEANS
    return CropKind.LEGUME if CROPS.tagged(key, "legume") or CROPS.tagged(key, "pulse") else CropKind.OTHER


def kind_of(record: CropRecord) -> Choice[CropKind]:
    """The kind of crop that is chosen or, with none, that of a name which fits only one kind."""
    kinds = set(map(_kind_in_a2809, crop_names.crops_begun_by(record.crop.text)))
    return record.kind.otherwise(Choice(kinds.pop(), parts=(record.crop,))) if len(kinds) == 1 else record.kind


def _part_in_a2809(key: str) -> Harvest | None:
    """Whether peas and beans touch the soil is for the grower to say."""
    return Harvest.ROOTS if key.startswith("potato") else None if CROPS.tagged(key, "pulse") else Harvest.PLAIN


def harvested_part(record: CropRecord) -> Choice[Harvest]:
    parts = set(map(_part_in_a2809, crop_names.crops_begun_by(record.crop.text)))
    part = parts.pop() if len(parts) == 1 else None
    return record.part.otherwise(Choice(part, parts=(record.crop,))) if part else record.part


class Crop(NamedTuple):
    """A crop as the yearly rate sees it: its nitrogen need, and the nitrogen that it has from other sources."""

    name: Traced[str]
    kind: Choice[CropKind]
    need: Quantity
    other_n: Quantity


def _kinds_named(name: Traced[str]) -> set[CropKind]:
    vegetable = crop_names.words_in(name.text) & (crop_names.ROOTS | crop_names.ON_THE_SOIL | crop_names.TURF)
    return {*map(_kind_in_a2809, crop_names.crops_mentioned_in(name.text)), *([CropKind.OTHER] if vegetable else [])}


def _reconciled_kind(book: Book, record: CropRecord, name: Traced[str]) -> Choice[CropKind]:
    """The kind, reconciled with the crop's name. No choice lifts the limit that soybeans have of their own."""
    kind, named = kind_of(record), _kinds_named(name)
    soy = record.crop.value and named == {CropKind.SOYBEANS}
    if soy or (kind.value is CropKind.LEGUME and "soy" in normalize_name(record.crop.text)):
        return Choice(CropKind.SOYBEANS, kind.label, (record.crop,))
    if not named or kind.value in named:
        return kind
    return reconciled(book, kind, Choice(min(named), parts=(name,)), f"the crop's name, “{name.text}”")


def _reconciled_need(book: Book, need: Quantity, name: Traced[str]) -> Quantity:
    most = crop_names.highest_need(name)
    return reconciled(book, need, most, "A2809's highest rate for that crop") if more_than(need, most).is_true else need


def usual_crop(book: Book, site: SeptageField) -> Crop:
    """The crop that counts for every year that has no row of its own."""
    return Crop(
        site.crop, _reconciled_kind(book, site, site.crop), _reconciled_need(book, site.need, site.crop), site.other_n
    )


def _is_another_crop(site: SeptageField, season: Season) -> bool:
    return bool(season.crop.value) or season.kind.value not in (None, kind_of(site).value)


def crop_in(book: Book, site: SeptageField, year: int) -> Crop:
    """The crop of one year. Unless that year has a crop or a kind of its own, the usual crop fills its blanks."""
    season = seasons_of(book, site).get(year)
    if season is None:
        return usual_crop(book, site)
    if _is_another_crop(site, season):
        name = first_filled(season.crop, site.crop)
        crop = Crop(
            season.crop, _reconciled_kind(book, season, name), _reconciled_need(book, season.need, name), season.other_n
        )
    else:
        usual = usual_crop(book, site)
        need = (
            season.need.otherwise(usual.need)
            if season.need.is_blank
            else _reconciled_need(book, season.need, site.crop)
        )
        crop = Crop(site.crop, usual.kind, need, season.other_n.otherwise(site.other_n))
    if more_than(noted := crop_names.nitrogen_named(season.other_nutrients), crop.other_n).is_true:
        return crop._replace(other_n=reconciled(book, crop.other_n, noted, "that year's other nutrients"))
    return crop


def harvested_part_in(site: SeptageField, season: Season) -> Choice[Harvest]:
    return harvested_part(season) if _is_another_crop(site, season) else season.part.otherwise(harvested_part(site))


_PARTS_NAMED = {
    Harvest.ROOTS: crop_names.ROOTS,
    Harvest.TOUCHING: crop_names.ON_THE_SOIL,
    Harvest.TURF: crop_names.TURF,
}


def reconciled_harvested_part(book: Book, site: SeptageField, season: Season) -> Choice[Harvest]:
    """What is harvested in a year, reconciled with the crop's name."""
    name = first_filled(season.crop, site.crop)
    named = next((part for part, words in _PARTS_NAMED.items() if words & crop_names.words_in(name.text)), None)
    return reconciled(
        book, harvested_part_in(site, season), Choice(named, parts=(name,)), f"the crop's name, “{name.text}”"
    )
