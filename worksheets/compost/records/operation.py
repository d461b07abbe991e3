"""The answers that set a site's tier, and the current operation of a site that expands."""

from core.model.fields import ChoiceField, DateField, LinkField, NumberField, YesNoField
from core.model.records import Form, Slot
from core.values.choices import Option
from worksheets.compost.records.materials import Feedstock


class Regulation(Option):
    SOLID_WASTE = "nr-502", "NR 502.12"
    WPDES = "wpdes", "The WPDES permit"


class Operation(Form, table="compost-operation", title="Compost operation"):
    all_listed = YesNoField("Every material that is composted is listed")
    new_or_expanded = YesNoField(
        "The facility is new, or is being expanded",
        help="Answer yes too for a running site that opened or grew under the present rules.",
    )
    household_site = YesNoField("A member of the household owns, occupies or leases the site")
    on_farm = YesNoField("The site is on a farm")
    landspread = YesNoField("All the compost is spread on farmland")
    permitted_farm = YesNoField("It is part of a livestock operation with an NR 243 permit")
    program = ChoiceField("DNR has said that it regulates the composting under", Regulation)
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
        return self.expands.is_true or not self.changeover.is_blank


class CurrentVolume(Slot, table="compost-current", title="The operation until the changeover"):
    material = LinkField("Material", Feedstock)
    on_site = NumberField("Most on site until the changeover", "cy", help="Enter 0 for a material that is new.")
    key = (material,)
