"""ATCP 51.01(39): whether a storage site is susceptible to groundwater contamination."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, failures, upheld
from core.values.logic import NO, Fact, any_of, at_least, at_most, claimed, less_than, more_than
from core.values.quantities import Quantity, least
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.waste_storage import StorageSite
from worksheets.siting.rules.drawn_karst import karst_as_typed
from worksheets.siting.terms import is_unlined
from worksheets.storage.calc.construction import SEPARATIONS, borings_at, shallowest
from worksheets.storage.calc.soils import most_fines
from worksheets.storage.law import StorageLaw
from worksheets.storage.records.construction import Construction


def _has_nearer_karst(book: Book, structure: Structure, reach: Quantity) -> Fact:
    """Whether the certification record has nearer karst. It gives no direction, so the longer reach holds."""
    if not is_unlined(book, structure).is_true:
        return NO  # A filing prints whatever its rules read.
    ground, recorded = book.slot(StorageSite, structure), book.slot(Construction, structure).karst
    return claimed(at_most(recorded, reach) & less_than(recorded, least(ground.karst_below, ground.karst_above)))


def _karst_on_the_map(book: Book, structure: Structure) -> Iterator[Objection]:
    return failures(book, karst_as_typed, unapproved=True, about=structure)


def _at_most_as_found(book: Book, entry: Quantity, found: list[tuple[Quantity, str]]) -> Quantity:
    """The entry, in conflict with the least of these values if that is lower. Each comes with its source."""
    lower = [each for each in found if more_than(entry, each[0]).is_true]
    return reconciled(book, entry, *min(lower, key=lambda each: each[0].value or 0)) if lower else entry


def _soil(book: Book, structure: Structure) -> tuple[Quantity, Quantity]:
    """The depth and the fines of the soil under the floor, against the certification record and the borings."""
    ground = book.slot(StorageSite, structure)
    if not is_unlined(book, structure).is_true:
        return ground.soil_depth, ground.layer_fines
    depths = [(each.of(book.slot(Construction, structure)), "the certification record") for each in SEPARATIONS]
    soundings = (shallowest(book, structure, each) for each in SEPARATIONS)
    depths += [(found.below_floor, found.source()) for found in soundings if found]
    fines = [(most_fines(book, boring), f"boring {boring.name.text}") for boring in borings_at(book, structure)]
    return _at_most_as_found(book, ground.soil_depth, depths), _at_most_as_found(book, ground.layer_fines, fines)


def is_susceptible(book: Book, structure: Structure) -> Fact:
    """Whether any one of the conditions of ATCP 51.01(39) holds at this storage."""
    ground, law = book.slot(StorageSite, structure), StorageLaw.of(book)
    limit, layers = law.susceptible_site.number, law.protective_soil
    depth, fines = _soil(book, structure)
    # A layer that the other source leaves too little room for protects only as far as it fits.
    thickness = ground.layer_thickness
    if less_than(depth, ground.soil_depth).is_true:
        thickness = least(thickness, depth)
    protected = any_of(
        *(
            at_least(thickness, layers.number(layer, "thickness")) & at_least(fines, layers.number(layer, "fines"))
            for layer in layers.shipped.rows
        )
    )
    possible = at_most(ground.layer_thickness, ground.soil_depth)
    near_karst = at_most(ground.karst_below, limit("upslope")) | at_most(ground.karst_above, limit("downslope"))
    return any_of(
        ~possible.failing_with("The protective layer cannot be thicker than the soil is deep."),
        at_most(structure.private_well, limit("private-well")),
        at_most(structure.municipal_well, limit("municipal-well")),
        ~upheld(book, ~near_karst, _karst_on_the_map, structure),
        _has_nearer_karst(book, structure, limit("upslope")),
        at_least(ground.channel, limit("channel")),
        less_than(depth, limit("soil-depth")),
        ~protected.said("A protective soil layer is present.", "No soil layer is both thick and fine enough."),
    )
