"""Manure sources, their analyses, what is measured to be on hand, and the estimate of a year's manure."""

from core.model.fields import ChoiceField, DateField, LinkField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Choice, Option
from worksheets.shared.law import Agronomy
from worksheets.shared.site.structures import WASTE_KINDS, structure_link

BOOK = Agronomy.book_values.shipped
Typical = BOOK.options()


class Unit(Option):
    GALLONS = "gal", "Gallons"
    TONS = "ton", "Tons"

    @property
    def plural(self) -> str:
        return "gal" if self is Unit.GALLONS else "tons"


class State(Option):
    LIQUID = "liquid", "Liquid"
    SOLID = "solid", "Solid"


class Basis(Option):
    GALLONS = "lb/1000 gal", "lb/1,000 gal"
    TONS = "lb/ton", "lb/ton"


class Animal(Option):
    CATTLE = "cattle", "Dairy, beef or veal"
    SWINE = "swine", "Swine"
    POULTRY = "poultry", "Poultry"
    OTHER = "other", "Sheep, goat or horse"


class Reported(Option):
    OXIDES = "oxides", "Total N, P₂O₅, K₂O"
    ELEMENTS = "elements", "Total N, P, K"
    AVAILABLE = "available", "First-year available"


class Results(Record):
    """The results of an analysis, which a source has of its own and each later analysis has too."""

    solids = NumberField("Solids", "%", most=100).known_as("Dry matter", "DM")
    nitrogen = NumberField("Total N", most=1000)
    phosphate = NumberField("Total P₂O₅", most=1000).known_as("Total P2O5")
    potash = NumberField("Total K₂O", most=1000).known_as("Total K2O")
    basis = ChoiceField("Analysis unit", Basis)
    reported = ChoiceField("Reported as", Reported, help="Check the laboratory's report: it often gives all three.")
    laboratory = TextField("Laboratory")
    coliform = NumberField(
        "Fecal coliform",
        help="Only for composted or treated manure: per gram of dry solids, or per 100 mL of liquid.",
    )

    @property
    def reported_as(self) -> Choice[Reported]:
        return self.reported.otherwise(Choice(Reported.OXIDES))


class Source(Results, table="sources", title="Manure sources"):
    name = TextField("Source")
    state = ChoiceField("Liquid or solid", State).known_as("Form")
    animal = ChoiceField("Animal", Animal)
    typical = ChoiceField("Book value", Typical, help="A2809's figures, for manure that has no analysis.")
    density = NumberField("Density", "lb/gal", least=1, most=20, help="Needed only to turn gallons into tons or back.")
    storage = structure_link(
        "Storage it comes from", *WASTE_KINDS, help="Its yearly volume then follows the storage design."
    ).known_as("Drawn from")
    yearly = NumberField("Yearly amount", help="In gallons or tons, as analyzed, for the herd at its largest.")
    retired = YesNoField("No longer produced").known_as("No longer made")
    key = (name,)


class Analysis(Results, table="analyses", title="Manure analyses"):
    source = LinkField("Source", Source)
    sampled = DateField("Sampled", help="It is used for applications from this day until the next analysis.")
    key = (source, sampled)


class Stock(Record, table="manure-stocks", title="Manure on hand"):
    source = LinkField("Source", Source)
    date = DateField("Date measured").known_as("Measured")
    amount = NumberField("On hand", help="In gallons or tons, as the source is analyzed.")
    transferred = NumberField("Given or sold", help="Since the measurement before.")
    key = (source, date)


class Estimate(Form, table="manure-estimate", title="Manure estimate"):
    all_listed = YesNoField("These sources take in all the manure and wastewater that is spread")
    herd_size = NumberField("Herd size that the yearly amounts are for", "AU", help="As ATCP 51 counts it.").known_as(
        "Herd for which amounts were typed"
    )
    tolerance = NumberField("Unexplained manure allowed", "%", most=100).known_as("Gap that is let pass")
