"""A farm with one field on which every rule is met, to vary one thing at a time."""

import pytest

from core.storage.workbook import blank_content
from tests.worksheets.support import NOT_APPLICABLE, result
from tools.entry import Typist
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.facility import Regime
from worksheets.spreading.records.applications import Application, DayConditions, Fertilizer, Planned, Today
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.winter import Stack
from worksheets.spreading.rules.advice import advice

FIELD = "North"
YEARS = range(2024, 2028)
GROUND = {
    "acres": 40,
    "tenure": "owned",
    "slope": 2,
    "texture": "silt-loam",
    "silurian": False,
    "bedrock": 30,
    "bedrock_found": "borings",
    "water_table": 72,
    "ranked": True,
    "no_till": False,
    "features": "none",
    "clear": 2500,
    "soil_p": 30,
    "organic_matter": 3,
    "tested": "2024-01-01",
    "samples": 8,
    "soil_group": "high",
    "leaching": "none",
    "rotation_start": 2024,
    "rotation_years": 4,
    "soil_loss": 2,
    "tolerable": 3,
}
LIQUID = {"source": "Pond", "unit": "gal", "rate": 3000, "method": "injected", "depth": 4, "pre_tillage": True}
SOLID = {"source": "Pack", "unit": "ton", "rate": 5, "method": "incorporated", "hours": 0, "depth": 4}
DAY = {"date": "2026-05-04", "field": FIELD, "acres": 40, "established": False, "frozen": False, "snow": 0}
WEATHER = {"soil": "dry", "rain": 0, "melting": False}
LOGGED = {"weather": "Dry", "ran_off": False, "metered": True}


def farm(*, cafo=False, sited=False, **field):
    """As of 2026-12-01. Corn silage each year needs 165 lb N and removes 72 lb P₂O₅ an acre.

    Pond has 10 lb N and 4 lb P₂O₅ in 1,000 gal, at 5% solids. Pack has 8 and 4 in a ton, at 25%.
    """
    made = Typist(blank_content(["spreading"]))
    made.enter(Regime, permitted=cafo)
    made.enter(Plan, sited=sited, livestock=False, current=True, since=2024, strategy="p-index", laboratory=True)
    made.enter(Plan, approved=True, pathogens=True, backfilled=True, wells=True, banks=True)
    made.enter(CropField, name=FIELD, **GROUND | field)
    for year in YEARS:
        crop(made, year, crop="corn-silage", goal=20, p_index=2, planted=f"{year}-05-25", tillage="contour")
    crop(made, YEARS[0], previous="corn-silage", carryover=0)
    made.enter(Source, name="Pond", animal="cattle", solids=5, nitrogen=10, phosphate=4, potash=9, basis="lb/1000 gal")
    made.enter(Source, name="Pack", animal="cattle", solids=25, nitrogen=8, phosphate=4, potash=7, basis="lb/ton")
    return made


def on_bedrock(feet, **options):
    return farm(silurian=True, bedrock=feet, **options)


def crop(made, year, **entries):
    return made.enter(CropYear, field=FIELD, year=year, **entries)


def under_cover(made, year=2026):
    """A cover crop is up from September 10 until that year's crop is planted."""
    crop(made, year, cover_crop=f"{year - 1}-09-10")
    return made


def spread(made, manure=LIQUID, **entries):
    row = DAY | WEATHER | LOGGED | manure | entries
    if row["source"] == SOLID["source"] and row["rate"] and row.keys().isdisjoint({"amount", "loads", "spreader"}):
        row |= {"loads": row["acres"], "spreader": row["rate"]}
    made.enter(Application, **row)
    return made


def plan(made, manure=LIQUID, **entries):
    assert not entries.keys() & DayConditions.fields.keys()
    made.enter(Planned, **DAY | {"date": "2027-05-04"} | manure | entries)
    return made


def check(made, rule):
    return result(made, rule) or NOT_APPLICABLE


def fertilize(made, **entries):
    usual = {"date": "2026-05-10", "field": FIELD, "nitrogen": 0, "phosphate": 0, "frozen": False, "snow": 0}
    made.enter(Fertilizer, **usual | entries)
    return made


def _in_words(value):
    if isinstance(value, dict):
        return ", ".join(f"{name} {'blank' if entry is None else entry}" for name, entry in value.items()) or "as usual"
    return "blank" if value is None else None


def cases(names, values):
    """Parametrizes a test. A case that has no name is listed by its entries, such as “ran_off True”."""
    return pytest.mark.parametrize(names, values, ids=_in_words)


def case(name, *values):
    return pytest.param(*values, id=name)


TODAY = {"date": "2026-05-04", "frozen": False, "snow": 0, **WEATHER}


def ask(made, manure=LIQUID, **entries):
    how = {name: entry for name, entry in manure.items() if name not in ("rate", "unit")}
    made.enter(Today, **TODAY | how | entries)
    return advice(made.book, made.book.rows(CropField)[0])


BREACH = {"approved": "2025-12-10", "ends": "2026-03-31", "reported": "2025-12-15"}
_STACK_SITE = {"slope": 1, "saturation": 10, "bedrock": 10, "well": 2000, "lake": 2000, "stream": 2000, "channel": 2000}
_STACK = {"site": "Knoll", "begun": "2026-02-01", "field": FIELD, "removed": "2026-05-01", "solids": 25, "volume": 5000}
_SOUND_STACK = {"wintry": True, "approved": "2026-01-01", "sound": True, "susceptible": False, "tile": 100}


def stacked(made, **entries):
    made.enter(Source, name="Litter", solids=60)
    made.enter(Stack, **_STACK | _STACK_SITE | _SOUND_STACK | entries)
    return made
