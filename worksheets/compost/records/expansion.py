"""TODO A site that expands: its current operation, the changeover, and which tier each record is judged under."""

from core.model.fields import LinkField, NumberField
from core.model.records import Slot
from worksheets.compost.records.materials import Feedstock


class CurrentVolume(Slot, table="compost-current", title="The operation until the changeover"):
    material = LinkField("Material", Feedstock)
    on_site = NumberField("Most on site until the changeover", "cy", help="Enter 0 for a material that is new.")
    key = (material,)
