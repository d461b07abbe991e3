"""TODO Feedstocks: what each is, where it comes from, and its chemistry from the laboratory or the literature."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.values.logic import YES, Doubt, Fact, asking_for
from core.values.quantities import Quantity, least
from core.values.units import POUNDS_PER_TON
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.materials import Feedstock, Type

YARD_AND_WOOD = (Type.YARD, Type.LEAVES, Type.BRUSH, Type.GRASS, Type.WOOD)
FOODS = (Type.FOOD, Type.PRODUCE)
FARM_TYPES = (Type.CROP, Type.MANURE, Type.CARCASSES)
_FOOD_ROWS = ("food", "vegetable", "fruit", "coffee", "cull", "apple", "cranberry-filter", "tomato", "fish")
_OWN_ROWS = {
    Type.GRASS: ("grass", "hay"),
    Type.FOOD: _FOOD_ROWS,
    Type.PRODUCE: (*_FOOD_ROWS, "corn", "cranberry", "potato"),
    Type.FISH: ("fish",),
    Type.MANURE: ("manure", "broiler", "turkey"),
    Type.CARCASSES: ("poultry", "fish"),
}
"""For each type that is rich in nitrogen, how the keys of the literature rows that describe it begin."""
_NEVER_YARD = (*_FOOD_ROWS, *_OWN_ROWS[Type.MANURE], *_OWN_ROWS[Type.CARCASSES])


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
    """The literature gives none, so it is the published nitrogen times the published C:N."""
    implied = _published(book, feedstock, "nitrogen") * _published(book, feedstock, "ratio")
    return feedstock.carbon.otherwise(implied.round(2))


def credible_carbon(book: Book, feedstock: Feedstock) -> Quantity:
    return least(carbon(book, feedstock), ProcessLaw.of(book).credible_carbon)


def credible_ratio(book: Book, feedstock: Feedstock) -> Quantity:
    return credible_carbon(book, feedstock) / nitrogen(book, feedstock)


def literature_fits(feedstock: Feedstock) -> Fact:
    """Unknown while the material takes its carbon or nitrogen from a row that describes another type."""
    kind, row = feedstock.type.value, feedstock.literature.value
    if kind is None or row is None or None not in (feedstock.carbon.value, feedstock.nitrogen.value):
        return YES
    if kind in _OWN_ROWS:
        fits = row.startswith(_OWN_ROWS[kind])
    else:
        fits = kind not in (*YARD_AND_WOOD, Type.SAWDUST) or not row.startswith(_NEVER_YARD)
    words = (
        f"{feedstock.name.text} is listed as {kind.label.lower()}, but takes its values from “{row.label}”. "
        "Correct one of them, or enter measured carbon and nitrogen."
    )
    return YES if fits else Doubt(words, (asking_for(feedstock.literature),))


def yearly_yards(book: Book, feedstock: Feedstock) -> Quantity:
    return feedstock.yearly * POUNDS_PER_TON / density(book, feedstock)
