"""TODO NR 502.12(1) to (7): which tier a site is in, and the duties that follow."""

from core.model.fields import ChoiceField, DateField, YesNoField
from core.model.records import Form
from core.values.choices import Option


class Tier(Option):
    OTHER = "502.08", "Processing facility, NR 502.08"
    WPDES = "243", "Under the WPDES permit"
    HOUSEHOLD = "2", "Household, sub. (2)"
    SMALL = "3", "Small, sub. (3)"
    FARM = "4", "Farm, sub. (4)"
    FARM_PLUS = "5", "Farm with off-site material, sub. (5)"
    YARD = "6", "Yard, sub. (6)"
    SSCM = "7", "Source-separated, sub. (7)"
    NONEXEMPT = "n", "Nonexempt"


class Program(Option):
    SOLID_WASTE = "nr-502", "NR 502.12"
    WPDES = "wpdes", "The WPDES permit"


class Operation(Form, table="compost-operation", title="Compost operation"):
    all_listed = YesNoField("Every material that is composted is listed")
    new_or_expanded = YesNoField("The facility is new, or is being expanded")
    household_site = YesNoField("A member of the household owns, occupies or leases the site")
    on_farm = YesNoField("The site is on a farm")
    landspread = YesNoField("All the compost is spread on farmland")
    permitted_farm = YesNoField("It is part of a livestock operation with an NR 243 permit")
    program = ChoiceField("DNR has said that it regulates the composting under", Program)
    buyers_spread = YesNoField("All the compost that the ledger shows as sold or given away was spread on farmland")
    expands = YesNoField("The site already runs, and the materials above describe an expansion of it")
    changeover = DateField(
        "Changeover date",
        help="The first day of the expanded operation, past or planned. Earlier records keep the current tier.",
    )
    was_landspread = YesNoField("Until the changeover, all the compost is spread on farmland")
    this_year_dates = (changeover,)

    @property
    def is_expanding(self) -> bool:
        return self.expands.value or self.changeover.value is not None
