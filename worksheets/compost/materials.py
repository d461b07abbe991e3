"""Feedstocks: what each is, where it comes from, and its chemistry from the laboratory or the literature."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.model.fields import ChoiceField, NumberField, TextField, YesNoField
from core.model.records import Record
from core.values.choices import Option
from core.values.logic import YES, Doubt, Fact, asking_for
from core.values.quantities import Quantity, least
from core.values.units import POUNDS_PER_TON
from worksheets.compost.law import ProcessLaw


class Type(Option):
    YARD = "yard", "Yard residuals"
    LEAVES = "leaves", "Leaves"
    BRUSH = "brush", "Brush"
    GRASS = "grass", "Grass clippings"
    WOOD = "wood", "Clean chipped wood"
    SAWDUST = "sawdust", "Clean sawdust"
    FOOD = "food", "Food residuals"
    PRODUCE = "produce", "Canning or freezing residuals"
    FISH = "fish", "Fish residuals"
    CROP = "crop", "Farm crop residue"
    MANURE = "manure", "Farm or herbivore manure"
    SSCM = "other-sscm", "Other source-separated"
    CARCASSES = "carcasses", "Animal carcasses"
    OTHER_WASTE = "other-waste", "Any other waste"


YARD_AND_WOOD = (Type.YARD, Type.LEAVES, Type.BRUSH, Type.GRASS, Type.WOOD)
FOODS = (Type.FOOD, Type.PRODUCE)
FARM_TYPES = (Type.CROP, Type.MANURE, Type.CARCASSES)


class Origin(Option):
    OFF_SITE = "off-site", "Brought in"
    FARM = "farm", "This farm's own"
    HOUSEHOLD = "household", "This one household"


Literature = ProcessLaw.literature.shipped.options()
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


class Feedstock(Record, table="feedstocks", title="Feedstocks"):
    name = TextField("Material")
    type = ChoiceField(
        "Type",
        Type,
        help="A load that holds any grass is grass clippings. Biosolids, septage, slaughter waste and deer manure are "
        "other waste. Compostable paper and aquatic plants are other source-separated material.",
    )
    origin = ChoiceField(
        "Origin", Origin, help="A farm's own includes adjacent farms, and those under the same management."
    )
    on_site = NumberField("Most on site", "cy", help="At one time, raw and in process. Leave out finished compost.")
    literature = ChoiceField("Literature row", Literature, help="Its values fill any that you leave empty.")
    moisture = NumberField("Moisture", "%", most=100, help="Of wet weight.")
    carbon = NumberField("Carbon", "%", most=100, help="Of dry weight.")
    nitrogen = NumberField("Nitrogen", "%", most=100, help="Of dry weight.")
    ph = NumberField("pH", most=14)
    density = NumberField("Bulk density", "lb/cy", least=1)
    source = TextField("Source", help="The laboratory report or publication behind the values that you typed.")
    yearly = NumberField("Expected a year", "tons")
    off_pad = YesNoField("Stored off the pad")
    key = (name,)

    @property
    def is_source_separated(self) -> Fact:
        return ~self.type.is_(Type.CARCASSES, Type.OTHER_WASTE)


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
