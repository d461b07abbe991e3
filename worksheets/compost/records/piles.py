"""The stock of finished compost, the pad and the leachate basin. The piles are shared with the map."""

from core.model.fields import ChoiceField, ChoicesField, DateField, FilesField, NumberField, YesNoField
from core.model.records import Form
from core.values.choices import Option


class SkippedStage(Option):
    STAGING = "staging", "Staging: loads go straight into the process"
    CURING = "curing", "Curing: compost cures where it was made"
    FINISHED = "finished", "Finished: compost leaves from where it cured"


class Stock(Form, table="compost-stock", title="Finished compost"):
    finished = NumberField("Most finished compost on site", "cy")
    density = NumberField("Bulk density of finished compost", "lb/cy", least=1)
    skipped = ChoicesField("Stages with no pile of their own", SkippedStage)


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
