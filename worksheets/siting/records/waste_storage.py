"""What the user enters on worksheet 4, apart from the records that storage design also reads."""

from core.model.fields import NumberField, TextField
from core.model.records import Form, Slot
from worksheets.shared.site.structures import FAR, WASTE_KINDS, structure_link


class StorageSite(Slot, table="storage-sites", title="Ground under unlined storage"):
    structure = structure_link("Structure", *WASTE_KINDS)
    karst_below = NumberField("To a karst feature downhill", "ft", help=FAR)
    karst_above = NumberField("To a karst feature uphill", "ft", help=FAR)
    channel = NumberField(
        "Largest channel there that flows to karst", "ft²", help="Its cross-section; 0 if there is none."
    )
    soil_depth = NumberField("Soil depth to groundwater or bedrock", "ft")
    layer_thickness = NumberField(
        "Thickness of the most protective soil layer", "ft", help="Above groundwater and bedrock."
    )
    layer_fines = NumberField("Fines in that layer", "%", most=100, help="The share that passes a No. 200 sieve.")
    key = (structure,)


class Transfers(Form, table="transfer-systems", title="Transfer systems"):
    description = TextField("New or altered transfer systems", long=True, help="Pipes, pumps and channels, if any.")
