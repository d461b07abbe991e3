"""What the application's empty entries take from the answers already given."""

from functools import partial

from core.model.book import Book, has_happened
from core.model.fields import NumberField
from core.model.stand_ins import by_default
from core.values.choices import Choice
from core.values.logic import all_of, equal, more_than
from core.values.quantities import Quantity, constant, total
from core.values.traced import filled
from core.values.units import WHOLE
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.neighbors import Neighbor, Standing
from worksheets.shared.site.structures import Stage, Structure, standing
from worksheets.siting.calc.odor_score import distance
from worksheets.siting.calc.pits import barn_over
from worksheets.siting.records.approval import Project, Proposal
from worksheets.siting.records.odor import Cluster, Distance, OdorChoices, Surroundings
from worksheets.siting.records.waste_and_nutrients import LandBase
from worksheets.siting.terms import possibly_affected_neighbors

_SHARES = (LandBase.spread, LandBase.sold, LandBase.other)
_FROM_THE_BARN = (Structure.property_line, Structure.road, Structure.private_well)


def _share_left(book: Book, land: LandBase) -> Quantity | None:
    """Nothing, once the shares that are typed make up the whole."""
    typed = total(filled(share.typed(land) for share in _SHARES))
    return (WHOLE - typed).named("what the other shares leave", "%") if equal(typed, WHOLE).is_true else None


def _stage_in_a_new_facility(book: Book, structure: Structure) -> Choice[Stage] | None:
    """One that is already built may be taken into a new facility, and is held to the rules for existing structures."""
    project = book.form(Proposal).project
    if project.value is not Project.NEW or has_happened(book, structure.built).is_true:
        return None
    return Choice(Stage.NEW, "the facility is new", (project,))


def _affected(book: Book, neighbor: Neighbor) -> Choice[Standing]:
    return Choice(Standing.AFFECTED, "a neighbor counts unless you say why not")


def _as_the_barn(field: NumberField, book: Book, pit: Structure) -> Quantity | None:
    barn = barn_over(book, pit)
    return None if barn is None else field.of(barn)


def _as_from_the_barn(book: Book, pair: Distance) -> Quantity | None:
    pit, neighbor = book.follow(pair.structure), book.follow(pair.neighbor)
    barn = barn_over(book, pit) if pit else None
    return distance(book, barn, neighbor) if barn and neighbor else None


def _none_nearby(book: Book, counts: Surroundings) -> Quantity | None:
    """No building is within the radius if even the nearest to each structure is beyond it."""
    if isinstance(counts, Cluster):
        return None
    listed = book.form(OdorChoices).neighbors_listed
    radius, neighbors = OdorLaw.of(book).density.number("radius"), possibly_affected_neighbors(book)
    beyond = [more_than(distance(book, each, neighbor), radius) for each in standing(book) for neighbor in neighbors]
    if not beyond or not (shown := all_of(listed, *beyond)).is_true:
        return None
    return constant(0).given(shown).named("the nearest neighbors are all farther away")


STAND_INS = (
    *(by_default(share, _share_left) for share in _SHARES),
    by_default(Structure.stage, _stage_in_a_new_facility),
    by_default(Neighbor.standing, _affected),
    *(by_default(field, partial(_as_the_barn, field)) for field in _FROM_THE_BARN),
    by_default(Distance.feet, _as_from_the_barn),
    *(by_default(count, _none_nearby) for count in (OdorChoices.residences, OdorChoices.high_use)),
)
"""They are listed after the map's measures, which come first."""
