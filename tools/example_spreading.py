"""The example dairy's fields, crops and three years of spreading."""

from datetime import date, timedelta

from tools.entry import Typist, columns
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.lime import LimeSupply, Liming
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.spreading.records.applications import Application, Fertilizer, Planned, Today
from worksheets.spreading.records.checklist import AnnualChecklist, ItemAnswer
from worksheets.spreading.records.farm import Plan, Prohibitions
from worksheets.spreading.records.manure import Analysis, Estimate, Source, Stock
from worksheets.spreading.records.rotations import FieldRotation, Rotation, RotationYear
from worksheets.spreading.records.season import SpreadingWindow
from worksheets.spreading.records.winter import Stack

# fmt: off
FIELDS = columns("name acres spreadable tenure agreed_to slope texture silurian bedrock soil_p soil_loss", [
    ("Home north", 318, 310, "owned", None, 3, "silt-loam", False, 24, 62, "2.1"),
    ("Home south", 296, 290, "owned", None, 2, "silt-loam", False, 22, 44, "1.6"),
    ("Creek", 262, 240, "owned", None, 4, "clay-loam", False, 30, 38, "2.4"),
    ("Church", 305, 290, "rented", "2030-12-31", 3, "loam", True, 12, 31, "1.9"),
    ("East forty", 40, 40, "owned", None, 2, "silt-loam", False, 26, 128, "1.2"),
    ("Highway", 330, 330, "rented", "2029-12-31", 2, "silt-loam", False, 35, 27, "1.4"),
    ("Ridge", 284, 270, "agreement", "2027-12-31", 5, "loam", True, "4.5", 35, "2.7"),
    ("West", 320, 320, "rented", "2031-12-31", 1, "silt-loam", False, 40, 41, "0.9"),
    ("Town line", 312, 300, "agreement", "2028-12-31", 3, "silt-loam", False, 28, 33, "1.8"),
    ("Upper ledge", 64, 60, "owned", None, 3, "loam", True, "2.5", 24, "1.5"),
    ("Lower ledge", 18, None, "owned", None, 4, "sandy-loam", True, "1.5", 19, "1.1"),
    ("Old lease", 80, None, "rented", "2023-12-31", 2, "silt-loam", False, 25, None, None),
])
SOURCES = columns("name state storage solids nitrogen phosphate potash basis", [
    ("Pond A", "liquid", "Pond A", "4.2", 17, 6, 16, "lb/1000 gal"),
    ("Pond B", "liquid", "Pond B", "3.6", 14, 5, 14, "lb/1000 gal"),
    ("Heifer pack", "solid", "Stacking pad", 28, 9, 4, 7, "lb/ton"),
])
ROTATION = [
    ("corn-silage", 24), ("corn-silage", 24), ("corn-grain", 190),
    ("alfalfa-seeding", "2.5"), ("alfalfa", 5), ("alfalfa", 5),
]
# fmt: on
FIRST, LAST = 2024, 2026
FINE_DAY = {"frozen": False, "snow": 0, "soil": "dry", "rain": 0}
SPREAD = {**FINE_DAY, "weather": "Dry throughout", "ran_off": False, "established": False}
INJECTED = {"unit": "gal", "method": "injected", "depth": 4, "pre_tillage": True}
DISKED = {"unit": "ton", "method": "incorporated", "hours": 6, "depth": 4}


def _fields(farm: Typist) -> None:
    for row in FIELDS:
        mapped = {"bedrock_found": "borings" if row["silurian"] else "well-reports", "water_table_found": "map"}
        farm.enter(CropField, **row, **mapped, water_table=72, no_till=False, features="none", clear=2100)
        if row["soil_p"]:
            soil = {"organic_matter": 3, "tested": "2023-10-20", "samples": -(-row["acres"] // 5), "leaching": "none"}
            farm.enter(CropField, name=row["name"], **soil, soil_group="high", tolerable=3)
            farm.enter(CropField, name=row["name"], rotation_start=FIRST, rotation_years=len(ROTATION))
            farm.enter(CropField, name=row["name"], soil_k=95 + 2 * int(row["soil_p"]), ph="6.8")
    farm.enter(CropField, name="Church", ph="6.3", buffer_ph="6.8")
    farm.enter(CropField, name="Ridge", ph="6.4", buffer_ph="6.8")
    farm.enter(LimeSupply, grade="80-89")
    farm.enter(Liming, field="Ridge", date="2024-04-10", rate=2)
    farm.enter(CropField, name="East forty", soil_k=None, ph=None)
    farm.enter(CropField, name="Home north", private_well=260, winter_uses="solid", winter_index=1)
    farm.enter(CropField, name="Creek", stream=110, water_option="setback", features="tiled")
    farm.enter(CropField, name="Church", public_well=275)
    farm.enter(CropField, name="Ridge", conduit=320, ranked=True)
    farm.enter(CropField, name="Upper ledge", ranked=True)
    farm.enter(CropField, name="Lower ledge", ranked=True, leaching="r")
    farm.enter(CropField, name="East forty", soil_p=None, organic_matter=None, tested=None, samples=None)
    for number, ppm in enumerate((121, 134, 126, 140, 119, 131, 125, 128), 1):
        results = {"soil_p": ppm, "soil_k": 150 + 4 * number, "organic_matter": "3.2", "ph": "6.9"}
        farm.enter(
            SoilSample, field="East forty", date="2023-10-20", laboratory="Example Lab", number=number, **results
        )


def _crop(index: int, year: int) -> tuple[str, object]:
    return ROTATION[(index + year - FIRST) % len(ROTATION)]


def _crops(farm: Typist) -> None:
    for index, field in enumerate(FIELDS[:-1]):
        for year in range(FIRST, FIRST + len(ROTATION)):
            (crop, goal), (before, _) = _crop(index, year), _crop(index, year - 1)
            row = {"field": field["name"], "year": year, "crop": crop, "goal": goal, "p_index": 1 + (index + year) % 4}
            if crop.startswith("alfalfa"):
                row |= {"need": 205 if crop == "alfalfa" else 100, "source": "Made up for this example"}
            elif before == "alfalfa":
                row |= {"stand": "poor-short"}
            if year == FIRST:
                row |= {"previous": before, "carryover": 10}
            if year <= LAST:
                row |= {"harvest": goal}
            farm.enter(
                CropYear,
                **row,
                tillage="none" if crop == "alfalfa" else "plowed",
                ratio="0.05" if "corn" in crop else None,
            )


def _rotation(farm: Typist) -> None:
    name = "Corn and alfalfa"
    farm.enter(Rotation, name=name)
    for number, (crop, goal) in enumerate(ROTATION, 1):
        tillage = "none" if crop == "alfalfa" else "plowed"
        farm.enter(RotationYear, rotation=name, number=number, crop=crop, goal=goal, tillage=tillage)
    for index, field in enumerate(FIELDS[:-1]):
        farm.enter(FieldRotation, field=field["name"], rotation=name, since=FIRST, number=index % len(ROTATION) + 1)


def _windows(farm: Typist) -> None:
    for source in ("Pond A", "Pond B"):
        for name, first, last in (("Fall", "Oct 10", "Nov 20"), ("Spring", "Apr 15", "May 15")):
            farm.enter(SpreadingWindow, source=source, name=name, first=first, last=last, pre_tillage=True)
        topped = {"method": "surface", "lowest": 2000, "highest": 5000, "cover": 80}
        farm.enter(SpreadingWindow, source=source, name="After first cut", first="Jun 1", last="Jun 15", **topped)


def _applications(farm: Typist) -> None:
    for year in range(FIRST, LAST + 1):
        for index, field in enumerate(FIELDS[:9]):
            place = {"field": field["name"], "acres": field["spreadable"]}
            (crop, _), (coming, _) = _crop(index, year), _crop(index, year + 1)
            spring, fall = date(year, 4, 24) + timedelta(index), date(year, 10, 12) + timedelta(index)
            if field["name"] == "East forty":
                continue
            if crop.startswith("corn"):
                hosed = {**place, **SPREAD, **INJECTED, "metered": True}
                farm.enter(Application, date=spring, source="Pond A", rate=7000, **hosed)
                starter = {"product": "Starter", "nitrogen": 10, "phosphate": 0, "potash": 0}
                farm.enter(Fertilizer, date=spring + timedelta(9), field=field["name"], **starter, frozen=False, snow=0)
            elif crop == "alfalfa":
                topped = {
                    **SPREAD,
                    "established": True,
                    "cover": 80,
                    "unit": "gal",
                    "method": "surface",
                    "metered": True,
                }
                farm.enter(Application, date=spring + timedelta(40), source="Pond B", rate=3200, **place, **topped)
            if coming.startswith("corn") and crop != "alfalfa":
                farm.enter(
                    Application, date=fall, source="Pond B", rate=9000, **place, **SPREAD, **INJECTED, metered=True
                )
            elif coming == "alfalfa-seeding":
                loads = {"loads": field["spreadable"], "spreader": 9}
                farm.enter(Application, date=fall, source="Heifer pack", **loads, **place, **SPREAD, **DISKED)


def _plans(farm: Typist) -> None:
    """What is still to go on next year's crops, after the fall's manure."""
    bare = {"frozen": False, "snow": 0}
    injected = {**bare, **INJECTED, "source": "Pond A", "established": False}
    farm.enter(Planned, date="2027-04-26", field="Highway", acres=330, rate=7000, **injected)
    farm.enter(Planned, date="2027-04-29", field="Church", acres=290, rate=5000, **injected | {"source": "Pond B"})
    topped = {**bare, "source": "Pond B", "unit": "gal", "method": "surface", "established": True, "cover": 80}
    for day, field, acres in (("2027-06-03", "Home south", 290), ("2027-06-07", "West", 320)):
        farm.enter(Planned, date=day, field=field, acres=acres, rate=3200, spreader=7300, **topped)


def annual_checklist(farm: Typist) -> None:
    farm.enter(AnnualChecklist, year="2027", kind="updated", purposes="ordinance; nr-243")
    for item, reply, basis in (
        ("1a", "yes", "Example Soil Laboratory."),
        ("1c", "na", "Every field is already tested."),
        ("1d", "yes", "See the spreading map."),
        ("1e", "yes", None),
        ("1g", "yes", "Flow meter and weighed loads."),
        ("1k", "yes", "Waterways walked in November."),
        ("1l", "yes", None),
        ("1p", "yes", None),
        ("2a", "yes", None),
        ("2b", "yes", "The ponds and the stacking pad."),
    ):
        farm.enter(ItemAnswer, year="2027", item=item, reply=reply, basis=basis)


def spreading_records(farm: Typist) -> None:
    enter = farm.enter
    enter(Plan, sited=True, current=True, since=FIRST, strategy="p-index", laboratory=True, approved=True)
    enter(Plan, report_due="2027-01-31", pathogens=True, backfilled=True, wells=True, banks=True)
    enter(Prohibitions, no_overflow=True, no_piles=True, no_runoff=True, banks=True)
    _fields(farm)
    _crops(farm)
    for row in SOURCES:
        enter(Source, **row, animal="cattle", laboratory="Example Lab")
    results = {"solids": "4.4", "nitrogen": 18, "phosphate": 6, "potash": 17, "basis": "lb/1000 gal"}
    enter(Analysis, source="Pond A", sampled="2026-04-10", **results, laboratory="Example Lab")
    _applications(farm)
    _plans(farm)
    _windows(farm)
    site = {"slope": 2, "saturation": 6, "bedrock": 20, "well": 900, "lake": 5280, "stream": 1400, "channel": 600}
    stack = {"field": "Home south", "removed": "2026-04-28", "solids": 28, "volume": 12_000, "wintry": True}
    enter(Stack, site="South headland", begun="2026-02-02", **stack, **site, tile=200, approved="2023-04-01")
    enter(Stack, site="South headland", begun="2026-02-02", sound=True, susceptible=False)
    for day, amount in (("2025-11-30", 650_000), ("2026-11-30", 900_000)):
        enter(Stock, source="Pond A", date=day, amount=amount)
    enter(Estimate, all_listed=True)
    enter(Today, date="2026-12-01", source="Pond B", method="injected", depth=4, pre_tillage=True, **FINE_DAY)
    enter(Today, soil_temperature=38)
    _rotation(farm)


def spreading_mistakes(farm: Typist) -> None:
    late = {**SPREAD, "unit": "gal", "method": "surface", "metered": True}
    farm.enter(Application, date="2026-03-16", field="West", acres=320, source="Pond B", rate=3000, **late)
