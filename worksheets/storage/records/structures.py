"""Each waste storage's typed figures or dimensions, and the plans for emptying and enlarging it."""

from core.model.fields import ChoiceField, DateField, NumberField, YesNoField
from core.model.records import Form, Record, Slot
from core.values.choices import Option
from worksheets.shared.site.structures import WASTE_KINDS, structure_link
from worksheets.storage.records.climate import Month


class Measure(Option):
    GALLONS = "gal", "Gallons"
    TONS = "tons", "Tons"


class Storage(Slot, table="storage", title="Waste storage"):
    structure = structure_link("Structure", *WASTE_KINDS)
    measure = ChoiceField("Measured in", Measure, help="Gallons for liquid waste, tons for a solid stack.")
    capacity = NumberField("Total capacity", help="To the lowest point of the rim, less solids that cannot be removed.")
    is_open = YesNoField("Open to rain or runoff")
    top_area = NumberField("Top area", "ft²", help="The inside area at the rim.")
    storm_runoff = NumberField(
        "Storm runoff that drains in",
        "ft³",
        help="From lots, roofs and pads in the design storm. Enter 0 if none does.",
    )
    density = NumberField("Density of the waste", "lb/ft³", least=1, most=200)
    flows_to = structure_link("Empties into", *WASTE_KINDS, help="Only if its waste goes on to another storage.")
    days_needed = NumberField(
        "Storage that the operator needs",
        "days",
        least=1,
        help="The longest foreseeable time between chances to empty it.",
    )
    key = (structure,)


class Shape(Option):
    POND = "pond", "Rectangular pond"
    ROUND_POND = "round-pond", "Round pond"
    TANK = "tank", "Rectangular tank"
    ROUND_TANK = "round-tank", "Round tank"
    PIT = "pit", "Under-barn pit"
    PAD = "pad", "Stacking pad"
    SURVEYED = "surveyed", "Surveyed stage-storage table"


class Face(Option):
    FLOOR = "floor", "The floor"
    RIM = "rim", "The inside of the rim"


def _slope(label: str, help: str = "") -> NumberField:
    return NumberField(label, "ft/ft", most=50, help=help)


class Design(Slot, table="storage-designs", title="Storage dimensions"):
    structure = structure_link("Structure", *WASTE_KINDS)
    shape = ChoiceField("Shape", Shape, help="Leave it empty to type the capacity instead.")
    measured_at = ChoiceField("Dimensions are taken at", Face)
    length = NumberField("Length", "ft", most=10_000)
    width = NumberField("Width", "ft", most=10_000)
    diameter = NumberField("Diameter", "ft", most=10_000)
    depth = NumberField(
        "Depth", "ft", most=200, help="From the floor to the lowest point of the rim, or a stack's top."
    )
    slope = _slope("Side slope", "Run for each foot of rise; 0 for a wall.")
    other_side = _slope("Other side's slope")
    end = _slope("End slope")
    other_end = _slope("Other end's slope")
    solids = NumberField("Solids depth", "ft", most=200, help="What is left after emptying.")
    ramps = NumberField("Ramps", "ft³", help="The volume that they take up; 0 if there are none.")
    sumps = NumberField("Sumps", "ft³", help="The volume below the floor, if any.")
    roofed = YesNoField("A roof or cover keeps the rain out")
    marker = NumberField("Operating level marked", "ft", most=200, help="Above the floor. Optional.")
    rain_listed = YesNoField("Its rain is already in the volumes of its sources")
    water_is_extra = YesNoField("The water listed is extra to what the diluted volumes include")
    altered = DateField("Last significantly altered", help="Leave it empty if it never was.")
    target = NumberField("Size it for", "days", least=1, most=3650)
    key = (structure,)


class StagePoint(Record, table="stage-storage", title="Stage-storage tables"):
    structure = structure_link("Structure", *WASTE_KINDS)
    elevation = NumberField("Elevation", "ft", most=10_000, help="From the floor up to the lowest point of the rim.")
    area = NumberField("Surface area", "ft²")
    volume = NumberField("Volume below", "ft³", help="If it is left empty, it is worked out from the areas.")
    key = (structure, elevation)


class PumpOut(Slot, table="pump-outs", title="Planned pump-outs"):
    structure = structure_link("Structure", *WASTE_KINDS)
    month = ChoiceField("Month", Month)
    emptied = YesNoField("Empty it", help="Down to the solids.")
    amount = NumberField("Or take out", help="In the whole month, in the storage's unit.")
    times = NumberField("Times", least=1, most=31, whole=True, help="Evenly spaced, the last at the month's end.")
    to_field = YesNoField("To the field", help="Otherwise it goes to the storage that this one empties into.")
    key = (structure, month)


class Reduction(Form, table="storage-reduction", title="Reduced storage during an expansion"):
    had_full = YesNoField("The operation has had the full days of storage until now")
    for_expansion = YesNoField("The reduction is for a planned increase in the herd")
    notice = DateField("Written notice given to DNR")
    approved = DateField("DNR approved the plan to restore it")
    restored = DateField("Restored, under that plan, by")
    future_dates = (restored,)
