"""TODO What a field's other records say of its rock, water table and leaching."""

from core.model.conflicts import reconciled
from core.values.choices import Choices
from core.values.logic import Fact, at_most
from core.values.quantities import Quantity
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.land.fields import Leaching
from worksheets.shared.land.soil import Texture
from worksheets.spreading.calc.tract import Tract


def _within_its_class(tract: Tract, depth: Quantity, soil: Leaching, deepest: Quantity) -> Quantity:
    """R and W soils are those in which rock or water lies within a certain depth."""
    if soil not in tract.field.leaching.ticked or not at_most(deepest, depth).value:
        return depth
    return reconciled(tract.book, depth, deepest, f"its nitrogen restriction, {soil.label}")


def to_bedrock(tract: Tract) -> Quantity:
    deepest = (tract.edition_2015.leaching.number("bedrock") / INCHES_PER_FOOT).round(2)
    return _within_its_class(tract, tract.field.bedrock, Leaching.ROCK, deepest)


def to_water_table(tract: Tract) -> Quantity:
    return _within_its_class(tract, tract.field.water_table, Leaching.WET, tract.edition_2015.leaching.number("water"))


def leaches(tract: Tract) -> Fact:
    """Sand that is said to have no restriction may be highly permeable all the same."""
    listed, texture = tract.field.leaching, tract.field.texture
    if tract.leaches.value is not False or texture.value not in (Texture.SAND, Texture.LOAMY_SAND):
        return tract.leaches
    permeable = Choices((Leaching.PERMEABLE,), listed.label, (texture,), listed.origin)
    return reconciled(tract.book, listed, permeable, f"its texture, {texture.text.lower()}").has(Leaching.PERMEABLE)
