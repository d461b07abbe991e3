"""The terms that ch. ATCP 51 defines or keeps using, such as affected neighbor, animal lot and unconfined pile."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.values.logic import Fact, all_of, any_of, at_least, at_most
from worksheets.shared.site.neighbors import Neighbor, Standing
from worksheets.shared.site.structures import Kind, Material, NearWater, Structure, standing
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.runoff import AnimalLot, FeedStorage, ManurePile
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Construction, Liner


def possibly_affected_neighbors(book: Book) -> list[Neighbor]:
    """The neighbors that ATCP 51.01(2) does not leave out as the operator's own or as excluded by agreement."""
    return [each for each in book.rows(Neighbor) if each.standing.value not in (Standing.OWNED, Standing.EXCLUDED)]


def animal_lots(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.LOT)


@derived
def lots_counted_as_one(book: Book, structure: Structure) -> Sequence[Structure]:
    """The lots that ATCP 51.01(3) counts as one with this, itself first."""
    group = [structure]
    for member in group:
        own = book.slot(AnimalLot, member).joins.value
        linked = (
            lot for lot in animal_lots(book) if own == lot.id or book.slot(AnimalLot, lot).joins.value == member.id
        )
        group += [lot for lot in linked if lot not in group]
    return group


def is_near_water(book: Book, site: NearWater) -> Fact:
    """Whether a site is within reach of a navigable lake or stream. The exact distance counts as within."""
    law = RunoffLaw.of(book)
    return at_most(site.lake, law.lake_distance) | at_most(site.stream, law.stream_distance)


def lot_is_near_water(book: Book, structure: Structure) -> Fact:
    return any_of(*(is_near_water(book, lot) for lot in lots_counted_as_one(book, structure)))


def holds_high_moisture_feed(book: Book, pad: Structure) -> Fact:
    """Whether the wettest feed that this storage may hold is high-moisture feed under ATCP 51.20(3)."""
    return at_least(book.slot(FeedStorage, pad).moisture, RunoffLaw.of(book).high_moisture)


def is_unlined(book: Book, structure: Structure) -> Fact:
    """Whether storage is unlined earth. Earth left in place is no liner, whatever the material is said to be."""
    in_place = book.where(Construction, Construction.liner, Liner.EARTH)
    own = [record.liner.is_(Liner.EARTH) for record in in_place if record.structure.value == structure.id]
    own += [
        each.liner.is_(Liner.EARTH)
        for each in book.where(AsBuilt, AsBuilt.liner, Liner.EARTH)
        if each.structure.value == structure.id
    ]
    return any_of(structure.material.is_(Material.UNLINED_EARTH), *own)


def is_unconfined_pile(book: Book, pile: ManurePile) -> Fact:
    """Whether a pile is large enough, and open enough, to be an unconfined manure pile under ATCP 51.01(41)."""
    law = RunoffLaw.of(book)
    return all_of(at_least(pile.volume, law.pile_volume), at_least(pile.depth, law.pile_depth), ~pile.confined)
