"""Waste volumes and storage capacity, entered once for worksheets 2, 3 and 4."""

from collections.abc import Sequence

from core.book import Book, derived, has_rows
from core.fields import ChoiceField, NumberField, TextField, YesNoField
from core.logic import Fact, all_of, answered, holds, pick
from core.quantities import Quantity, constant, greatest, total
from core.records import Record, Slot
from core.units import DAYS_PER_YEAR, INCHES_PER_FOOT, POUNDS_PER_TON, gallons
from core.values import Option
from worksheets.site.facility import Storm
from worksheets.site.herd import Species
from worksheets.site.structures import WASTE_KINDS, Structure, standing, structure_link
from worksheets.siting.law import StorageLaw, WasteLaw


class Measure(Option):
    GALLONS = "gal", "Gallons"
    TONS = "tons", "Tons"


class Storage(Slot, table="storage", title="Waste storage"):
    structure = structure_link("Structure", *WASTE_KINDS)
    measure = ChoiceField("Measured in", Measure, help="Gallons for liquid waste, tons for a solid stack.")
    capacity = NumberField("Total capacity", help="To the lowest point of the rim, less solids that cannot be removed.")
    is_open = YesNoField("Open to rain or runoff")
    top_area = NumberField("Top area", "ft²", help="The inside area at the rim.")
    storm_runoff = NumberField(
        "Storm runoff that drains in",
        "ft³",
        help="From lots, roofs and pads in the design storm. Enter 0 if none does.",
    )
    density = NumberField("Density of the waste", "lb/ft³", least=1, most=200)
    flows_to = structure_link("Empties into", *WASTE_KINDS, help="Only if its waste goes on to another storage.")
    days_needed = NumberField(
        "Storage that the operator needs",
        "days",
        least=1,
        help="The longest foreseeable time between chances to empty it.",
    )
    key = (structure,)


class WasteKind(Option):
    ANIMAL = "animal", "Animal waste"
    WASTEWATER = "wastewater", "Wastewater"
    LEACHATE = "leachate", "Leachate"
    OTHER = "other", "Other"


class WasteSource(Record, table="waste-sources", title="Waste sources"):
    name = TextField("Source")
    kind = ChoiceField("Type", WasteKind)
    species = ChoiceField("Livestock", Species)
    volume = NumberField("Yearly volume", help="The average, with the facility at the most animal units requested.")
    measure = ChoiceField("Unit", Measure)
    storage = structure_link("Stored in", *WASTE_KINDS, help="The first storage that it enters.")
    hauled = YesNoField("Not stored", help="Yes if it is hauled away as it is produced.")
    key = (name,)


def storages(book: Book) -> Sequence[Structure]:
    return standing(book, *WASTE_KINDS)


def unit_of(book: Book, structure: Structure) -> str:
    return book.slot(Storage, structure).measure.value or ""


@derived
def downstream(book: Book, structure: Structure) -> Sequence[Structure]:
    """Each storage that this one's waste passes into. It includes the structure itself only if they form a loop."""
    chain: list[Structure] = []
    while (
        following := book.follow(book.slot(Storage, (chain or [structure])[-1]).flows_to)
    ) and following not in chain:
        chain.append(following)
    return chain


def _feeders(book: Book, structure: Structure) -> list[Structure]:
    fed_by = (each for each in storages(book) if book.slot(Storage, each).flows_to.value == structure.id)
    return [each for each in fed_by if each not in downstream(book, each)]


def _own_sources(book: Book, structure: Structure) -> Sequence[WasteSource]:
    return book.where(WasteSource, WasteSource.storage, structure.id)


@derived
def sources_of(book: Book, structure: Structure) -> Sequence[WasteSource]:
    """Everything that passes through it, each source once."""
    upstream = (source for feeder in _feeders(book, structure) for source in sources_of(book, feeder))
    return [*upstream, *_own_sources(book, structure)]


def same_measure(book: Book, source: WasteSource, structure: Structure) -> Fact:
    own, other = source.measure, book.slot(Storage, structure).measure
    same = own.value is other.value if own.value and other.value else None
    words = f"{book.name(source)} is in {own.text.lower()} and {book.name(structure)} in {other.text.lower()}."
    return holds(same, own, other, otherwise=words)


@derived
def is_routed(book: Book, source: WasteSource) -> Fact:
    """Whether the source goes either into a storage that will stand, in matching units, or straight to the field."""
    first = book.follow(source.storage)
    if first is None:
        return source.hauled if source.hauled.value else answered(source.storage)
    route = [first, *downstream(book, first)]
    gone = [book.name(each) for each in route if each not in storages(book)]
    return all_of(
        holds(not gone, source.storage, otherwise=f"It goes to {', '.join(gone)}, which will not be waste storage."),
        holds(not source.hauled.value, source.storage, otherwise="It is marked both as stored and as not stored."),
        *(same_measure(book, source, each) for each in route),
    )


@derived
def all_routed(book: Book) -> Fact:
    """A source with no clear destination could belong to any storage, so no storage passes until each has one."""
    return all_of(*(is_routed(book, source) for source in book.rows(WasteSource)))


def _volume(book: Book, source: WasteSource, structure: Structure) -> Quantity:
    volume = source.volume.labelled(book.name(source))
    matching = same_measure(book, source, structure)
    return volume.given(matching) if matching.value is not False else Quantity(None)


@derived
def yearly_volume(book: Book, structure: Structure) -> Quantity:
    sources = sources_of(book, structure)
    volume = total(_volume(book, source, structure) for source in sources).given(has_rows(WasteSource, sources))
    return volume.named(f"Yearly volume, {book.name(structure)}", unit_of(book, structure))


@derived
def reserve_arms(book: Book, structure: Structure) -> tuple[Quantity, Quantity]:
    storage, name = book.slot(Storage, structure), book.name(structure)
    one_foot = storage.top_area * StorageLaw.of(book).reserve_depth
    storm = storage.top_area * book.form(Storm).depth / INCHES_PER_FOOT + storage.storm_runoff
    return one_foot.named(f"Depth over the top area, {name}", "ft³", 0), storm.named(f"Storm volume, {name}", "ft³", 0)


@derived
def reserve(book: Book, structure: Structure) -> Quantity:
    """ATCP 51.18(5)(b), in the storage's own unit."""
    storage = book.slot(Storage, structure)
    volume = greatest(*reserve_arms(book, structure))
    measured = pick(storage.measure.is_(Measure.TONS), volume * storage.density / POUNDS_PER_TON, gallons(volume))
    kept = pick(storage.is_open, measured, constant(0))
    return kept.named(f"Reserve, {book.name(structure)}", unit_of(book, structure), 0)


def total_capacity(book: Book, structure: Structure) -> Quantity:
    return book.slot(Storage, structure).capacity.measured_in(unit_of(book, structure))


@derived
def usable_capacity(book: Book, structure: Structure) -> Quantity:
    usable = (total_capacity(book, structure) - reserve(book, structure)).given(book.slot(Storage, structure).measure)
    return usable.named(f"Usable capacity, {book.name(structure)}", unit_of(book, structure), 0)


@derived
def duration(book: Book, structure: Structure) -> Quantity:
    days = usable_capacity(book, structure) * DAYS_PER_YEAR / yearly_volume(book, structure)
    return days.floor().given(WasteLaw.of(book).worksheet_lines).named(f"Duration, {book.name(structure)}", "days")


def volume_to_hold(book: Book, structure: Structure, days: Quantity) -> Quantity:
    """What reaches it in these days: its own sources, and whatever the storage upstream has no room for.

    Spare room upstream cannot take waste that enters downstream, so capacities in series are not simply added.
    """
    own = total(_volume(book, source, structure) for source in _own_sources(book, structure)) * days / DAYS_PER_YEAR
    passed_on = (
        greatest(volume_to_hold(book, feeder, days) - usable_capacity(book, feeder), constant(0))
        for feeder in _feeders(book, structure)
    )
    return total([own, *passed_on]).named(f"Volume to hold, {book.name(structure)}", unit_of(book, structure), 0)
