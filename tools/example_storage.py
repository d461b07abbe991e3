"""The example dairy's storage design."""

from tools import example_files as files
from tools.entry import Typist, columns
from tools.example_soils import soils
from worksheets.storage.records.as_built import AsBuilt, RimShot
from worksheets.storage.records.climate import Climate, Month
from worksheets.storage.records.construction import Construction, Inspection
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.inspections import CheckedItem, Photograph
from worksheets.storage.records.sources import Drainage, Leachate, Manure, Washwater, WasteEstimate
from worksheets.storage.records.structures import Design, PumpOut, Storage

# fmt: off
MANURE = columns("name animal_type share storage bedding material", [
    ("Barn 1 cows", "dairy-cows", 55, "Pond A", 50, "sand"),
    ("Barn 2 cows", "dairy-cows", 45, "Pond B", 50, "sand"),
    ("Bred heifers", "large-heifers", None, "Stacking pad", 5, "chopped-straw"),
    ("Open heifers", "small-heifers", None, "Stacking pad", 4, "chopped-straw"),
    ("Calves", "dairy-calves", None, "Stacking pad", 2, "chopped-straw"),
])
RECORDS = columns("structure liner details karst", [
    ("Pond A", "clay", "3 ft on the floor and 5 ft on the sides.", 1500),
    ("Pond B", "concrete", "5 in, reinforced.", 1300),
    ("Stacking pad", "concrete", "5 in slab with 9 ft walls on three sides.", 1300),
])
# fmt: on


def elevations_and_quantities(farm: Typist) -> None:
    enter = farm.enter
    enter(Benchmark, description="Brass cap in the parlor's north doorstep", elevation="828.40", datum="NAVD 88")
    enter(Grades, structure="Pond A", floor=812, ground=822)
    enter(Grades, structure="Pond B", floor=812, ground=818)
    enter(Grades, structure="Stacking pad", floor=825, ground="824.5", along=-1, across="0.5")
    soil = {"outside_slope": 3, "stripping": 6, "shrinkage": 15, "concrete": 5}
    enter(Earthwork, structure="Pond A", top_width=10, outside_slope=3)
    enter(Earthwork, structure="Pond B", top_width=12, **soil)
    enter(Earthwork, structure="Stacking pad", clearance=4, wall=10, **soil)


def _pond_a_as_built(farm: Typist) -> None:
    slopes = dict.fromkeys(("slope", "other_side", "end", "other_end"), "2.5")
    size = {"measured_at": "rim", "length": 340, "width": 240, "ramps": 9000, "floor": 812, **slopes}
    liner = {"liner": "clay", "details": "Cored at six points: at least 3 ft on the floor and 5 ft on the sides."}
    farm.enter(AsBuilt, structure="Pond A", date="2026-11-12", by="Example Surveyor", **size, **liner, all_listed=True)
    farm.enter(AsBuilt, structure="Pond A", soil_liner=36)
    for corner, elevation in (
        ("Northeast", "826.3"),
        ("Southeast", "826.2"),
        ("Southwest", 826),
        ("Northwest", "826.4"),
    ):
        farm.enter(RimShot, structure="Pond A", name=f"{corner} corner", elevation=elevation)


def storage_design(farm: Typist) -> None:
    enter = farm.enter
    for row in MANURE:
        enter(Manure, **row, confirmed=True)
    enter(Washwater, name="Parlor water", animal_type="dairy-cows", share=85, rate=8, storage="Pond A")
    enter(Leachate, name="Corn silage", tons=16_000, month="sep", storage="Pond B")
    for name in ("Bunkers", "Silage pad"):
        enter(Drainage, name=f"{name} runoff", structure=name, surface="paved", runoff=80, storage="Pond B")
    enter(Climate, county="Kewaunee")
    enter(WasteEstimate, all_listed=True)
    pond = {"shape": "pond", "measured_at": "rim", "slope": "2.5", "solids": 1, "roofed": False}
    enter(Design, structure="Pond A", **pond, length=340, width=240, depth=14, ramps=9000, marker="12.5")
    enter(Design, structure="Pond B", **pond, length=360, width=260, depth=12, ramps=7000, end=4)
    enter(Design, structure="Pond B", other_end="2.5")
    enter(Design, structure="Stacking pad", shape="pad", length=120, width=80, depth=9, slope=0, end=1, roofed=True)
    enter(Design, structure="Stacking pad", other_end=0)
    elevations_and_quantities(farm)
    for name, days in (("Pond A", 210), ("Pond B", 210), ("Stacking pad", 90)):
        enter(Storage, structure=name, days_needed=days)
    for name in ("Pond A", "Pond B"):
        for month in ("may", "nov"):
            enter(PumpOut, structure=name, month=month, emptied=True)
    for month in list(Month)[::3]:
        enter(PumpOut, structure="Stacking pad", month=month, emptied=True)
    _pond_a_as_built(farm)
    for row in RECORDS:
        enter(Construction, **row, standards="NRCS 313 and 634 (November 2004)")
    enter(Construction, structure="Pond A", last_used="2026-11-30", ceased=False)
    soils(farm)
    sketch = farm.attach("Pond A inspection.pdf", files.paper("Pond A: inspection photographs", "A stand-in page."))
    notes = "Emptied to the solids. No slumps, burrows or seeps. The marker is in place."
    found = {"notes": notes, "photographs": sketch, "condition": "sound"}
    visit = farm.book.name(enter(Inspection, structure="Pond A", date="2026-11-12", by="Example Engineer", **found))
    for item in ("liner", "embankment", "leakage", "transfer", "level"):
        enter(CheckedItem, inspection=visit, item=item, found="sound")
    gate = {"found": "needs-repair", "note": "Replace the latch of the ramp gate.", "repaired": "2026-11-16"}
    enter(CheckedItem, inspection=visit, item="safety", **gate)
    view = farm.attach("Pond A from the ramp.png", files.pond_view())
    enter(Photograph, inspection=visit, caption="Pond A from the ramp, emptied, with its marker", picture=view)
