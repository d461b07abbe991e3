"""What a field's crop is recommended, what is credited and applied, and what is short. It decides no legal finding."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.quantities import Quantity, total
from core.values.units import WHOLE
from worksheets.shared.land.crops import crops_of, needs_of, no_crop
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.lime import lime_applied
from worksheets.shared.land.recommendations import Nutrient, recommended
from worksheets.shared.law import Agronomy
from worksheets.spreading.calc.applications import NOTHING, FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.manure_applications import LATER_CREDITS, ManureApplication
from worksheets.spreading.calc.season import counted_on


class Balance(NamedTuple):
    """One nutrient on one field in one crop year, for each acre of the whole field."""

    recommended: Quantity
    legume_credit: Quantity
    manure_credit: Quantity
    """From the manure of the two years before, with the crop's other N credits."""
    manure: Quantity
    """Logged and planned, as far as it is available in the first year."""
    fertilizer: Quantity
    """Or lime, as tons of the grade that is recommended."""
    short: Quantity
    """Negative when the field is over."""


def available(application: NutrientApplication, nutrient: Nutrient) -> Quantity:
    """The pounds that an application makes available in its own crop year, on each acre that it covers."""
    content: Quantity = getattr(application, nutrient)
    if nutrient is Nutrient.N or not isinstance(application, ManureApplication):
        return content
    return content * Agronomy.of(application.book).mineral_availability.number(nutrient) / WHOLE


def _averaged(applications: Iterable[NutrientApplication], rate: Callable[[NutrientApplication], Quantity]) -> Quantity:
    """The sum of some rates, each by the share of the field that it covers."""

    def share(each: NutrientApplication) -> Quantity:
        if each.lacks:
            return Quantity(None, parts=tuple(each.lacks))
        if isinstance(each, FertilizerApplication) and each.row.acres.value is None:
            return rate(each)
        return rate(each) * each.acres / each.field.acres

    return total(map(share, applications))


def _credits(book: Book, field: CropField, year: int) -> tuple[Quantity, Quantity]:
    """The nitrogen from legumes, and from earlier manure and all else."""
    if (row := crops_of(book, field).get(year)) is None:
        return (Quantity(None, parts=(no_crop(field, year),)),) * 2
    manure = (each for each in counted_on(book, field) if isinstance(each, ManureApplication))
    earlier = (each for each in manure if not each.year or year - each.year in LATER_CREDITS)
    needs = needs_of(book, row)
    return needs.legume_credit, _averaged(earlier, lambda each: each.nitrogen_in(year)) + needs.carryover


def _for_year(book: Book, field: CropField, year: int, kind: type[NutrientApplication]) -> list[NutrientApplication]:
    """The applications of one kind for a crop year, with any that has no date."""
    return [each for each in counted_on(book, field) if isinstance(each, kind) and each.year in (0, year)]


def still_to_come(book: Book, field: CropField, year: int, nutrient: Nutrient) -> Quantity:
    """The part of a balance's fertilizer or lime that is dated after today."""
    today = book.as_of.or_latest
    if nutrient is Nutrient.LIME:
        return lime_applied(book, field, year, after=today)
    coming = (each for each in _for_year(book, field, year, FertilizerApplication) if each.day.or_latest > today)
    return _averaged(coming, partial(available, nutrient=nutrient))


@derived
def balance_of(book: Book, field: CropField, year: int, nutrient: Nutrient) -> Balance:
    need, is_lime = recommended(book, field, year, nutrient), nutrient is Nutrient.LIME

    def named(amount: Quantity, label: str) -> Quantity:
        return amount.named(f"{nutrient.label} {label}", nutrient.unit, 1 if is_lime else 0)

    legume = earlier = manure = fertilizer = NOTHING
    if nutrient is Nutrient.N:
        legume, earlier = _credits(book, field, year)
    if is_lime:
        fertilizer = lime_applied(book, field, year)
    else:
        rate = partial(available, nutrient=nutrient)
        manure = _averaged(_for_year(book, field, year, ManureApplication), rate)
        fertilizer = _averaged(_for_year(book, field, year, FertilizerApplication), rate)
    legume, earlier = named(legume, "from legumes"), named(earlier, "from earlier manure and other credits")
    manure, fertilizer = named(manure, "from manure"), named(fertilizer, "applied" if is_lime else "from fertilizer")
    short = named((need - legume - earlier - manure - fertilizer).settled(), "short")
    return Balance(need, legume, earlier, manure, fertilizer, short)
