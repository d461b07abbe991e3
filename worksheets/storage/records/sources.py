"""The sources of waste: typed volumes, hauling records, manure, wash water, leachate and drained areas."""

from core.model.fields import ChoiceField, ChoicesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Choice, Option
from core.values.quantities import Quantity
from core.values.units import WHOLE
from worksheets.shared.site.herd import Livestock, Species
from worksheets.shared.site.structures import WASTE_KINDS, Kind, structure_link
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import Month
from worksheets.storage.records.structures import Measure


class WasteKind(Option):
    ANIMAL = "animal", "Animal waste"
    WASTEWATER = "wastewater", "Wastewater"
    LEACHATE = "leachate", "Leachate"
    OTHER = "other", "Other"


class Inflow(Record):
    storage = structure_link("Stored in", *WASTE_KINDS, help="The first storage that it enters.")
    hauled = YesNoField("Not stored", help="Yes if it is hauled away as it is produced.")


class WasteSource(Inflow, table="waste-sources", title="Waste sources"):
    name = TextField("Source")
    kind = ChoiceField("Type", WasteKind)
    species = ChoiceField("Livestock", Species)
    volume = NumberField("Yearly volume", help="The average, with the facility at the most animal units requested.")
    measure = ChoiceField("Unit", Measure)
    key = (name,)


class Hauling(Inflow, table="hauling-records", title="Hauling records"):
    name = TextField("Records", help="Such as the storage and the years that they cover.")
    species = ChoiceField("Livestock", Species)
    volume = NumberField("Hauled in a year", help="With all the water that was in it.")
    measure = ChoiceField("Unit", Measure)
    herd = NumberField("Herd in those years", "AU").known_as("Whole herd at the time")
    key = (name,)


class WasteEstimate(Form, table="waste-estimate", title="Waste estimate"):
    herd_size = NumberField(
        "Herd for which the volumes were estimated",
        "AU",
        help="Taken from worksheet 1 when you type the first volume, unless the herd is then lowered. "
        "Change it when you revise them.",
    )
    herd_noted = NumberField("Herd when the first volume was typed", "AU")
    all_listed = YesNoField("Every source, and every area that drains into storage, is listed once")


RATES = DesignLaw.manure.shipped
Animal = RATES.options()
Bedding = DesignLaw.bedding.shipped.options()


class Dilution(Option):
    NONE = "excreted", "As excreted"
    INCLUDED = "diluted", "With dilution"


class PerHead(Inflow):
    """A source that follows the head requested on worksheet 1."""

    animal_type = ChoiceField("Animal type", Livestock)
    share = NumberField("Share of that type", "%", most=100)

    @property
    def share_used(self) -> Quantity:
        return self.share.otherwise(WHOLE)


_TYPE_OVER = "Type over the table's figure to replace it."


class Manure(PerHead, table="herd-manure", title="Manure from the herd"):
    name = TextField("Group", help="Animals of one type whose manure is handled alike.")
    collected = NumberField("Collected", "%", most=100, help="Over the year. What falls on pasture is not collected.")
    grazing = ChoicesField(
        "Months on pasture",
        Month,
        help="All the manure is collected in the other months. Tick all twelve if the share is the same all year.",
    )
    animal = ChoiceField("Animal in the rate table", Animal).known_as("Rates for")
    dilution = ChoiceField("Basis", Dilution, help="“With dilution” already includes wash water, rain and runoff.")
    volume = NumberField("Volume per head", "ft³/day", most=100, help=_TYPE_OVER).known_as("Volume")
    weight = NumberField("Weight per head", "lb/day", most=1000, help=_TYPE_OVER).known_as("Weight")
    source = TextField("Source of your own rate").known_as("Source of a rate typed")
    confirmed = YesNoField("Rates confirmed", help="By the engineer, as right for this herd.")
    bedding = NumberField("Bedding per head", "lb/day", most=1000, help="0 if none reaches this storage.").known_as(
        "Bedding"
    )
    material = ChoiceField("Bedding material", Bedding)
    bedding_density = NumberField("Bedding's unit weight", "lb/ft³", least=1, most=200)
    hauled_as = ChoiceField("Hauled as", Measure, help="Gallons if it is under 12% solids.")
    key = (name,)

    @property
    def hauled_as_used(self) -> Choice[Measure]:
        swine = self.animal_type.value is not None and self.animal_type.value.species is Species.SWINE
        liquid = swine or self.dilution.value is Dilution.INCLUDED
        return self.hauled_as.otherwise(Choice(Measure.GALLONS if liquid else Measure.TONS))

    @property
    def collected_used(self) -> Quantity:
        return self.collected.otherwise(WHOLE)

    @property
    def animal_used(self) -> Choice[Option]:
        nearest = RATES.rows_tagged(self.animal_type.value or "")
        return self.animal.otherwise(Choice(Animal(nearest[0]), parts=(self.animal_type,))) if nearest else self.animal

    @property
    def dilution_used(self) -> Choice[Dilution]:
        return self.dilution.otherwise(Choice(Dilution.NONE))


Surface = DesignLaw.curve_numbers.shipped.options()


class Washwater(PerHead, table="parlor-water", title="Parlor and wash water"):
    name = TextField("Source")
    rate = NumberField(
        "Water per head", "gal/day", most=1000, help="Published figures for milking centers run from 2 to 11."
    ).known_as("Per head")
    key = (name,)


class Leachate(Inflow, table="feed-leachate", title="Feed leachate"):
    name = TextField("Feed")
    tons = NumberField("Stored in a year", "tons")
    rate = NumberField("Leachate", "ft³/ton", most=100)
    month = ChoiceField("Month of harvest", Month)
    key = (name,)


class Drainage(Inflow, table="drained-areas", title="Areas that drain into storage"):
    name = TextField("Area drained")
    structure = structure_link(
        "Lot or pad",
        Kind.LOT,
        Kind.FEED,
        Kind.HOUSING,
        Kind.OTHER,
        help="A lot or pad from the Structures page, whose area is then used.",
    ).known_as("Same as")
    area = NumberField("Area", "ft²")
    surface = ChoiceField("Surface", Surface)
    curve_number = NumberField("Curve number", least=30, most=100)
    runoff = NumberField(
        "Share that runs off", "%", most=100, help="Of a normal month's precipitation. 100 is the safe figure."
    ).known_as("Runs off")
    key = (name,)
