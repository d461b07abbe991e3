"""What a storage's earthwork and concrete are worked from, beyond its dimensions."""

from core.model.fields import NumberField
from core.model.records import Slot
from worksheets.shared.site.structures import WASTE_KINDS, structure_link
from worksheets.storage.records.structures import SlopeField


def thickness_field(label: str, help: str) -> NumberField:
    return NumberField(label, "in", most=240, help=help)


class Earthwork(Slot, table="storage-earthwork", title="Earthwork and concrete"):
    structure = structure_link("Structure", *WASTE_KINDS)
    height = NumberField(
        "Top above the ground",
        "ft",
        least=-200,
        most=200,
        help="The rim, or a pad's floor, above the original ground at the middle. Negative if it is below.",
    )
    top_width = NumberField("Embankment top width", "ft", most=200)
    clearance = NumberField("Working room", "ft", most=200, help="Graded level beyond the concrete, on every side.")
    outside_slope = SlopeField("Outside slope", "Of the fill or cut that runs out to the original ground.")
    stripping = thickness_field("Topsoil stripped", "Over the whole footprint. Enter 0 if none is.")
    shrinkage = NumberField(
        "Shrinkage", "%", most=50, help="The share of its volume in the ground that soil loses when it is compacted."
    )
    liner = thickness_field("Soil liner on the floor", "Enter 0 if there is none.")
    side_liner = thickness_field("Soil liner on the sides", "Square to the slope. Only if it differs from the floor's.")
    concrete = thickness_field("Concrete slab", "A floor, or a pond's whole lining. Enter 0 if there is none.")
    wall = thickness_field("Concrete wall", "Enter 0 if the walls are not of concrete.")
    key = (structure,)
