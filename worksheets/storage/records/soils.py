"""The layers that each boring passed through, and the criteria to which the engineer holds a liner's site."""

from decimal import Decimal

from core.model.fields import ChoiceField, LinkField, NumberField, Reading, TextField
from core.model.records import Record, Slot
from core.values.choices import Option
from worksheets.shared.site.structures import WASTE_KINDS, structure_link
from worksheets.storage.records.construction import Boring, Liner

NONE = "none"
_FINES = "The share that passes a No. 200 sieve."
_NONPLASTIC = "Enter 0 if it is nonplastic."


class SoilClass(Option):
    """The groups of the Unified Soil Classification System."""

    GW = "gw", "GW well-graded gravel"
    GP = "gp", "GP poorly graded gravel"
    GM = "gm", "GM silty gravel"
    GC = "gc", "GC clayey gravel"
    SW = "sw", "SW well-graded sand"
    SP = "sp", "SP poorly graded sand"
    SM = "sm", "SM silty sand"
    SC = "sc", "SC clayey sand"
    ML = "ml", "ML silt"
    CL = "cl", "CL lean clay"
    CL_ML = "cl-ml", "CL-ML silty clay"
    MH = "mh", "MH elastic silt"
    CH = "ch", "CH fat clay"
    OL = "ol", "OL organic silt or clay"
    OH = "oh", "OH plastic organic silt or clay"
    PT = "pt", "PT peat"


class SoilLayer(Record, table="soil-layers", title="Soil layers"):
    boring = LinkField("Boring", Boring)
    top = NumberField("From", "ft", most=1000, help="Below the top of the boring.")
    bottom = NumberField("To", "ft", most=1000, help="Below the top of the boring.")
    group = ChoiceField("Class", SoilClass)
    description = TextField("Description")
    fines = NumberField("Fines", "%", most=100, help=_FINES)
    plasticity = NumberField("Plasticity index", most=200, help=_NONPLASTIC)
    key = (boring, top)


class MinimumField(NumberField):
    """A least value. Where a table sets none, “none” is typed, and is kept as a minimum of nothing."""

    def __init__(self, label: str, unit: str = "", *, most: int) -> None:
        super().__init__(label, unit, most=most, help=f"Type “{NONE}” if the table sets no minimum.")

    def format(self, value: Decimal) -> str:
        return super().format(value) if value else NONE

    def _parse(self, text: str, reading: Reading) -> Decimal:
        return Decimal(0) if text.strip().lower() == NONE else super()._parse(text, reading)


class SiteOption(Option):
    """The options of ATCP 51.18(2) that rest on a table of NRCS 313. The keys are those of `Basis`."""

    D = "d", "Option (d), table 1"
    E = "e", "Option (e), table 5"


class LinerCriteria(Record, table="liner-criteria", title="Liner criteria"):
    """One column of one of NRCS 313's tables, as the engineer reads it. A workbook has its own copy."""

    name = TextField("Criteria", help="Your own name for them, such as “Clay” or “Earth, large”.")
    liner = ChoiceField("Liner", Liner)
    edition = TextField("Standard and edition", help="Such as NRCS 313 (November 2004).")
    source = TextField("Table", help="Such as “table 2”.")
    fines = MinimumField("Least fines", "%", most=100)
    plasticity = MinimumField("Least plasticity index", most=200)
    thickness = MinimumField("Least soil thickness", "ft", most=100)
    saturation = MinimumField("Least height above saturation", "ft", most=100)
    bedrock = MinimumField("Least height above bedrock", "ft", most=100)
    well = MinimumField("Least distance to a well", "ft", most=100_000)
    karst = MinimumField("Least distance to karst", "ft", most=100_000)
    option = ChoiceField(
        "Also the test for existing storage under", SiteOption, help="Leave it empty if they are for designs alone."
    )
    key = (name,)


class Subgrade(Slot, table="storage-subgrades", title="Criteria chosen and soil liners"):
    structure = structure_link("Structure", *WASTE_KINDS)
    criteria = LinkField("Criteria to meet", LinerCriteria, help="Needed only where several are listed for its liner.")
    fines = NumberField("Fines of the soil liner", "%", most=100, help=_FINES)
    plasticity = NumberField("Plasticity index of the soil liner", most=200, help=_NONPLASTIC)
    sump = NumberField(
        "Sump's depth below the floor", "ft", most=100, help="Enter 0 if the criteria do not apply under a sump."
    )
    key = (structure,)
