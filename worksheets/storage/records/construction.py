"""How each storage is built, what was found at it, and what the engineer certifies of it."""

from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Record, Slot
from core.values.choices import Option
from worksheets.shared.site.structures import FAR, WASTE_KINDS, structure_link
from worksheets.storage.records.elevations import ElevationField


class Basis(Option):
    A = "a", "(a) Recent concrete or steel"
    B = "b", "(b) Nearly new, of any material"
    C = "c", "(c) Built to NRCS standards, in good repair"
    D = "d", "(d) In good repair, on a table 1 site"
    E = "e", "(e) In good repair, above ground, on table 5 soils"


class Certification(Slot, table="storage-certifications", title="Storage certifications"):
    structure = structure_link("Structure", *WASTE_KINDS)
    option = ChoiceField("Option certified", Basis)
    sound = YesNoField("Is free of apparent structural failure and significant leakage")
    to_standards = YesNoField("Was built to the NRCS standards of its time")
    good_repair = YesNoField("Is in good condition and repair")
    table_1 = YesNoField("Soils and groundwater separation meet NRCS 313, table 1 (November 2004)")
    above_ground = YesNoField("Is entirely above ground")
    table_5 = YesNoField("Soils meet NRCS 313, table 5 (November 2004)")
    standards_record = TextField(
        "Record that it was built to the standards",
        help="Name the standard, and the plans, permit or as-built survey that shows it.",
    )
    soils_record = TextField("Record of its soils", help="Name the report or the logs, unless its borings are entered.")
    specifications = FilesField("Design specifications")
    meets_313 = YesNoField("The design meets NRCS 313 (November 2004)")
    meets_634 = YesNoField("The design meets NRCS 634 (November 2004)")
    closure_plan = FilesField("Closure plan")
    meets_360 = YesNoField("The closure plan meets NRCS 360 (December 2002)")
    keeps_reserve = YesNoField("The operator will keep the reserve empty at all times")
    key = (structure,)


class Liner(Option):
    EARTH = "in-place", "In-place earth"
    CLAY = "clay", "Compacted clay"
    MEMBRANE = "geomembrane", "Geomembrane"
    GEOSYNTHETIC = "gcl", "Geosynthetic clay"
    CONCRETE = "concrete", "Concrete with waterstop"
    COMPOSITE = "composite", "Concrete and soil composite"
    STEEL = "steel", "Steel"
    OTHER = "other", "Other"


class Construction(Slot, table="storage-records", title="Liners and separations"):
    structure = structure_link("Structure", *WASTE_KINDS)
    liner = ChoiceField("Liner", Liner)
    details = TextField("Liner's thickness and specification", long=True)
    saturation = NumberField("Floor above saturation", "ft", help=FAR)
    bedrock = NumberField("Floor above bedrock", "ft", help=FAR)
    karst = NumberField("To a sinkhole or karst feature", "ft", help=FAR)
    standards = TextField("Standards designed to, with editions", help="Worksheet 4 must still name the 2004 editions.")
    photographs = FilesField("Photographs and drawings")
    last_used = DateField("Manure last added or removed")
    ceased = YesNoField("The operation that used it has ceased")
    sound = YesNoField("It is designed, built and kept to NR 151.05(2)")
    long_term = YesNoField("It is designed to store for longer than the idle period")
    future_use = YesNoField("Its expected use warrants keeping it")
    shown = DateField("Date of the showing to DNR").known_as("Shown to DNR")
    key = (structure,)


def _offset(label: str, toward: str) -> NumberField:
    help = f"From the middle of the floor toward {toward}; negative the opposite way."
    return NumberField(label, "ft", least=-10_000, most=10_000, help=help)


class Boring(Record, table="soil-borings", title="Soil borings"):
    structure = structure_link("Structure", *WASTE_KINDS)
    name = TextField("Boring")
    depth = NumberField("Boring depth", "ft", most=1000).known_as("Depth")
    soils = TextField("Soils")
    fines = NumberField(
        "Fines", "%", most=100, help="The share of the most protective layer that passes a No. 200 sieve."
    )
    plasticity = NumberField("Plasticity index", most=200)
    saturation = NumberField("Depth to saturation", "ft", most=1000, help="Leave it empty if none was found.").known_as(
        "Saturation at"
    )
    bedrock = NumberField("Depth to bedrock", "ft", most=1000, help="Leave it empty if none was found.").known_as(
        "Bedrock at"
    )
    floor = NumberField(
        "Depth to the floor",
        "ft",
        most=200,
        help="The storage's floor, below the top of the boring. While it is empty, the whole depth is taken as dug.",
    ).known_as("Floor at")
    date = DateField("Date bored")
    along = _offset("Position along the length", "the other end")
    across = _offset("Position across the width", "the other side")
    ground = ElevationField("Ground elevation", "At the top of the boring.")
    key = (structure, name)


class Condition(Option):
    SOUND = "sound", "Sound"
    WORN = "needs-repair", "Needs repair"
    FAILING = "failing", "Failing or leaking"


class Inspection(Record, table="storage-inspections", title="Storage inspections"):
    structure = structure_link("Structure", *WASTE_KINDS)
    date = DateField("Date")
    by = TextField("Inspected by")
    notes = TextField("Notes", long=True)
    photographs = FilesField("Photographs")
    condition = ChoiceField("Condition found", Condition).known_as("Found")
    repaired = DateField("Repaired")
    dated_by = (date,)


class Deviation(Record, table="design-deviations", title="Deviations from the filed design"):
    name = TextField("Deviation")
    structure = structure_link("Structure", *WASTE_KINDS)
    material = YesNoField("Material deviation").known_as("Is material")
    made = DateField("Date made", help="Needed only if it was settled after populating began.").known_as("Made")
    authorized = DateField("Authorized locally")
    rectified = DateField("Rectified")
    key = (name,)
