"""TODO A normal year, month by month, once the plan of pump-outs has been followed long enough to repeat."""

from core.model.fields import ChoiceField, NumberField, YesNoField
from core.model.records import Slot
from worksheets.shared.site.structures import WASTE_KINDS, structure_link
from worksheets.storage.records.climate import Month


class PumpOut(Slot, table="pump-outs", title="Planned pump-outs"):
    structure = structure_link("Structure", *WASTE_KINDS)
    month = ChoiceField("Month", Month)
    emptied = YesNoField("Empty it", help="Down to the solids.")
    amount = NumberField("Or take out", help="In the whole month, in the storage's unit.")
    times = NumberField("Times", least=1, most=31, whole=True, help="Evenly spaced, the last at the month's end.")
    to_field = YesNoField("To the field", help="Otherwise it goes to the storage that this one empties into.")
    key = (structure, month)
