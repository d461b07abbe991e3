"""The answers that may excuse a structure from a setback of ATCP 51.12, and the certification about water."""

from core.model.fields import NumberField, YesNoField
from core.model.records import Form, Slot
from worksheets.shared.site.structures import Kind, structure_link


class SetbackException(Slot, table="setback-exceptions", title="Setback exceptions"):
    structure = structure_link("Structure")
    predates = YesNoField("Stood there before the local setback took effect")
    toward_line = YesNoField("Grows toward the property line")
    toward_road = YesNoField("Grows toward the road")
    toward_well = YesNoField("Comes closer to a well")
    companion = structure_link(
        "Older storage that it stands beside", Kind.STORAGE, help="Only to claim ATCP 51.12(2)(c)."
    )
    companion_gap = NumberField("Gap between the two", "ft")
    same_parcel = YesNoField("Both are on one tax parcel")
    holds_no_more = YesNoField("Holds no more than the older one")
    key = (structure,)


class Pit(Slot, table="pits", title="Under-barn pits"):
    structure = structure_link("Structure", Kind.UNDER_BARN)
    barn = structure_link(
        "Lies wholly under", Kind.HOUSING, help="It then takes that barn's distances. Not if any part juts out."
    )
    key = (structure,)


class WaterCertification(Form, table="setback-certification", title="Setback certification"):
    shoreland = YesNoField("The facility complies with local shoreland and wetland zoning")
    floodplain = YesNoField("The facility complies with local floodplain zoning")
    wells = YesNoField("Its wells and structures comply with chs. NR 811 and 812")
