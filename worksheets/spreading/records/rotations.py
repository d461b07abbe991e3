"""Named rotations, the fields that follow them, and what the rotation grid shows."""

from core.model.fields import ChoiceField, LinkField, NumberField, TextField, YearField
from core.model.records import Form, Record, Slot
from core.values.choices import Option
from worksheets.shared.land.crops import Crop, Tillage
from worksheets.shared.land.fields import CropField

_LONGEST = 8
"""As for a field's “Rotation length”."""


class Rotation(Record, table="rotations", title="Named rotations"):
    name = TextField("Rotation")
    key = (name,)


class RotationYear(Record, table="rotation-years", title="Years of the rotations"):
    rotation = LinkField("Rotation", Rotation)
    number = NumberField("Year of the rotation", least=1, most=_LONGEST, whole=True, help="Count from 1.")
    crop = ChoiceField("Crop", Crop)
    goal = NumberField("Yield goal", help="Leave it empty to use each field's latest goal for that crop.")
    tillage = ChoiceField("Fall tillage", Tillage, help="In the fall before this crop.")
    key = (rotation, number)


class FieldRotation(Slot, table="field-rotations", title="Field rotations"):
    field = LinkField("Field", CropField)
    rotation = LinkField("Rotation", Rotation)
    since = YearField("From crop year", help="Earlier years are left as they are.")
    number = NumberField(
        "Starting at its year", least=1, most=_LONGEST, whole=True, help="The year of the rotation that is grown then."
    )
    key = (field,)


class Shown(Option):
    ALL = "all", "Crop, yield goal and tillage"
    CROP = "crop", "Only crops"
    GOAL = "goal", "Only yield goals"
    TILLAGE = "tillage", "Only tillage"


class GridView(Form, table="rotation-grid", title="Rotation grid"):
    shown = ChoiceField("Show", Shown)
    first = YearField("First year shown")


TABLES = (Rotation, RotationYear, FieldRotation, GridView)
