"""A2809's chapter 7: the class of a soil test, and the P₂O₅ and K₂O that a crop takes in that class."""

from collections.abc import Callable
from itertools import count, takewhile
from typing import NamedTuple

from core.model.book import Book
from core.model.fields import NumberField
from core.rules.law import LawTable
from core.values.choices import Choice, Option
from core.values.logic import Fact, answered, asking_for, at_most, claimed, less_than, more_than
from core.values.quantities import Quantity, greatest, least
from core.values.units import WHOLE
from worksheets.shared.land.crops import CropYear, crops_of
from worksheets.shared.land.fields import CropField, SoilGroup
from worksheets.shared.land.soil_results import phosphorus_level, potassium_level
from worksheets.shared.law import Agronomy, Fertility

_ALFALFA = ("alfalfa-seeding", "alfalfa")


class SoilClass(Option):
    VERY_LOW = "vl", "Very low"
    LOW = "l", "Low"
    OPTIMUM = "o", "Optimum"
    HIGH = "h", "High"
    VERY_HIGH = "vh", "Very high"
    EXCESSIVE = "eh", "Excessively high"


_TOPS = {
    SoilClass.LOW: "low_to",
    SoilClass.OPTIMUM: "optimum_to",
    SoilClass.HIGH: "high_to",
    SoilClass.VERY_HIGH: "very_high_to",
}
_SHARES = {SoilClass.HIGH: "high", SoilClass.VERY_HIGH: "very_high"}


class Oxide(NamedTuple):
    """Where the records and the tables keep what differs between phosphate and potash."""

    typed: NumberField
    level: Callable[[Book, CropField, int], Quantity]
    classes: LawTable
    removal: str
    prefix: str


PHOSPHATE = Oxide(CropYear.phosphate_need, phosphorus_level, Fertility.phosphorus_classes, "phosphate", "p")
POTASH = Oxide(CropYear.potash_need, potassium_level, Fertility.potassium_classes, "potash", "k")


def crops_ahead(book: Book, field: CropField, year: int) -> list[CropYear]:
    """The crops that are listed for this year and the few after it."""
    return _listed(book, field, year, Fertility.of(book).lime_limits.number("years"))


def _listed(book: Book, field: CropField, first: int, years: Quantity) -> list[CropYear]:
    rows = (crops_of(book, field).get(year) for year in range(first, first + int(years.value or 1)))
    return [row for row in rows if row and not row.crop.is_blank]


def _rotation(book: Book, field: CropField, year: int) -> list[CropYear]:
    start, length = field.rotation_start.value, field.rotation_years.value
    if start is None or length is None:
        return crops_ahead(book, field, year)
    return _listed(book, field, year - (year - start) % int(length), field.rotation_years)


def demand_level(book: Book, field: CropField, year: int) -> Quantity:
    """That of the rotation's most demanding crop, among those that the tables have."""
    law = Fertility.of(book)
    crops = (row.crop for row in _rotation(book, field, year) if row.crop.value in law.demands.shipped.rows)
    if not (levels := [law.demands.chosen(crop, "level").given(crop) for crop in crops]):
        return Quantity(None)
    if (irrigated := claimed(field.irrigated | field.soil_group.is_(SoilGroup.IRRIGATED))).is_true:
        levels.append(law.rate_adjustments.number("irrigated").given(irrigated))
    return greatest(*levels).named("Demand level of the rotation")


def soil_class(book: Book, field: CropField, year: int, oxide: Oxide) -> Choice[SoilClass]:
    """The class of the field's test, which is read to the nearest ppm as the tables are."""
    level, demand = oxide.level(book, field, year).round(0), demand_level(book, field, year)
    light = field.is_organic | field.is_sandy
    if not (known := answered(level, demand, light)).is_true:
        return Choice(None, "Soil test class", (known,))
    table, row = Fertility.of(book).tables[oxide.classes.name], f"{'sandy' if light.value else 'loamy'}-{demand.value}"
    if row not in table.shipped.rows:
        return Choice(None, "Soil test class", (demand,))
    tops = {each: table.number(row, top) for each, top in _TOPS.items() if table.shipped.shipped(row, top)}
    tests: dict[SoilClass, Fact] = {SoilClass.VERY_LOW: less_than(level, table.number(row, "low"))}
    tests |= {each: at_most(level, top) for each, top in tops.items()}
    # Potatoes on loam have no P class above high.
    above = SoilClass.EXCESSIVE if SoilClass.HIGH in tops else SoilClass.HIGH
    found = next((each for each, test in tests.items() if test.is_true), above)
    return Choice(found, "Soil test class", (known, *tests.values()))


def _bands(row: CropYear) -> list[str]:
    """The crop's rows of table 7.4, by rising yield. They include the straw where it is taken and the table has it."""
    table = Fertility.rates.shipped
    bands = table.rows_tagged(row.crop.value or "")
    with_straw = [band for band in bands if table.tagged(band, "straw")]
    return with_straw if row.straw.value and with_straw else [band for band in bands if band not in with_straw]


def _from_removal(book: Book, row: CropYear, oxide: Oxide, band: str, found: SoilClass) -> Quantity:
    """The rate for a goal beyond the table, by the chapter's method. The build-up is that of the nearest band."""
    law, crops = Fertility.of(book), Agronomy.of(book).crops

    def tabled(each: SoilClass) -> Quantity:
        return law.rates.number(band, f"{oxide.prefix}_{each}")

    removed = row.goal * crops.chosen(row.crop, oxide.removal)
    if law.rates.shipped.tagged(band, "straw"):
        removed += law.demands.chosen(row.crop, "straw") * crops.chosen(row.crop, f"straw_{oxide.removal}")
    if found is SoilClass.EXCESSIVE:
        return tabled(found)
    if found in _SHARES:
        return greatest(removed * law.rate_adjustments.number(_SHARES[found]) / WHOLE, tabled(SoilClass.EXCESSIVE))
    return removed if found is SoilClass.OPTIMUM else removed + (tabled(found) - tabled(SoilClass.OPTIMUM))


def _stand(book: Book, field: CropField, year: int) -> list[CropYear]:
    """The years of the alfalfa stand that is established in this one, from its seeding."""
    crops = crops_of(book, field)

    def crop(each: int) -> str | None:
        return crops[each].crop.value if each in crops else None

    first = next(each for each in count(year, -1) if crop(each) != "alfalfa")
    later = takewhile(lambda each: crop(each) == "alfalfa", count(first + 1))
    return [crops[each] for each in (first, *later) if crop(each) in _ALFALFA]


def tabled_rate(book: Book, field: CropField, row: CropYear, oxide: Oxide) -> Quantity:
    law, year = Fertility.of(book), row.year.value or 0
    if not (bands := _bands(row)):
        return Quantity(None, parts=(row.crop if row.crop.is_blank else asking_for(oxide.typed.of(row)),))
    found = soil_class(book, field, year, oxide)
    if found.value is None or row.goal.is_blank:
        return Quantity(None, parts=(found, row.goal))
    band = next((each for each in bands if at_most(row.goal, law.rates.number(each, "most")).is_true), bands[-1])
    under = less_than(row.goal, law.rates.number(bands[0], "least"))
    over = more_than(row.goal, law.rates.number(band, "most"))
    rate = law.rates.number(band, f"{oxide.prefix}_{found.value}")
    if (under | over).is_true:
        # A lower goal never takes more than the first band, nor a higher one less than the last.
        rate = (least if under.is_true else greatest)(_from_removal(book, row, oxide, band, found.value).round(0), rate)
    if oxide is POTASH and row.crop.value == "alfalfa":
        stand, adjustment = _stand(book, field, year), law.rate_adjustments.number
        if (kept := less_than(adjustment("stand"), len(stand))).is_true:
            rate = rate * (WHOLE + adjustment("persistence")) / WHOLE
        rate = rate.given(kept, *(each.crop for each in stand))
    return rate.given(found, row.crop, under, over, *([row.straw] if row.straw.value else []))
