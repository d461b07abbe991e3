"""TODO ATCP 51.20(3): feed storage."""

from core.model.fields import ChoiceField, FilesField, NumberField, YesNoField
from core.model.records import Slot
from core.values.choices import Option
from worksheets.shared.site.structures import Kind, structure_link


class SubLiner(Option):
    SOIL = "soil", "Soil, in place or installed"
    MEMBRANE = "membrane", "HDPE, EPDM or PVC membrane"
    CLAY = "geosynthetic-clay", "Geosynthetic clay liner"
    NONE = "none", "None"


class Feed(Slot, table="feed-storage", title="Feed storage"):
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
