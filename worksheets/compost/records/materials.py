"""The raw materials that are composted, with their chemistry, and the mixes that are made of them."""

from core.model.fields import ChoiceField, LinkField, NumberField, TextField, YesNoField
from core.model.records import Record, Slot
from core.values.choices import Option
from worksheets.compost.law import ProcessLaw


class MaterialType(Option):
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
        MaterialType,
        help="A load that holds any grass is grass clippings. Biosolids, septage, slaughter waste and deer manure are "
        "other waste. Compostable paper and aquatic plants are other source-separated material.",
    )
    origin = ChoiceField(
        "Origin", Origin, help="A farm's own includes adjacent farms, and those under the same management."
    )
    on_site = NumberField("Most on site", "cy", help="At one time, raw and in process. Leave out finished compost.")
    literature = ChoiceField(
        "Book values for", Literature, help="Published values, which fill any that you leave empty."
    ).known_as("Literature row")
    moisture = NumberField("Moisture", "%", most=100, help="Of wet weight.")
    carbon = NumberField("Carbon", "%", most=100, help="Of dry weight.")
    nitrogen = NumberField("Nitrogen", "%", most=100, help="Of dry weight.")
    ph = NumberField("pH", most=14)
    density = NumberField("Bulk density", "lb/cy", least=1)
    source = TextField("Source", help="The laboratory report or publication behind the values that you typed.")
    yearly = NumberField("Expected per year", "tons").known_as("Expected a year")
    off_pad = YesNoField("Stored off the pad")
    key = (name,)


class Ingredient(Record, table="mixes", title="Mixes"):
    mix = TextField("Mix")
    material = LinkField("Material", Feedstock)
    weight = NumberField("Wet weight", "lb")
    volume = NumberField("Volume", "cy", help="With the bulk density, it stands in for an empty weight.")
    available = NumberField("Available", "lb", help="The most that the solver may use.")
    key = (mix, material)


class Mix(Slot, table="mix-details", title="Mix details"):
    """A mix exists by being named in its ingredients' rows."""

    name = TextField("Mix")
    ph = NumberField("Measured pH of the mix", most=14, help="Left empty, the range of its ingredients' is given.")
    target_ratio = NumberField("Target C:N", least=1, most=1000)
    target_moisture = NumberField("Target moisture", "%", least=1, most=99)
    key = (name,)
