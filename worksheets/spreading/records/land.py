"""TODO Whether there is enough land for the herd requested, and whether the manure made has been accounted for."""

from core.model.fields import NumberField, YesNoField
from core.model.records import Form


class Estimate(Form, table="manure-estimate", title="Manure estimate"):
    all_listed = YesNoField("These sources take in all the manure and wastewater that is spread")
    herd_size = NumberField("Herd for which amounts were typed", "AU", help="As ATCP 51 counts it.")
    tolerance = NumberField("Gap that is let pass", "%", most=100)
