"""TODO Feedstocks: what each is, where it comes from, and its chemistry from the laboratory or the literature."""

from core.model.fields import ChoiceField, NumberField, TextField, YesNoField
from core.model.records import Record
from core.values.choices import Option
from core.values.logic import Fact
from worksheets.compost.law import ProcessLaw


class Type(Option):
    YARD = "yard", "Yard residuals"
    LEAVES = "leaves", "Leaves"
    BRUSH = "brush", "Brush"
    GRASS = "grass", "Grass clippings"
    WOOD = "wood", "Clean chipped wood"
    SAWDUST = "sawdust", "Clean sawdust"
    FOOD = "food", "Food residuals"
    PRODUCE = "produce", "Canning or freezing residuals"
    FISH = "fish", "Fish residuals"
    CROP = "crop", "Farm crop residue"
    MANURE = "manure", "Farm or herbivore manure"
    SSCM = "other-sscm", "Other source-separated"
    CARCASSES = "carcasses", "Animal carcasses"
    OTHER_WASTE = "other-waste", "Any other waste"


class Origin(Option):
    OFF_SITE = "off-site", "Brought in"
    FARM = "farm", "This farm's own"
    HOUSEHOLD = "household", "This one household"


Literature = ProcessLaw.literature.shipped.options()


class Feedstock(Record, table="feedstocks", title="Feedstocks"):
    name = TextField("Material")
    type = ChoiceField(
        "Type",
        Type,
        help="A load that holds any grass is grass clippings. Biosolids, septage, slaughter waste and deer manure are "
        "other waste. Compostable paper and aquatic plants are other source-separated material.",
    )
    origin = ChoiceField(
        "Origin", Origin, help="A farm's own includes adjacent farms, and those under the same management."
    )
    on_site = NumberField("Most on site", "cy", help="At one time, raw and in process. Leave out finished compost.")
    literature = ChoiceField("Literature row", Literature, help="Its values fill any that you leave empty.")
    moisture = NumberField("Moisture", "%", most=100, help="Of wet weight.")
    carbon = NumberField("Carbon", "%", most=100, help="Of dry weight.")
    nitrogen = NumberField("Nitrogen", "%", most=100, help="Of dry weight.")
    ph = NumberField("pH", most=14)
    density = NumberField("Bulk density", "lb/cy", least=1)
    source = TextField("Source", help="The laboratory report or publication behind the values that you typed.")
    yearly = NumberField("Expected a year", "tons")
    off_pad = YesNoField("Stored off the pad")
    key = (name,)

    @property
    def is_source_separated(self) -> Fact:
        return ~self.type.is_(Type.CARCASSES, Type.OTHER_WASTE)
