"""Each waste storage's typed figures or dimensions, and the plans for emptying and enlarging it."""

import re
from decimal import Decimal
from typing import Self

from core.model.fields import ChoiceField, DateField, NumberField, Reading, YesNoField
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


class SlopeField(NumberField):
    """Feet of run for each foot of rise, which may be typed as 3, 3:1 or 3H:1V."""

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, "H:V", most=50, help=help)

    def _parse(self, text: str, reading: Reading) -> Decimal:
        return super()._parse(re.sub(r"(?i)(?<=\d) ?H? ?: ?1 ?V?$", "", text), reading)


class Design(Slot, table="storage-designs", title="Storage dimensions"):
    structure = structure_link("Structure", *WASTE_KINDS)
    shape = ChoiceField("Shape", Shape, help="To work from its dimensions. Leave it empty to type the capacity.")
    measured_at = ChoiceField("Dimensions are taken at", Face)
    length = NumberField("Length", "ft", most=10_000)
    width = NumberField("Width", "ft", most=10_000)
    diameter = NumberField("Diameter", "ft", most=10_000)
    depth = NumberField(
        "Depth", "ft", most=200, help="From the floor to the lowest point of the rim, or a stack's top."
    )
    slope = SlopeField("Side slope", "3 or 3:1 is 3 ft across for each foot of rise. A wall is 0.").known_as(
        "Side slope (ft/ft)"
    )
    other_side = SlopeField("Opposite side slope", "Only if the two sides differ.").known_as(
        "Other side's slope", "Other side's slope (ft/ft)"
    )
    end = SlopeField("End slope", "Only if the ends differ from the sides.").known_as("End slope (ft/ft)")
    other_end = SlopeField("Opposite end slope", "Only if the two ends differ.").known_as(
        "Other end's slope", "Other end's slope (ft/ft)"
    )
    solids = NumberField("Solids depth", "ft", most=200, help="What is left after emptying.")
    ramps = NumberField("Ramp volume", "ft³", help="The volume that they take up; 0 if there are none.").known_as(
        "Ramps"
    )
    sumps = NumberField("Sump volume", "ft³", help="The volume below the floor, if any.").known_as("Sumps")
    roofed = YesNoField("A roof or cover keeps the rain out")
    marker = NumberField("Marked operating level", "ft", most=200, help="Above the floor. Optional.").known_as(
        "Operating level marked"
    )
    rain_listed = YesNoField("Its rain is already in the volumes of its sources")
    water_is_extra = YesNoField("The water listed is extra to what the diluted volumes include")
    altered = DateField("Last significantly altered", help="Leave it empty if it never was.")
    target = NumberField("Storage period to size for", "days", least=1, most=3650).known_as("Size it for")
    key = (structure,)

    def from_format_1(self) -> Self:
        """An empty second end followed the sides, and now follows the first end."""
        side, end = Design.slope.raw(self), Design.end.raw(self)
        has_own = Design.other_end.name in {*self.values, *self.unreadable}
        return self if has_own or side is None or end in (None, side) else self.with_value(Design.other_end, side)


class StagePoint(Record, table="stage-storage", title="Stage-storage tables"):
    structure = structure_link("Structure", *WASTE_KINDS)
    elevation = NumberField("Elevation", "ft", most=10_000, help="From the floor up to the lowest point of the rim.")
    area = NumberField("Surface area", "ft²")
    volume = NumberField(
        "Cumulative volume", "ft³", help="If it is left empty, it is worked out from the areas."
    ).known_as("Volume below")
    key = (structure, elevation)


class PumpOut(Slot, table="pump-outs", title="Planned pump-outs"):
    structure = structure_link("Structure", *WASTE_KINDS)
    month = ChoiceField("Month", Month)
    emptied = YesNoField("Pump down to the solids", help="Yes if it is emptied in this month.").known_as("Empty it")
    amount = NumberField(
        "Volume pumped", help="If it is only partly emptied: the month's total, in the storage's unit."
    ).known_as("Or take out")
    times = NumberField(
        "Pump-outs in the month", least=1, most=31, whole=True, help="Evenly spaced, the last at the month's end."
    ).known_as("Times")
    to_field = YesNoField(
        "Spread on fields", help="Otherwise it goes to the storage that this one empties into."
    ).known_as("To the field")
    key = (structure, month)


class Reduction(Form, table="storage-reduction", title="Reduced storage during an expansion"):
    had_full = YesNoField("The operation has had the full days of storage until now")
    for_expansion = YesNoField("The reduction is for a planned increase in the herd")
    notice = DateField("Written notice given to DNR")
    approved = DateField("DNR approved the plan to restore it")
    restored = DateField("Restored, under that plan, by")
    future_dates = (restored,)
