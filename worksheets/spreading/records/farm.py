"""The farm's nutrient management plan, and its answers on the prohibitions of NR 151.08."""

from core.model.fields import ChoiceField, DateField, YearField, YesNoField
from core.model.records import Form
from core.values.choices import Option


class Strategy(Option):
    INDEX = "p-index", "P Index"
    SOIL_TEST = "soil-test", "Soil test P"


class Period(Option):
    CALENDAR = "calendar", "Calendar year"
    CROP = "crop", "Crop year"


class Plan(Form, table="nutrient-plan", title="Nutrient management plan"):
    sited = YesNoField(
        "The farm has, or is applying for, a siting approval",
        help="ATCP 51 then adds the 2005 edition of NRCS 590 to the 2015 one.",
    )
    livestock = YesNoField("The farm keeps livestock")
    current = YesNoField("Nutrients go on under a current plan that meets NRCS 590 (2015)")
    since = YearField("First crop year under a complete plan")
    strategy = ChoiceField("Phosphorus strategy", Strategy, help="The one that the plan uses on every field.")
    laboratory = YesNoField("Soil tests come from a laboratory that DATCP certifies")
    approved = YesNoField("A qualified planner wrote the plan, and DNR has approved it")
    period = ChoiceField("The annual report covers a", Period, help="As the permit says.")
    report_due = DateField("Next annual report due", help="The date is in the permit.")
    pathogens = YesNoField("The plan maps Silurian bedrock in and beside the fields, and works to keep pathogens out")
    backfilled = YesNoField("Every boring to bedrock was backfilled within 72 hours, or there were none")
    wells = YesNoField("No application has caused fecal contamination of a well")
    banks = YesNoField("Tillage keeps back from every channel, behind sod, and nothing is applied to surface water")
    future_dates = (report_due,)


class Prohibitions(Form, table="prohibitions", title="Manure management prohibitions"):
    no_overflow = YesNoField("No manure storage has overflowed")
    no_piles = YesNoField(
        "No unconfined manure pile lies in a water quality management area",
        help="That takes in land near lakes, streams, wells and conduits, and thin or coarse soil.",
    )
    no_runoff = YesNoField("No feedlot or stored manure runs off directly into waters of the state")
    banks = YesNoField(
        "Livestock are kept from water wherever they would strip its banks", help="Proper crossings are allowed."
    )
