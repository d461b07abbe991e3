"""Livestock structures, entered once. Each worksheet keeps its own details in rows keyed on these."""

from collections.abc import Callable, Sequence

from core.model.book import Book, derived
from core.model.fields import ChoiceField, DateField, LinkField, NumberField, TextField, YesNoField
from core.model.records import Record
from core.values.choices import Option
from core.values.logic import Fact

AREA = (
    "For housing, the area is what animals occupy, without feed alleys, holding areas or parlors. "
    "For waste storage it is the exposed surface when full. For anything else it is the ground covered."
)
FAR = "If it is far, any distance that it is surely beyond will do."


class Kind(Option):
    HOUSING = "housing", "Animal housing"
    STORAGE = "storage", "Waste storage"
    UNDER_BARN = "under-barn", "Under-barn pit"
    DIGESTER = "digester", "Sealed digester"
    LOT = "lot", "Animal lot"
    FEED = "feed", "Feed storage"
    OTHER = "other", "Parlor or other"


WASTE_KINDS = (Kind.STORAGE, Kind.UNDER_BARN, Kind.DIGESTER)


class Stage(Option):
    EXISTING = "existing", "Existing"
    MINOR = "minor-alteration", "Minor alteration"
    ALTERED = "altered", "Substantially altered"
    NEW = "new", "New"
    CLOSING = "closing", "To be closed"


class Material(Option):
    CONCRETE = "concrete", "Concrete"
    STEEL = "steel", "Steel"
    CONCRETE_AND_STEEL = "concrete-and-steel", "Concrete and steel"
    LINED_EARTH = "lined-earth", "Earthen, lined"
    UNLINED_EARTH = "unlined-earth", "Earthen, unlined"
    OTHER = "other", "Other"


FABRICATED = (Material.CONCRETE, Material.STEEL, Material.CONCRETE_AND_STEEL)


class NearWater(Record):
    """Something whose distance to navigable water matters."""

    lake = NumberField("To a lake", "ft", help=f"From its nearest part to a navigable lake. {FAR}")
    stream = NumberField(
        "To a stream", "ft", help=f"To a navigable stream, or any blue line on the USGS map, solid or dashed. {FAR}"
    )


class Structure(NearWater, table="structures", title="Structures"):
    name = TextField("Structure", help="As the maps label it.")
    kind = ChoiceField("Kind", Kind)
    stage = ChoiceField("Status", Stage)
    area = NumberField("Area", "ft²")
    built = DateField("Built", help="When it was finished. If only the year is known, use the least favorable day.")
    material = ChoiceField("Material", Material)
    growth = NumberField(
        "Enlarged by", "%", help="The largest increase in its area, capacity or animal units."
    ).known_as("Growth")
    new_liner = YesNoField("A liner is being added")
    property_line = NumberField("To a property line", "ft", help="The nearest line with a different owner beyond it.")
    road = NumberField("To a road", "ft", help="The nearest public road right-of-way.")
    private_well = NumberField("To a private well", "ft", help=f"Neighbors' wells count too. {FAR}")
    municipal_well = NumberField("To a municipal well", "ft", help=FAR)
    key = (name,)

    @property
    def is_new_or_altered(self) -> Fact:
        return self.stage.is_(Stage.NEW, Stage.ALTERED)

    @property
    def is_existing(self) -> Fact:
        return self.stage.is_(Stage.EXISTING, Stage.MINOR)

    @property
    def is_fabricated(self) -> Fact:
        return self.material.is_(*FABRICATED)


def structure_link(label: str, *kinds: Kind, help: str = "") -> LinkField[Structure]:
    return LinkField(label, Structure, only=(lambda row: row.kind.value in kinds) if kinds else None, help=help)


@derived
def standing(book: Book, *kinds: Kind) -> Sequence[Structure]:
    """The structures that the facility will have: of these kinds, or all."""
    kept = (structure for structure in book.rows(Structure) if structure.stage.value is not Stage.CLOSING)
    return [structure for structure in kept if not kinds or structure.kind.value in kinds]


def kinds_lacking(book: Book) -> str:
    """Why a report on the storages is only a draft: a structure with no kind may be one. Otherwise it is empty."""
    names = [book.name(each) for each in standing(book) if each.kind.is_blank]
    return f"These structures have no kind, and may be waste storage: {'; '.join(names)}." if names else ""


def new_or_altered(*kinds: Kind) -> Callable[[Book], Sequence[Structure]]:
    """Lists the new and the substantially altered structures of these kinds."""
    return lambda book: [each for each in standing(book, *kinds) if each.is_new_or_altered.value]


def existing(*kinds: Kind) -> Callable[[Book], Sequence[Structure]]:
    """Lists the existing structures of these kinds, with any whose status is blank, so that a rule asks for it."""
    return lambda book: [each for each in standing(book, *kinds) if not each.is_new_or_altered.value]
