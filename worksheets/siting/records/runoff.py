"""What the user enters on worksheet 5, for the runoff standards of ATCP 51.20."""

from core.model.fields import ChoiceField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Slot
from core.values.choices import Option
from worksheets.shared.site.people import Engineer
from worksheets.shared.site.structures import Kind, NearWater, structure_link


class AnimalLot(Slot, table="lots", title="Animal lots"):
    structure = structure_link("Structure", Kind.LOT)
    phosphorus = NumberField(
        "BARNY phosphorus", "lb", help="The yearly average at the end of the treatment area, as the printout shows it."
    )
    barny_run = TextField("Source of the BARNY result", help="Who ran it, with which version, and when.")
    printout = FilesField("BARNY printout", help="Optional.")
    alterations = TextField("Minor alterations that the result assumes", long=True, help="Leave it empty if none.")
    joins = structure_link(
        "Counts as one lot with", Kind.LOT, help="Only if their runoff is treated together or meets."
    )
    to_conduit = YesNoField("Runoff reaches a direct conduit to groundwater", help="Such as a sinkhole or a well.")
    specifications = FilesField("Design specifications")
    meets_635 = YesNoField("The design meets NRCS 635 (January 2002)")
    key = (structure,)


class SubLiner(Option):
    SOIL = "soil", "Soil, in place or installed"
    MEMBRANE = "membrane", "HDPE, EPDM or PVC membrane"
    CLAY = "geosynthetic-clay", "Geosynthetic clay liner"
    NONE = "none", "None"


class FeedStorage(Slot, table="feed-storage", title="Feed storage"):
    structure = structure_link("Structure", Kind.FEED)
    moisture = NumberField("Wettest feed that it may hold", "%", most=100, help="What is possible, not what is usual.")
    paved = YesNoField("It is paved")
    no_discharge = YesNoField("Significant leachate and polluted runoff are kept from waters of the state")
    collected = YesNoField("Leachate is collected before it leaves")
    contained = YesNoField("Collected leachate is stored and disposed of without discharge")
    specifications = FilesField("Design specifications")
    above_groundwater = NumberField("Top of the floor above groundwater", "ft", help="A drain may be used to gain it.")
    above_bedrock = NumberField("Top of the floor above bedrock", "ft")
    drainfill = YesNoField("Drainfill lies under the floor")
    tile = YesNoField("A tile network carries leakage to storage")
    sub_liner = ChoiceField("Sub-liner", SubLiner)
    soil_thickness = NumberField("Soil liner thickness", "ft")
    fines = NumberField("Soil liner fines", "%", most=100, help="The share that passes a No. 200 sieve.")
    plasticity = NumberField("Soil liner plasticity index")
    membrane = NumberField("Membrane thickness", "mil")
    key = (structure,)


class Diversion(Slot, table="diversions", title="Clean water diversions"):
    structure = structure_link("Structure")
    diverted = YesNoField("Surface runoff is diverted from it")
    key = (structure,)


class ManurePile(NearWater, table="manure-piles", title="Manure piles"):
    name = TextField("Pile")
    volume = NumberField("Volume", "ft³")
    depth = NumberField("Depth", "in")
    confined = YesNoField("Confined", help="Covered or contained against storm water, runoff and leaching.")
    diverted = YesNoField("Runoff diverted")
    key = (name,)


class Nonpoint(Form, table="nonpoint", title="Nonpoint standards"):
    no_overflow = YesNoField("Waste storage is designed, built and kept so that it does not overflow")
    piles_listed = YesNoField("Every manure pile outside storage is listed, or there are none")
    banks_protected = YesNoField(
        "Livestock are kept from surface water wherever they would strip its banks of vegetation",
        help="Proper livestock and machinery crossings are allowed.",
    )


class RunoffEngineer(Engineer, table="runoff-engineer", title="Engineer for worksheet 5"):
    separate = YesNoField("A different engineer from worksheet 4's certifies this worksheet")
