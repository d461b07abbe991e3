"""The herd, entered once for every worksheet."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.model.fields import ChoiceField, NumberField, TextField
from core.model.records import Form, Slot
from core.values.choices import Option


class Species(Option):
    DAIRY = "dairy", "Dairy"
    BEEF = "beef", "Beef"
    SWINE = "swine", "Swine"
    POULTRY = "poultry", "Poultry"
    SHEEP = "sheep", "Sheep"
    GOATS = "goats", "Goats"


class Livestock(Option):
    DAIRY_COWS = "dairy-cows", "Milking and dry cows"
    LARGE_HEIFERS = "large-heifers", "Heifers 800 to 1200 lb"
    SMALL_HEIFERS = "small-heifers", "Heifers 400 to 800 lb"
    DAIRY_CALVES = "dairy-calves", "Dairy calves up to 400 lb"
    BEEF_CATTLE = "beef-cattle", "Beef steers or cows 600 lb to market"
    BEEF_CALVES = "beef-calves", "Beef calves under 600 lb"
    BULLS = "bulls", "Bulls"
    MARKET_PIGS = "market-pigs", "Pigs 55 lb to market"
    SMALL_PIGS = "small-pigs", "Pigs up to 55 lb"
    SOWS = "sows", "Sows"
    BOARS = "boars", "Boars"
    LAYERS = "layers", "Layers"
    BROILERS = "broilers", "Broilers"
    OVERFLOW_BROILERS = "overflow-broilers", "Broilers, continuous overflow watering"
    LIQUID_POULTRY = "liquid-poultry", "Layers or broilers, liquid manure system"
    WET_LOT_DUCKS = "wet-lot-ducks", "Ducks, wet lot"
    DRY_LOT_DUCKS = "dry-lot-ducks", "Ducks, dry lot"
    TURKEYS = "turkeys", "Turkeys"
    SHEEP = "sheep", "Sheep"
    GOATS = "goats", "Goats"

    @property
    def species(self) -> Species:
        match self:
            case Livestock.DAIRY_COWS | Livestock.LARGE_HEIFERS | Livestock.SMALL_HEIFERS | Livestock.DAIRY_CALVES:
                return Species.DAIRY
            case Livestock.BEEF_CATTLE | Livestock.BEEF_CALVES | Livestock.BULLS:
                return Species.BEEF
            case Livestock.MARKET_PIGS | Livestock.SMALL_PIGS | Livestock.SOWS | Livestock.BOARS:
                return Species.SWINE
            case Livestock.SHEEP:
                return Species.SHEEP
            case Livestock.GOATS:
                return Species.GOATS
        return Species.POULTRY


class HerdGroup(Slot, table="herd", title="Herd"):
    """A type with no row is not kept. A row with no head count is a blank."""

    animal_type = ChoiceField("Animal type", Livestock)
    head = NumberField("Head", whole=True, help="The most for which approval is requested.")
    head_today = NumberField("Head today", whole=True)
    note = TextField("Note", help="For animals that fit no row, pick the nearest and say why here.")
    key = (animal_type,)

    @property
    def livestock(self) -> Livestock:
        return Livestock(self.id)


def every_group(book: Book) -> list[HerdGroup]:
    return [book.slot(HerdGroup, livestock) for livestock in Livestock]


@derived
def entered_groups(book: Book) -> Sequence[HerdGroup]:
    """The animal types that have a row, in worksheet 1's order."""
    return [group for livestock in Livestock if (group := book.get(HerdGroup, livestock))]


def requested_groups(book: Book) -> list[HerdGroup]:
    """The entered animal types, without those of which no head is requested."""
    return [group for group in entered_groups(book) if group.head.value != 0]


class Unlisted(Form, table="unlisted-animals", title="Other animals, for NR 243"):
    """The animals and the factor that NR 243.05 needs, and that the herd of ATCP 51 has no row for."""

    veal = NumberField("Veal calves", "head", whole=True, help="Leave it empty if there are none.")
    horses = NumberField("Horses", "head", whole=True)
    goats = NumberField("Factor for goats", "AU/head", most=2, help="DNR sets it, from live weight: NR 243.05(4).")
