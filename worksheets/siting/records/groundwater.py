"""TODO ATCP 51.01(39): whether a storage site is susceptible to groundwater contamination."""

from core.model.fields import NumberField
from core.model.records import Slot
from worksheets.shared.site.structures import FAR, WASTE_KINDS, structure_link


class Ground(Slot, table="storage-sites", title="Ground under unlined storage"):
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
