"""What a survey found once a storage was built. No entry here is ever filled in from the design."""

from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Record, Slot
from worksheets.shared.site.structures import WASTE_KINDS, structure_link
from worksheets.storage.records.construction import Liner
from worksheets.storage.records.earthwork import thickness_field
from worksheets.storage.records.elevations import ElevationField
from worksheets.storage.records.structures import Face, SlopeField

_MEASURED = "As measured. A wall is 0."


class AsBuilt(Slot, table="storage-as-built", title="As-built surveys"):
    structure = structure_link("Structure", *WASTE_KINDS)
    date = DateField("Date surveyed")
    by = TextField("Surveyed by")
    of_alteration = YesNoField(
        "The survey is of the storage as altered", help="If it is from before the alteration, the design governs."
    )
    measured_at = ChoiceField("Built dimensions are taken at", Face, help="At the rim, level with its lowest point.")
    length = NumberField("Built length", "ft", most=10_000)
    width = NumberField("Built width", "ft", most=10_000)
    diameter = NumberField("Built diameter", "ft", most=10_000)
    height = NumberField("Built stack height", "ft", most=200, help="The highest stack that its walls allow.")
    slope = SlopeField("Built side slope", _MEASURED)
    other_side = SlopeField("Built opposite side slope", _MEASURED)
    end = SlopeField("Built end slope", _MEASURED)
    other_end = SlopeField("Built opposite end slope", _MEASURED)
    ramps = NumberField("Built ramp volume", "ft³", help="The volume that they take up; 0 if there are none.")
    sumps = NumberField("Built sump volume", "ft³", help="The volume below the floor, if any.")
    floor = ElevationField("Built floor elevation", "On the design's datum.")
    rim = ElevationField("Lowest point of the rim", "It may be left empty where rim shots are listed.")
    capacity = NumberField("Built capacity", help="To the lowest point of the rim, less solids that cannot be removed.")
    top_area = NumberField("Built top area", "ft²", help="The inside area at the rim.")
    surface = NumberField("Built surface when full", "ft²", help="The area that worksheet 2 counts.")
    liner = ChoiceField("Built liner", Liner)
    soil_liner = thickness_field("Built soil liner on the floor", "The least that was measured.")
    concrete = thickness_field("Built concrete slab", "The least that was measured.")
    details = TextField("Built liner's thickness and tests", long=True)
    drawings = FilesField("As-built drawings")
    all_listed = YesNoField("Every deviation from the design is listed")
    key = (structure,)


class RimShot(Record, table="rim-shots", title="Rim shots"):
    structure = structure_link("Structure", *WASTE_KINDS)
    name = TextField("Point")
    elevation = ElevationField("Elevation")
    key = (structure, name)


class BuiltStage(Record, table="built-stage-storage", title="As-built stage-storage tables"):
    structure = structure_link("Structure", *WASTE_KINDS)
    elevation = NumberField("Elevation", "ft", most=10_000, help="From the floor up to the rim.")
    area = NumberField("Surface area", "ft²")
    volume = NumberField("Cumulative volume", "ft³", help="If it is left empty, it is worked out from the areas.")
    key = (structure, elevation)
