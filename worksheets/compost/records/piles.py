"""TODO Windrows and piles: their volume, the ground that they take, and so the volume on site."""

from core.model.fields import ChoiceField, ChoicesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Option


class Stage(Option):
    STAGING = "staging", "Staging"
    ACTIVE = "active", "Composting"
    CURING = "curing", "Curing"
    FINISHED = "finished", "Finished"


class SkippedStage(Option):
    STAGING = "staging", "Staging: loads go straight into the process"
    CURING = "curing", "Curing: compost cures where it was made"
    FINISHED = "finished", "Finished: compost leaves from where it cured"


class Shape(Option):
    HALF_ROUND = "half-round", "Half-round"
    PARABOLA = "parabola", "Parabola"
    TRAPEZOID = "trapezoid", "Trapezoid"
    TRIANGLE = "triangle", "Triangle"
    BLOCK = "block", "Bunker or vessel"
    CONE = "cone", "Cone"


class Heap(Record, table="compost-piles", title="Windrows and piles"):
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


class Stock(Form, table="compost-stock", title="Finished compost"):
    finished = NumberField("Most finished compost on site", "cy")
    density = NumberField("Bulk density of finished compost", "lb/cy", least=1)
    skipped = ChoicesField("Stages with no pile of their own", SkippedStage)
