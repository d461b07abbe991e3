"""Crops by field and year, with what UW's A2809 says that each needs and removes."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, ChoicesField, DateField, LinkField, NumberField, TextField, YearField
from core.model.records import Record
from core.values.choices import Choice, Option
from core.values.logic import NO, Fact, Statement, answered, any_of, at_least, at_most, claimed, less_than, more_than
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.traced import Place, Traced, blank_places
from core.values.units import WHOLE
from worksheets.shared.land.fields import SANDY_GROUPS, CropField, SoilGroup
from worksheets.shared.land.soil import Texture
from worksheets.shared.land.soil_tests import SoilTest, soil_test
from worksheets.shared.law import Agronomy

CROPS = Agronomy.crops.shipped
Crop = CROPS.options()
_KINDS = {key: row.tags for key, row in CROPS.rows.items()}
OFF_IN_SUMMER = {key for key, tags in _KINDS.items() if tags.isdisjoint({"corn", "legume", "perennial"})}
Stand = Agronomy.stands.shipped.options()
_NEW_CROP_YEAR = 9
"""The month from which nutrients are for next year's crop, where no harvest date says."""
_AFTER_GRAIN = {SoilGroup.HIGH: "high-after-grain", SoilGroup.MEDIUM: "medium-after-grain"}
SANDS = (Texture.SAND, Texture.LOAMY_SAND)
_NONE = constant(0, "lb/acre")
_MOST_NITROGEN = {"forage": Quantity(Decimal(80), unit="lb/dry ton"), "soybean": Quantity(Decimal(6), unit="lb/bu")}
"""More nitrogen than any legume takes up for each unit of its yield. No rule sets these."""
_TABLES = "A2809's tables"


class PriceRatio(Option):
    LOWEST = "0.05", "Ratio 0.05"
    LOW = "0.075", "Ratio 0.075, wheat"
    USUAL = "0.10", "Ratio 0.10"
    RAISED = "0.125", "Ratio 0.125, wheat"
    HIGH = "0.15", "Ratio 0.15, corn"
    HIGHEST = "0.20", "Ratio 0.20, corn"


class Tillage(Option):
    NONE = "none", "None"
    PLOWED = "plowed", "Chisel or moldboard"
    CONTOUR = "contour", "Chisel or moldboard, on the contour"
    OTHER = "other", "Other"


class Practice(Option):
    NONE = "none", "None of these"
    STRIPS = "contour-strips", "Contour strips or buffers"
    RESIDUE = "residue", "All residue left, no fall tillage"
    HALF = "half", "Strips on at most half the field"
    QUARTER = "quarter", "A quarter of the field at a time"


class CropYear(Record, table="crops", title="Crops"):
    field = LinkField("Field", CropField).known_as("Field name")
    year = YearField("Crop year", help="The year of harvest.").known_as("Year")
    crop = ChoiceField("Crop", Crop)
    goal = NumberField("Yield goal", help="Per acre, in the crop's unit.")
    harvest = NumberField("Yield", help="What was really harvested. It then replaces the goal.")
    straw = NumberField("Straw removed", "dry tons/acre")
    planted = DateField("Planted", help="Or when it will be.")
    harvested = DateField("Harvested", help="Nutrients put on after this day are for next year's crop.")
    p_index = NumberField("P Index", help="For this year, from SnapPlus.").known_as("Annual Total PI")

    previous = ChoiceField("Previous crop", Crop)
    stand = ChoiceField("Legume stand", Stand, help="Of the forage legume that this crop follows.")
    ratio = ChoiceField(
        "N to crop price ratio", PriceRatio, help="A pound of nitrogen over a bushel of corn or wheat."
    ).known_as("Price ratio")
    need = NumberField("N need", "lb/acre", most=1000, help="Before credits. For a legume, the N that it removes.")
    legume_credit = NumberField("Legume credit", "lb/acre", most=1000)
    carryover = NumberField(
        "Other N credits",
        "lb/acre",
        most=1000,
        help="From manure or legumes before these records, green manure, or other waste. Needed for the first year.",
    )
    removal = NumberField("P₂O₅ removed", "lb/acre", most=1000).known_as("P2O5 removed")
    phosphate_need = NumberField("P₂O₅ need", "lb/acre", most=1000, help="Before credits.").known_as("P2O5 need")
    potash_need = NumberField("K₂O need", "lb/acre", most=1000, help="Before credits.").known_as("K2O need")
    lime_need = NumberField("Lime need", "tons/acre", most=50, help="In the grade that the farm buys.")
    source = TextField("Source of your own figures").known_as("Source of figures typed")

    cover_crop = DateField(
        "Cover crop established", help="When a cover crop ahead of this crop was established."
    ).known_as("Cover crop up")
    residue = NumberField("Residue cover", "%", most=100, help="The least that is left after spreading.")
    tillage = ChoiceField("Fall tillage", Tillage, help="In the fall before this crop.")
    practices = ChoicesField("Winter runoff practices", Practice)
    key = (field, year)
    this_year_dates = (planted,)


def _is_of_kind(crop: Choice[Option], *kinds: str) -> bool | None:
    return None if crop.value is None else not _KINDS[crop.value].isdisjoint(kinds)


def is_a(crop: Choice[Option], *kinds: str) -> Fact:
    """Whether the crop has any of these tags in A2809's table, such as “legume”."""
    return Statement(_is_of_kind(crop, *kinds), parts=(crop,), words=lambda: f"{crop.label}: {crop.text}.")


@derived
def crops_of(book: Book, field: CropField) -> Mapping[int, CropYear]:
    rows = book.where(CropYear, CropYear.field, field.id)
    return {year: row for row in rows if (year := row.year.value) is not None}


def crop_year_of(crops: Mapping[int, Any], day: date) -> int:
    """The crop year that a day belongs to. `crops` are a field's rows by year, each with the day it was `harvested`."""
    harvested = crops[day.year].harvested.value if day.year in crops else None
    return day.year + (day > harvested if harvested else day.month >= _NEW_CROP_YEAR)


def soil_test_for(book: Book, field: CropField, year: int) -> SoilTest:
    """The soil test on which a crop year's needs rest."""
    return soil_test(book, field, date(year, _NEW_CROP_YEAR, 1))


def previous_crop(book: Book, row: CropYear) -> Choice[Option]:
    """The crop before, as typed or as the row for the year before gives it."""
    before = _year_before(book, row)
    if before and row.previous.value is None:
        return before.crop
    return reconciled(book, row.previous, before.crop if before else None, "the year before", stands_in=True)


@derived
def _soil_group(book: Book, field: CropField) -> Choice[SoilGroup]:
    """The soil group, in conflict with a texture that belies it. A2809's sandy group is sands and loamy sands."""
    group, texture = field.soil_group, field.texture
    if texture.value in (None, Texture.PEAT, Texture.MUCK) or (texture.value in SANDS) == (group.value in SANDY_GROUPS):
        return group
    implied = SoilGroup.SANDY if texture.value in SANDS else SoilGroup.HIGH
    return reconciled(book, group, Choice(implied, parts=(texture,)), "the soil texture")


@derived
def _year_before(book: Book, row: CropYear) -> CropYear | None:
    field = book.follow(row.field)
    return crops_of(book, field).get(row.year.value - 1) if field and row.year.value else None


@derived
def follows_sod(book: Book, row: CropYear) -> bool:
    """Whether a perennial could have stood since the year before."""
    return bool(_is_of_kind(previous_crop(book, row), "perennial", "forage"))


def was_tilled(crops: Mapping[int, CropYear], year: int, years: Quantity) -> Fact:
    """Whether the records show fall tillage for any of so many crops, up to this year's."""
    rows = (crops.get(year - back) for back in range(int(years.value or 1)))
    return any_of(*(claimed(~row.tillage.is_(Tillage.NONE)) for row in rows if row))


def ratio_of(row: CropYear) -> Choice[PriceRatio]:
    return row.ratio.otherwise(Choice(PriceRatio.USUAL)) if _is_of_kind(row.crop, "corn", "wheat") else row.ratio


def _blank(*lacking: Traced[Any]) -> Quantity:
    return Quantity(None, parts=lacking, unit="lb/acre")


def _grain_rate(book: Book, field: CropField, row: CropYear, column: str) -> Quantity:
    """A2809's nitrogen rate for corn or wheat, which goes by soil group and the crop before."""
    law, group, previous = Agronomy.of(book), _soil_group(book, field), previous_crop(book, row)
    corn, sandy, after_grain = (
        _is_of_kind(row.crop, "corn"),
        group.value in SANDY_GROUPS,
        _is_of_kind(previous, "soybean", "grain"),
    )
    if group.value is None or (after_grain is None and not sandy):
        return _blank(answered(group, previous))
    if column not in (law.corn if corn else law.wheat).shipped.columns:
        return _blank()
    if corn:
        return law.corn.number(_AFTER_GRAIN.get(group.value, group.value) if after_grain else group.value, column)
    rate = law.wheat.number("sandy" if sandy else "after-grain" if after_grain else "loamy", column)
    return rate if _is_of_kind(row.crop, "overwintering") else rate - law.spring_wheat


def _tabled_need(book: Book, field: CropField, row: CropYear) -> Quantity:
    """A2809's nitrogen need. It is blank for a legume, and for corn or wheat on soil high in organic matter."""
    if row.crop.value is None or _is_of_kind(row.crop, "legume") or row.year.value is None:
        return _blank(row.crop)
    classes = (law := Agronomy.of(book)).organic_matter.number
    organic_matter = soil_test_for(book, field, row.year.value).organic_matter.round(1)
    rich = at_least(organic_matter, classes("rich"))
    if _is_of_kind(row.crop, "corn", "wheat"):
        return _blank() if rich.value else _grain_rate(book, field, row, str(ratio_of(row).value)).given(rich)
    if rich.value:
        column = "organic" if more_than(organic_matter, classes("organic")).value else "rich"
    else:
        column = "lean" if less_than(organic_matter, classes("usual")).value else "usual"
    return law.crops.number(_by_yield(book, row).value or "", column).given(organic_matter)


def _by_yield(book: Book, row: CropYear) -> Choice[Option]:
    """The crop, which for potatoes is also a class of yield that the goal must reach."""
    classes = Agronomy.of(book).potato_yields
    if row.crop.value not in (keys := list(classes.shipped.rows)):
        return row.crop
    below = (key for key in keys[: keys.index(row.crop.value)] if at_most(row.goal, classes.number(key)).value)
    reached = next(below, None)
    return reconciled(book, row.crop, Choice(Crop(reached), parts=(row.goal,)) if reached else None, "the yield goal")


def _ends_forage(book: Book, row: CropYear) -> Fact:
    if (after := is_a(previous_crop(book, row), "forage")).value is False:
        return after
    return after & ~(is_a(row.crop, "forage") & is_a(row.crop, "perennial"))


def tabled_credit(book: Book, field: CropField, row: CropYear) -> Quantity:
    """A2809's nitrogen credit for the legumes of the two years before."""
    previous, before = previous_crop(book, row), _year_before(book, row)
    ended, ended_earlier = _ends_forage(book, row), _ends_forage(book, before) if before else NO
    if ended.value is ended_earlier.value is _is_of_kind(previous, "pulse", "soybean") is False:
        return _NONE
    law = Agronomy.of(book)
    credit, sandy = law.legume_credits.number, _soil_group(book, field).is_(*SANDY_GROUPS)
    owed = [
        (is_a(previous, "pulse"), credit("pulse")),
        (is_a(previous, "soybean") & ~is_a(row.crop, "corn", "wheat"), credit("soybean")),
    ]
    if before and ended_earlier.value is not False:
        poor = None if before.stand.value is None else law.stands.shipped.tagged(before.stand.value, "poor")
        owed.append((ended_earlier & ~Fact(poor, parts=(before.stand,)), credit("second")))
    terms = [amount.given(due) for fact, amount in owed if (due := fact & ~sandy).value is not False]
    if ended.value is not False:
        first = law.stands.chosen(row.stand, "sandy" if sandy.value else "loamy").given(ended, sandy)
        terms.append(first * credit("clover") / WHOLE if _is_of_kind(previous, "clover") else first)
    amount = total(terms) if terms else _NONE
    # What else is needed turns on the crops before, so nothing else is asked for until they are known.
    unknown = [each for each in (previous, *([previous_crop(book, before)] if before else ())) if each.value is None]
    return _blank(*unknown) if unknown and amount.value is None else amount


def may_be_harvested(book: Book, row: CropYear) -> bool:
    today = book.as_of.or_latest
    return (row.year.value or 0) <= today.year and row.harvested.or_earliest <= today


def yield_of(book: Book, row: CropYear) -> Quantity:
    """The harvest, or the goal until there can have been one."""
    return row.harvest if row.harvest.value is not None and may_be_harvested(book, row) else row.goal


def nutrient_removed(book: Book, row: CropYear, nutrient: str, crop_yield: Quantity | None = None) -> Quantity:
    """The pounds an acre of a nutrient that the crop and any straw take off the field."""
    table = Agronomy.of(book).crops
    amount = (yield_of(book, row) if crop_yield is None else crop_yield) * table.chosen(row.crop, nutrient)
    return amount + row.straw * table.chosen(row.crop, f"straw_{nutrient}") if row.straw.value else amount


def _typed_or_tabled(typed: Quantity, tabled: Quantity) -> Quantity:
    """The entry, or else the tables' figure. The entry is not asked for while the tables lack only other entries."""
    return tabled if typed.is_blank and blank_places([tabled]) else typed.otherwise(tabled)


def _need(book: Book, row: CropYear, tabled: Quantity) -> Quantity:
    """The nitrogen need, in conflict with the tables if it is typed above them. Corn has a ceiling instead."""
    if row.need.value is None or _is_of_kind(row.crop, "corn"):
        return _typed_or_tabled(row.need, tabled)
    most, source = tabled, _TABLES
    if _is_of_kind(row.crop, "legume"):
        uptake = next(pounds for kind, pounds in _MOST_NITROGEN.items() if _is_of_kind(row.crop, kind))
        most, source = row.goal.otherwise(row.harvest) * uptake, "the most that such a yield can take up"
    return reconciled(book, row.need, most, source) if more_than(row.need, most).value else row.need


def _credit(book: Book, row: CropYear, tabled: Quantity) -> Quantity:
    typed = row.legume_credit
    if typed.value is not None and less_than(typed, tabled).value:
        return reconciled(book, typed, tabled, _TABLES, stands_in=True)
    return _typed_or_tabled(typed, tabled)


class Needs(NamedTuple):
    """A crop year's nutrient figures. Each is the entry, with the table's figure standing in where it is empty."""

    need: Quantity
    legume_credit: Quantity
    carryover: Quantity
    removal: Quantity
    """As entered. A limit rests on `yields.removal_of`, which weighs it against the harvests."""
    ceiling: Quantity | None
    """The most that A2809 allows corn, where its need is typed."""
    tabled: Quantity
    allowed: Quantity
    """The need, held to any ceiling."""
    allowance: Quantity
    """The nitrogen left for manure and fertilizer."""


@derived
def needs_of(book: Book, row: CropYear) -> Needs:
    field = book.follow(row.field) or CropField("", {})
    need = _need(book, row, tabled := _tabled_need(book, field, row))
    credit = _credit(book, row, tabled_credit(book, field, row))
    carryover = row.carryover.otherwise(_NONE) if _year_before(book, row) else row.carryover
    capped = row.need.value is not None and _is_of_kind(row.crop, "corn")
    ceiling = _grain_rate(book, field, row, "top") if capped else None
    allowed = (need if ceiling is None else least(need, ceiling)).given(row.crop)
    allowance = greatest(allowed - credit - carryover, _NONE).named("Nitrogen need less credits", "lb/acre")
    return Needs(
        need,
        credit,
        carryover,
        row.removal.otherwise(nutrient_removed(book, row, "phosphate")),
        ceiling,
        tabled,
        allowed,
        allowance,
    )


def no_crop(field: CropField, year: int) -> Quantity:
    """A blank that asks for the row of a crop year that has none."""
    return Quantity(None, CropYear.title, origin=Place(CropYear("", {"field": field.id, "year": year})))
