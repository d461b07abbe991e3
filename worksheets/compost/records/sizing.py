"""TODO The Sizing page: piles, the pad and leachate of NR 502.12(12), and their sizes for (13)(g)."""

from core.model.fields import ChoiceField, DateField, FilesField, NumberField, YesNoField
from core.model.records import Form
from core.values.choices import Option


class Surface(Option):
    ASPHALT = "asphalt", "Asphalt"
    CONCRETE = "concrete", "Concrete"
    CLAY = "clay", "Recompacted clay"
    OTHER = "other", "Another material"
    NONE = "none", "No pad"


class Pad(Form, table="compost-pad", title="Pad and leachate"):
    working_area = NumberField("Working area of the site", "ft²")
    surface = ChoiceField("Pad material", Surface)
    approval = FilesField("DNR's approval of that material")
    approved = DateField("That material approved")
    area = NumberField("Pad area", "ft²", help="All of it that drains to the basin or tank.")
    collected = YesNoField("All runoff that touches raw or composting material goes to a basin or tank")
    treated = YesNoField("Leachate that is not used on the piles goes to a permitted treatment facility")
    basin_area = NumberField("Open area of the basin", "ft²", help="Enter 0 for a covered tank.")
    capacity = NumberField("Leachate capacity", "gal", help="What is kept free for the storm.")
