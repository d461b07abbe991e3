"""The engineer's plan for operating and maintaining the storages."""

from core.model.fields import NumberField, TextField, YesNoField
from core.model.records import Form, Record, Slot
from worksheets.shared.site.structures import WASTE_KINDS, structure_link


class MaintenancePlan(Form, table="maintenance-plan", title="Operation and maintenance plan"):
    started = YesNoField("Write an operation and maintenance plan")
    emptying = TextField(
        "How to empty it", long=True, help="When is hauling booked, and how is the liner protected while agitating?"
    )
    safety = TextField(
        "Safety rules", long=True, help="Cover gases, confined spaces, drowning, fences and signs. One to a line."
    )
    emergency = TextField(
        "If it is too full, leaks or spills", long=True, help="What does the operator do, in order? One step to a line."
    )
    closure = TextField("More on closure", long=True, help="Optional. The plan already gives the State's rules.")


class StopLevel(Slot, table="stop-levels", title="Stop levels"):
    """The level at which to stop filling a storage that has no dimensions to work it out from."""

    structure = structure_link("Structure", *WASTE_KINDS)
    below_rim = NumberField(
        "Stop level below the rim", "ft", most=200, help="From the rim's lowest point. Allow for sloping sides."
    )
    key = (structure,)


class Task(Record, table="maintenance-tasks", title="Inspection and upkeep"):
    work = TextField("What to inspect or do")
    interval = TextField("How often", help="In your own words. Headland suggests no interval.")


class Contact(Record, table="maintenance-contacts", title="Whom to call"):
    name = TextField("Who")
    reason = TextField("Call for")
    phone = TextField("Phone")
    key = (name,)
