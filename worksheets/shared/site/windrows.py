"""The windrows and piles of a compost site, which the map draws and the compost program sizes."""

from core.model.fields import ChoiceField, NumberField, TextField, YesNoField
from core.model.records import Record
from core.values.choices import Option


class Stage(Option):
    STAGING = "staging", "Staging"
    ACTIVE = "active", "Composting"
    CURING = "curing", "Curing"
    FINISHED = "finished", "Finished"


class Shape(Option):
    HALF_ROUND = "half-round", "Half-round"
    PARABOLA = "parabola", "Parabola"
    TRAPEZOID = "trapezoid", "Trapezoid"
    TRIANGLE = "triangle", "Triangle"
    BLOCK = "block", "Bunker or vessel"
    CONE = "cone", "Cone"


class Pile(Record, table="compost-piles", title="Windrows and piles"):
    name = TextField("Name")
    stage = ChoiceField("Stage", Stage)
    shape = ChoiceField("Shape", Shape, help="A loader builds a parabola, and a turner a trapezoid.")
    count = NumberField("How many", least=1, whole=True)
    length = NumberField("Length", "ft")
    width = NumberField("Width", "ft", help="At the base; for a cone, its diameter.")
    height = NumberField("Height", "ft")
    top = NumberField("Top width", "ft")
    aisle = NumberField("Aisle", "ft", help="Beside each one.")
    off_pad = YesNoField("Off the pad", help="For a staging pile of material that may be stored off the pad.")
    key = (name,)
