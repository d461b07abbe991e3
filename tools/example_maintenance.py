"""The example dairy's operation and maintenance plan. Its intervals and phone numbers are made up."""

from tools.entry import Typist, columns
from worksheets.storage.records.maintenance import Contact, MaintenancePlan, Task

# fmt: off
TASKS = columns("work interval", [
    ("Read each marker, and write down the level", "Weekly, and after heavy rain"),
    ("Walk the banks. Look for seeps, slumps, cracks and burrows", "Weekly"),
    ("Check pumps, pipes and valves for leaks", "Before and during pumping"),
    ("Look over the liner, ramps and slabs for scour and cracks", "After each emptying"),
    ("Check fences, gates and warning signs", "Monthly"),
    ("Mow the banks, and cut out brush and trees", "June and September"),
])
CONTACTS = columns("name reason phone", [
    ("Example County dispatch", "Anyone who is hurt, overcome by gas or in the manure", "920-555-0130"),
    ("Example spill line", "Any overflow, leak or spill", "920-555-0131"),
    ("Example Hauling", "Pumping, planned or urgent", "920-555-0132"),
    ("Example Engineer", "Seeps, slumps, cracks or liner damage", "920-555-0133"),
])
# fmt: on
EMPTYING = """Book the hauler a month ahead, and spread as the nutrient management plan allows.
Agitate only from the ramps, and never aim the jet at a bank or a clay liner."""
SAFETY = """Never enter a pit or tank, even to rescue someone. Manure gas can kill in a few breaths.
Keep people and animals upwind while agitating. Allow no smoking or flame.
Never work alone at the edge, and never walk on a crust.
Keep gates shut, signs readable and a throw rope at each ramp."""
EMERGENCY = """Get people clear. Then stop every pump, and shut the valves.
Above the marker: call the hauler today, and pump it down.
If manure is escaping: dam it with soil before it reaches a ditch, tile inlet or well. Call the spill line at once.
Call the engineer before refilling. Write down the time, the amount and what you did."""


def maintenance_plan(farm: Typist) -> None:
    closure = "Call the engineer before taking any storage out of use."
    farm.enter(MaintenancePlan, started=True, emptying=EMPTYING, safety=SAFETY, emergency=EMERGENCY, closure=closure)
    for row in TASKS:
        farm.enter(Task, **row)
    for row in CONTACTS:
        farm.enter(Contact, **row)
