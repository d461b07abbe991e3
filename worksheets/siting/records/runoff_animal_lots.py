"""TODO ATCP 51.20(1) and (2): animal lots."""

from core.model.fields import FilesField, NumberField, TextField, YesNoField
from core.model.records import Slot
from worksheets.shared.site.structures import Kind, structure_link


class Lot(Slot, table="lots", title="Animal lots"):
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
