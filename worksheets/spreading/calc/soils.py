"""TODO What a field's other records say of its rock, water table and leaching."""

from core.model.conflicts import reconciled
from core.values.choices import Choices
from core.values.logic import Fact, at_most
from core.values.quantities import Quantity
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.land.fields import Leaching
from worksheets.shared.land.soil import Texture
from worksheets.spreading.calc.field_conditions import FieldConditions


def _within_its_class(conditions: FieldConditions, depth: Quantity, soil: Leaching, deepest: Quantity) -> Quantity:
    """R and W soils are those in which rock or water lies within a certain depth."""
    if soil not in conditions.field.leaching.ticked or not at_most(deepest, depth).value:
        return depth
    return reconciled(conditions.book, depth, deepest, f"its nitrogen restriction, {soil.label}")


def to_bedrock(conditions: FieldConditions) -> Quantity:
    deepest = (conditions.edition_2015.leaching.number("bedrock") / INCHES_PER_FOOT).round(2)
    return _within_its_class(conditions, conditions.field.bedrock, Leaching.ROCK, deepest)


def to_water_table(conditions: FieldConditions) -> Quantity:
    return _within_its_class(
        conditions, conditions.field.water_table, Leaching.WET, conditions.edition_2015.leaching.number("water")
    )


def leaches(conditions: FieldConditions) -> Fact:
    """Sand that is said to have no restriction may be highly permeable all the same."""
    listed, texture = conditions.field.leaching, conditions.field.texture
    if conditions.leaches.value is not False or texture.value not in (Texture.SAND, Texture.LOAMY_SAND):
        return conditions.leaches
    permeable = Choices((Leaching.PERMEABLE,), listed.label, (texture,), listed.origin)
    return reconciled(conditions.book, listed, permeable, f"its texture, {texture.text.lower()}").has(
        Leaching.PERMEABLE
    )
