"""TODO ATCP 51.20(4) to (7): the nonpoint pollution standards."""

from core.model.fields import NumberField, TextField, YesNoField
from core.model.records import Form
from worksheets.shared.site.structures import NearWater


class Pile(NearWater, table="manure-piles", title="Manure piles"):
    name = TextField("Pile")
    volume = NumberField("Volume", "ft³")
    depth = NumberField("Depth", "in")
    confined = YesNoField("Confined", help="Covered or contained against storm water, runoff and leaching.")
    diverted = YesNoField("Runoff diverted")
    key = (name,)


class Nonpoint(Form, table="nonpoint", title="Nonpoint standards"):
    no_overflow = YesNoField("Waste storage is designed, built and kept so that it does not overflow")
    piles_listed = YesNoField("Every manure pile outside storage is listed, or there are none")
    banks_protected = YesNoField(
        "Livestock are kept from surface water wherever they would strip its banks of vegetation",
        help="Proper livestock and machinery crossings are allowed.",
    )
