"""TODO NR 151.075: manure on Silurian bedrock."""

from core.model.views import derived_of_view
from core.values.quantities import Quantity, least
from worksheets.spreading.calc.tract import Tract


@derived_of_view
def table_1(tract: Tract) -> Quantity:
    table, texture = tract.nr151.liquid_rates, tract.field.texture
    if texture.value is None or texture.value in table.shipped.rows:
        return table.chosen(texture, tract.band)
    lowest = least(*(table.number(row, tract.band) for row in table.shipped.rows)).given(texture)
    return lowest.named(f"Lowest rate in Table 1, which has no row for {texture.text.lower()}", "gal/acre")
