"""TODO The sheet on which worksheet 5's parts register their rules, and the tests that they share."""

from core.model.fields import YesNoField
from core.model.records import Slot
from worksheets.shared.site.structures import structure_link


class Diversion(Slot, table="diversions", title="Clean water diversions"):
    structure = structure_link("Structure")
    diverted = YesNoField("Surface runoff is diverted from it")
    key = (structure,)
