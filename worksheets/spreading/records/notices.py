"""A field's standing under one cropland standard: its class, any offer of cost sharing, and any notice."""

from core.model.fields import ChoiceField, DateField, LinkField, NumberField, YesNoField
from core.model.records import Record
from core.values.choices import Option
from worksheets.shared.land.fields import CropField


class Standard(Option):
    EROSION = "151.02", "NR 151.02: erosion"
    TILLAGE = "151.03", "NR 151.03: tillage setback"
    P_INDEX = "151.04", "NR 151.04: P Index"
    NUTRIENTS = "151.07", "NR 151.07: nutrient management"
    BEDROCK = "151.075", "NR 151.075: Silurian bedrock"


class Cropland(Option):
    EXISTING = "existing", "Existing"
    NEW = "new", "New"


class Case(Record, table="enforceability", title="Enforceability"):
    field = LinkField("Field", CropField)
    standard = ChoiceField("Standard", Standard)
    cropland = ChoiceField(
        "Existing or new cropland", Cropland, help="As DNR or the county classes it for this standard."
    ).known_as("Cropland")
    once_met = YesNoField(
        "Standard was met before", help="On or after the standard took effect. Land leaving CRP or CREP does not count."
    ).known_as("Met at some time")
    eligible = YesNoField(
        "Costs are eligible for cost sharing", help="The remedy has costs that can be shared."
    ).known_as("Eligible costs")
    offer = NumberField("Cost share offered", "%", most=100, help="Leave it empty if there is no offer.")
    hardship = YesNoField("Economic hardship")
    notice = DateField("Notice given", help="The postmark, or the day of delivery.")
    due = DateField("Comply by")
    storage_permit = YesNoField(
        "Required by a storage permit", help="A local permit for voluntary manure storage requires the plan."
    ).known_as("Storage permit")
    key = (field, standard)
    future_dates = (due,)
