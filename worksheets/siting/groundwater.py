"""ATCP 51.01(39): whether a storage site is susceptible to groundwater contamination."""

from typing import Any

from core.book import Book
from core.fields import NumberField
from core.layout import inputs
from core.logic import NO, Fact, any_of, at_least, at_most, claimed, holds, less_than
from core.quantities import Quantity, least
from core.records import Slot
from core.traced import Traced
from worksheets.site.structures import FAR, WASTE_KINDS, Material, Structure, structure_link
from worksheets.siting.law import StorageLaw
from worksheets.siting.storage.pages.record import Construction, Liner


class Ground(Slot, table="storage-sites", title="Ground under unlined storage"):
    structure = structure_link("Structure", *WASTE_KINDS)
    karst_below = NumberField("To a karst feature downhill", "ft", help=FAR)
    karst_above = NumberField("To a karst feature uphill", "ft", help=FAR)
    channel = NumberField(
        "Largest channel there that flows to karst", "ft²", help="Its cross-section; 0 if there is none."
    )
    soil_depth = NumberField("Soil depth to groundwater or bedrock", "ft")
    layer_thickness = NumberField(
        "Thickness of the most protective soil layer", "ft", help="Above groundwater and bedrock."
    )
    layer_fines = NumberField("Fines in that layer", "%", most=100, help="The share that passes a No. 200 sieve.")
    key = (structure,)


def is_unlined(book: Book, structure: Structure) -> Fact:
    """Earth left in place is no liner, whatever the material is said to be."""
    in_place = book.where(Construction, Construction.liner, Liner.EARTH)
    own = [record.liner.is_(Liner.EARTH) for record in in_place if record.structure.value == structure.id]
    return any_of(structure.material.is_(Material.UNLINED_EARTH), *own)


def _has_nearer_karst(book: Book, structure: Structure, reach: Quantity) -> Fact:
    """The certification record does not say which way its karst lies, so the longer distance holds."""
    if not is_unlined(book, structure).value:
        return NO  # A filing prints whatever its rules read.
    ground, recorded = book.slot(Ground, structure), book.slot(Construction, structure).karst
    return claimed(at_most(recorded, reach) & less_than(recorded, least(ground.karst_below, ground.karst_above)))


def is_susceptible(book: Book, structure: Structure) -> Fact:
    ground, law = book.slot(Ground, structure), StorageLaw.of(book)
    limit, layers = law.susceptible_site.number, law.protective_soil
    protected = any_of(
        *(
            at_least(ground.layer_thickness, layers.number(layer, "thickness"))
            & at_least(ground.layer_fines, layers.number(layer, "fines"))
            for layer in layers.shipped.rows
        )
    )
    possible = at_most(ground.layer_thickness, ground.soil_depth)
    return any_of(
        ~holds(possible.value, possible, otherwise="The protective layer cannot be thicker than the soil is deep."),
        at_most(structure.private_well, limit("private-well")),
        at_most(structure.municipal_well, limit("municipal-well")),
        at_most(ground.karst_below, limit("upslope")),
        at_most(ground.karst_above, limit("downslope")),
        _has_nearer_karst(book, structure, limit("upslope")),
        at_least(ground.channel, limit("channel")),
        less_than(ground.soil_depth, limit("soil-depth")),
        ~protected.said("A protective soil layer is present.", "No soil layer is both thick and fine enough."),
    )


def ground_inputs(book: Book, structure: Structure) -> list[Traced[Any]]:
    return [structure.private_well, structure.municipal_well, *inputs(book.slot(Ground, structure))]
