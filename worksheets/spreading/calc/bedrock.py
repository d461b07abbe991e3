"""TODO NR 151.075: manure on Silurian bedrock."""

from core.model.views import derived_of_view
from core.values.quantities import Quantity, least
from worksheets.spreading.calc.field_conditions import FieldConditions


@derived_of_view
def table_1(conditions: FieldConditions) -> Quantity:
    table, texture = conditions.nr151.liquid_rates, conditions.field.texture
    if texture.value is None or texture.value in table.shipped.rows:
        return table.chosen(texture, conditions.band)
    lowest = least(*(table.number(row, conditions.band) for row in table.shipped.rows)).given(texture)
    return lowest.named(f"Lowest rate in Table 1, which has no row for {texture.text.lower()}", "gal/acre")
