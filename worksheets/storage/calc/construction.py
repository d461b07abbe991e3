"""What the liner, the borings and the inspections show of a storage."""

from typing import NamedTuple

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import NumberField
from core.values.choices import Choice
from core.values.logic import YES, Fact, any_of, at_most, claimed, holds, less_than, more_than
from core.values.quantities import Quantity, greatest
from worksheets.shared.map.distances import FEET_APART
from worksheets.shared.site.structures import Material, Structure
from worksheets.storage.calc.as_built import liner_of
from worksheets.storage.calc.map_measures import to_drawn_karst
from worksheets.storage.calc.shapes import FLOOR
from worksheets.storage.calc.structures import basin_of
from worksheets.storage.records.construction import Boring, Construction, Liner

SEPARATIONS = {Construction.saturation: Boring.saturation, Construction.bedrock: Boring.bedrock}
"""Each separation on the record, with the depth that a boring gives for the same thing."""
_EARTHEN = {
    Liner.EARTH: Material.UNLINED_EARTH,
    Liner.CLAY: Material.LINED_EARTH,
    Liner.MEMBRANE: Material.LINED_EARTH,
    Liner.GEOSYNTHETIC: Material.LINED_EARTH,
}


def material_of(book: Book, structure: Structure) -> Choice[Material]:
    """A storage's material. Concrete or steel conflicts with a liner that only earthen storage needs."""
    if not structure.is_fabricated.is_true:
        return structure.material
    liner = liner_of(book, structure)
    earthen = Choice(_EARTHEN[liner.value], parts=(liner,)) if liner.value in _EARTHEN else None
    return reconciled(book, structure.material, earthen, "its liner")


def liner_fits_material(book: Book, structure: Structure) -> Fact:
    liner, material = liner_of(book, structure), structure.material
    if liner.value in (None, Liner.OTHER):
        return YES
    clash = structure.is_fabricated if liner.value is Liner.EARTH else material.is_(Material.UNLINED_EARTH)
    words = f"“Material: {material.text}” and “Liner: {liner.text}” cannot both be true."
    return holds(not clash.value, liner, material, otherwise=words)


def borings_at(book: Book, structure: Structure) -> list[Boring]:
    return list(book.where(Boring, Boring.structure, structure.id))


class SeparationFound(NamedTuple):
    """Saturation or bedrock as one boring found it."""

    boring: Boring
    depth: Quantity
    below_floor: Quantity

    def source(self) -> str:
        floor = "" if not self.boring.floor.is_blank else ", with the storage's whole depth taken as dug"
        return f"boring {self.boring.name.text}{floor if self.depth.value != self.below_floor.value else ''}"


def shallowest(book: Book, structure: Structure, separation: NumberField) -> SeparationFound | None:
    """The boring that leaves the least of this separation, among those that found it."""
    soundings = []
    for boring in borings_at(book, structure):
        if not (depth := SEPARATIONS[separation].of(boring)).is_blank:
            basin = basin_of(book, structure)
            dug = FLOOR if basin is None or basin.is_stack or basin.depth.is_blank else basin.depth
            left = greatest(depth - boring.floor.otherwise(dug), FLOOR)
            soundings.append(SeparationFound(boring, depth, left.named(f"{separation.label}, by the boring", "ft")))
    return min(soundings, key=lambda each: each.below_floor.value or 0, default=None)


def is_deep_enough(boring: Boring) -> Fact:
    below = any_of(*(claimed(more_than(each.of(boring), boring.depth)) for each in SEPARATIONS.values()))
    return holds(not below.is_true, below, otherwise=f"Boring {boring.name.text} finds something below its own depth.")


def separation_of(book: Book, structure: Structure, separation: NumberField) -> Quantity:
    """The recorded separation, in conflict with a boring that leaves less."""
    recorded, found = separation.of(book.slot(Construction, structure)), shallowest(book, structure, separation)
    if found is None or not more_than(recorded, found.below_floor).is_true:
        return recorded
    return reconciled(book, recorded, found.below_floor, found.source())


def is_borne_out(book: Book, structure: Structure, separation: NumberField) -> Fact:
    """Whether the borings leave the recorded separation. It is open until a conflict with one is settled."""
    recorded = separation.of(book.slot(Construction, structure))
    if recorded.is_blank:
        return YES
    within = at_most(recorded, separation_of(book, structure, separation))
    return within.failing_with("The record would overstate the separation.")


def karst_is_borne_out(book: Book, structure: Structure) -> Fact:
    """Whether the map and worksheet 4 leave the recorded distance to karst. It is open until a conflict is settled."""
    record = book.slot(Construction, structure)
    within: Fact
    if not (typed := Construction.karst.typed(record)).is_blank:
        within = at_most(typed, record.karst)
    elif not record.karst.is_blank and (drawn := to_drawn_karst(book, structure)) is not None:
        within = ~claimed(less_than(drawn + FEET_APART, record.karst))
    else:
        return YES
    return within.failing_with("The record would overstate the distance to karst.")
