"""TODO Mixes, by weight or by volume, and their C:N ratio and moisture. Ratios are never averaged: dry masses"""

from core.model.fields import LinkField, NumberField, TextField
from core.model.records import Record, Slot
from worksheets.compost.records.materials import Feedstock


class Ingredient(Record, table="mixes", title="Mixes"):
    mix = TextField("Mix")
    material = LinkField("Material", Feedstock)
    weight = NumberField("Wet weight", "lb")
    volume = NumberField("Volume", "cy", help="With the bulk density, it stands in for an empty weight.")
    available = NumberField("Available", "lb", help="The most that the solver may use.")
    key = (mix, material)


class Mix(Slot, table="mix-details", title="Mix details"):
    """A mix exists by being named in its ingredients' rows."""

    name = TextField("Mix")
    ph = NumberField("Measured pH of the mix", most=14, help="Left empty, the range of its ingredients' is given.")
    target_ratio = NumberField("Target C:N", least=1, most=1000)
    target_moisture = NumberField("Target moisture", "%", least=1, most=99)
    key = (name,)
