"""What an inspection of a storage found item by item, and its photographs."""

from core.model.fields import ChoiceField, DateField, FilesField, LinkField, TextField
from core.model.records import Record, Slot
from core.values.choices import Option
from worksheets.storage.records.construction import Inspection

NOT_PRESCRIBED = "The checklist is Headland's own. No rule or NRCS standard prescribes its items or its wording."


class Item(Option):
    LINER = "liner", "Inside slopes and liner"
    EMBANKMENT = "embankment", "Embankment"
    CONCRETE = "concrete", "Concrete walls and floor"
    JOINTS = "joints", "Joints and seals"
    STEEL = "steel", "Steel shell and fasteners"
    SHELL = "shell", "Walls and floor"
    FOUNDATION = "foundation", "Foundation and backfill"
    LEAKAGE = "leakage", "Signs of leakage"
    TRANSFER = "transfer", "Inlets, pipes and pump-out points"
    LEVEL = "level", "Level of the waste"
    SAFETY = "safety", "Fences, covers and signs"


LOOK_FOR = {
    Item.LINER: "Slumps, gullies, scour from agitation, and a liner that is torn, lifted or dried out",
    Item.EMBANKMENT: "Low spots, cracks, slides, burrows, trees and bare ground",
    Item.CONCRETE: "Open cracks, spalling, bare reinforcement, and walls that lean or bow",
    Item.JOINTS: "Gaps, offsets, lost sealant and stains",
    Item.STEEL: "Rust, lost coating, buckling, and loose or missing bolts",
    Item.SHELL: "Cracks, decay, bulges and movement",
    Item.FOUNDATION: "Settlement, washouts, heaving and heavy loads beside a wall",
    Item.LEAKAGE: "Wet ground, stains, burnt or lush growth, fouled drain outlets and unexplained drops in level",
    Item.TRANSFER: "Breaks, blockages, leaking valves, and erosion at pipes and ramps",
    Item.LEVEL: "Traces of overflow, waste above the operating level, and a marker that cannot be read",
    Item.SAFETY: "Gaps, open gates, weak lids or grates, and missing warnings",
}


class Seen(Option):
    """Its defects have the keys of the same `Condition`."""

    SOUND = "sound", "Sound"
    WORN = "needs-repair", "Needs repair"
    FAILING = "failing", "Failing or leaking"
    HIDDEN = "not-seen", "Could not be seen"
    ABSENT = "not-applicable", "Does not apply"


class CheckedItem(Slot, table="storage-inspection-items", title="Inspection checklists"):
    inspection = LinkField("Inspection", Inspection)
    item = ChoiceField("Item", Item)
    found = ChoiceField("Found", Seen)
    note = TextField("Note, or the repair needed")
    repaired = DateField("Repaired")
    key = (inspection, item)


class Photograph(Record, table="storage-inspection-photos", title="Inspection photographs"):
    inspection = LinkField("Inspection", Inspection)
    caption = TextField("Caption", help="What it shows, and from where.")
    picture = FilesField("Photograph")
    key = (inspection, caption)
