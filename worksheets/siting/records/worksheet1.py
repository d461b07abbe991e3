"""TODO Worksheet 1: animal units, and the room left under the next threshold."""

from core.model.fields import YesNoField
from core.model.records import Form


class HerdScope(Form, table="herd-scope", title="Herd"):
    includes_related = YesNoField(
        "The count includes every related facility",
        help="Those under the same owner or manager that are on adjacent parcels, or share manure storage or fields.",
    )
