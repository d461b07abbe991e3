"""The chemistry of each raw material, from the laboratory or the literature, and a year's totals."""

from collections.abc import Callable, Sequence

from core.model.book import Book, derived, has_rows
from core.values.logic import YES, Fact, asking_for, in_doubt
from core.values.quantities import Quantity, least, total
from core.values.units import POUNDS_PER_TON, WHOLE
from worksheets.compost.calc import materials
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.materials import Feedstock, MaterialType
from worksheets.compost.terms import YARD_RESIDUALS_AND_WOOD

_FOOD_ROWS = ("food", "vegetable", "fruit", "coffee", "cull", "apple", "cranberry-filter", "tomato", "fish")
_OWN_ROWS = {
    MaterialType.GRASS: ("grass", "hay"),
    MaterialType.FOOD: _FOOD_ROWS,
    MaterialType.PRODUCE: (*_FOOD_ROWS, "corn", "cranberry", "potato"),
    MaterialType.FISH: ("fish",),
    MaterialType.MANURE: ("manure", "broiler", "turkey"),
    MaterialType.CARCASSES: ("poultry", "fish"),
}
"""For each type that is rich in nitrogen, how the keys of the literature rows that describe it begin."""
_NEVER_YARD = (*_FOOD_ROWS, *_OWN_ROWS[MaterialType.MANURE], *_OWN_ROWS[MaterialType.CARCASSES])


def feedstocks(book: Book) -> Sequence[Feedstock]:
    return book.rows(Feedstock)


def _published(book: Book, feedstock: Feedstock, column: str) -> Quantity:
    row = feedstock.literature.value
    return ProcessLaw.of(book).literature.number(row, column) if row else Quantity(None)


def moisture(book: Book, feedstock: Feedstock) -> Quantity:
    return feedstock.moisture.otherwise(_published(book, feedstock, "moisture"))


def nitrogen(book: Book, feedstock: Feedstock) -> Quantity:
    return feedstock.nitrogen.otherwise(_published(book, feedstock, "nitrogen"))


def density(book: Book, feedstock: Feedstock) -> Quantity:
    return feedstock.density.otherwise(_published(book, feedstock, "density"))


@derived
def carbon(book: Book, feedstock: Feedstock) -> Quantity:
    """The material's carbon. The literature gives none, so from there it is nitrogen times C:N."""
    implied = _published(book, feedstock, "nitrogen") * _published(book, feedstock, "ratio")
    return feedstock.carbon.otherwise(implied.round(2))


def credible_carbon(book: Book, feedstock: Feedstock) -> Quantity:
    return least(carbon(book, feedstock), ProcessLaw.of(book).credible_carbon)


def credible_ratio(book: Book, feedstock: Feedstock) -> Quantity:
    return credible_carbon(book, feedstock) / nitrogen(book, feedstock)


def literature_fits(feedstock: Feedstock) -> Fact:
    """Whether the literature row suits the material. It is unknown while the row describes another type."""
    kind, row = feedstock.type.value, feedstock.literature.value
    if kind is None or row is None or None not in (feedstock.carbon.value, feedstock.nitrogen.value):
        return YES
    if kind in _OWN_ROWS:
        fits = row.startswith(_OWN_ROWS[kind])
    else:
        fits = kind not in (*YARD_RESIDUALS_AND_WOOD, MaterialType.SAWDUST) or not row.startswith(_NEVER_YARD)
    words = (
        f"{feedstock.name.text} is listed as {kind.label.lower()}, but takes its values from “{row.label}”. "
        "Correct one of them, or enter measured carbon and nitrogen."
    )
    return YES if fits else in_doubt(words, (asking_for(feedstock.literature),))


def yearly_yards(book: Book, feedstock: Feedstock) -> Quantity:
    return feedstock.yearly * POUNDS_PER_TON / density(book, feedstock)


def _all_materials(book: Book, amount: Callable[[Feedstock], Quantity]) -> Quantity:
    feedstocks = book.rows(Feedstock)
    return total(map(amount, feedstocks)).given(has_rows(Feedstock, feedstocks))


def yearly_tons(book: Book) -> Quantity:
    return _all_materials(book, lambda each: each.yearly).named("Material expected per year, by weight", "tons", 0)


def yearly_volume(book: Book) -> Quantity:
    yards = _all_materials(book, lambda each: materials.yearly_yards(book, each))
    return yards.named("Material expected per year, by volume", "cy", 0)


def yearly_ratio(book: Book) -> Quantity:
    """The C:N of all the materials that are expected in a year, taken together."""
    dry = [(each.yearly * (WHOLE - materials.moisture(book, each)) / WHOLE, each) for each in feedstocks(book)]
    carbon = total(tons * materials.carbon(book, each) / WHOLE for tons, each in dry).named("Carbon", "tons", 1)
    nitrogen = total(tons * materials.nitrogen(book, each) / WHOLE for tons, each in dry).named("Nitrogen", "tons", 2)
    return (carbon / nitrogen).named("C:N of a year's materials", places=2, against=[ProcessLaw.of(book).least_ratio])
