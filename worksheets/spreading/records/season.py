"""When and how the farm is able to spread each source's manure."""

from core.model.fields import ChoiceField, LinkField, NumberField, TextField, YearlyDayField
from core.model.records import Record
from worksheets.shared.land.soil import Method
from worksheets.spreading.records.applications import Handling
from worksheets.spreading.records.manure import Source

_PER_ACRE = "Gallons or tons an acre, as the source is analyzed."


class SpreadingWindow(Record, table="spreading-windows", title="Spreading windows"):
    source = LinkField("Source", Source)
    name = TextField("Window", help="Such as Spring or Fall.")
    first = YearlyDayField("First day", help="Such as Apr 15. From July on, it serves the next year's crop.")
    last = YearlyDayField("Last day")
    method = ChoiceField("Method", Method)
    hours = NumberField(Handling.hours.label, most=10_000, help=Handling.hours.help)
    depth = NumberField("Depth", "in", most=60, help=Handling.depth.help)
    lowest = NumberField("Lowest rate", most=1_000_000, help=_PER_ACRE)
    highest = NumberField("Highest rate", most=1_000_000, help=_PER_ACRE)
    step = NumberField("Rate step", most=1_000_000, help="Rates are rounded down to a multiple of this.")
    pre_tillage = Handling.pre_tillage
    before_rain = Handling.before_rain
    cover = Handling.cover
    soil_temperature = Handling.soil_temperature
    inhibitor = Handling.inhibitor
    key = (source, name)
