"""TODO What the log has taken from each source, and what was measured to be on hand."""

from core.model.fields import DateField, LinkField, NumberField
from core.model.records import Record
from worksheets.spreading.records.manure import Source


class Stock(Record, table="manure-stocks", title="Manure on hand"):
    source = LinkField("Source", Source)
    date = DateField("Measured")
    amount = NumberField("On hand", help="In gallons or tons, as the source is analyzed.")
    transferred = NumberField("Given or sold", help="Since the measurement before.")
    key = (source, date)
