"""TODO Whether the compost that has left the site could have been made there."""

from core.model.fields import NumberField
from core.model.records import Form


class OpeningStock(Form, table="compost-opening-stock", title="Opening stock"):
    yards = NumberField(
        "Finished compost from before the first batch listed",
        "cy",
        help="It is asked for only if the ledger holds more than the batches. Enter 0 if there was none.",
    )
