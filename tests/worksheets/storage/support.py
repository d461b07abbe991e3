"""Small farms whose figures can be worked by hand."""

from tests.support import example_content
from tools.entry import Typist
from worksheets.shared.site.facility import Permit, Storm
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.storage.records.climate import Climate
from worksheets.storage.records.sources import Manure, WasteEstimate
from worksheets.storage.records.structures import Design, Storage

GALLONS = 1728 / 231
T4 = {"shape": "pond", "measured_at": "floor", "length": 200, "width": 115, "depth": 12, "slope": 3}


def example():
    return Typist(example_content())


def add(farm, name, days=180, stage="new", flows_to=None, **design):
    farm.enter(Structure, name=name, kind="storage", stage=stage)
    farm.enter(Design, structure=name, **{"solids": 0, "ramps": 0, "roofed": False, **design})
    farm.enter(Storage, structure=name, days_needed=days, flows_to=flows_to)
    return farm


def farm_with(cows=100, **design):
    """One storage named Pond, in Dane County with a 5 in storm, taking 2 ft³ a cow a day."""
    farm = add(Typist(), "Pond", **design)
    farm.enter(HerdGroup, animal_type="dairy-cows", head=cows)
    manure(farm, "Cows", storage="Pond")
    farm.enter(Storm, depth=5, source="Example")
    farm.enter(Climate, county="Dane")
    farm.enter(WasteEstimate, all_listed=True)
    return farm


def manure(farm, name, **entries):
    usual = {"animal_type": "dairy-cows", "volume": 2, "source": "Example", "bedding": 0, "confirmed": True}
    return farm.enter(Manure, name=name, **usual | entries)


def pit(days, **design):
    """100 cows fill it in this many days, under a 1 ft margin of safety."""
    return farm_with(**{"shape": "pit", "length": days, "width": 20, "depth": 11} | design)


def cafo(farm):
    farm.enter(Permit, number="WI-0000000", in_force=True)
    return farm


def near(figure, expected, within=0.5):
    return abs(float(figure.value) - expected) <= within
