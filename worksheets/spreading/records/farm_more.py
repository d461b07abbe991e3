"""TODO The farm: which rules bind it, its size under NR 243.05, its plan, and the prohibitions of NR 151.08."""

from core.model.fields import YesNoField
from core.model.records import Form


class Prohibitions(Form, table="prohibitions", title="Manure management prohibitions"):
    no_overflow = YesNoField("No manure storage has overflowed")
    no_piles = YesNoField(
        "No unconfined manure pile lies in a water quality management area",
        help="That takes in land near lakes, streams, wells and conduits, and thin or coarse soil.",
    )
    no_runoff = YesNoField("No feedlot or stored manure runs off directly into waters of the state")
    banks = YesNoField(
        "Livestock are kept from water wherever they would strip its banks", help="Proper crossings are allowed."
    )
