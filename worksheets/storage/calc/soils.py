"""What the borings show below a storage's floor: how far it is to saturation and bedrock, and what soil lies there."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.book import Book, has_rows
from core.model.fields import NumberField
from core.model.stand_ins import same_fact
from core.values.logic import Fact, all_of, answered, asking_for, at_least, holds, in_doubt, less_than, more_than
from core.values.quantities import Quantity, constant, greatest, least
from core.values.traced import filled
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import liner_of, linings_of, thickness_of
from worksheets.storage.calc.construction import SEPARATIONS, borings_at
from worksheets.storage.calc.elevations import floor_elevation
from worksheets.storage.records.construction import Boring, Construction, Liner
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.soils import SoilLayer, Subgrade

_NO_DEPTH, _INCHES_IN_A_FOOT = constant(0, "ft"), 12


def _floor_by_elevations(book: Book, boring: Boring) -> Quantity | None:
    if boring.ground.is_blank or (structure := book.follow(boring.structure)) is None:
        return None
    return (boring.ground - floor_elevation(book, structure)).named("Ground less floor", "ft")


FLOOR_FROM_ELEVATIONS = same_fact(Boring.floor, _floor_by_elevations, "the elevations")


def layers_of(book: Book, boring: Boring) -> list[SoilLayer]:
    return sorted(book.where(SoilLayer, SoilLayer.boring, boring.id), key=lambda layer: layer.top.value or 0)


def most_fines(book: Book, boring: Boring) -> Quantity:
    """The fines of the boring's most protective layer: as typed, or as logged if that is less."""
    logged = [layer.fines for layer in layers_of(book, boring)]
    if not logged or (finest := greatest(*logged)).is_blank:
        return boring.fines
    return least(*filled([boring.fines, finest])).named(Boring.fines.label, "%")


def log_is_orderly(book: Book, boring: Boring) -> Fact:
    """Whether each layer has a thickness, lies within the boring, and ends before the next begins."""
    layers, tests = layers_of(book, boring), []
    for position, layer in enumerate(layers):
        name = f"The layer from {layer.top}"
        tests.append(more_than(layer.bottom, layer.top).failing_with(f"{name} does not end below its top."))
        tests.append(at_least(boring.depth, layer.bottom).failing_with(f"{name} ends below the boring."))
        for following in layers[position + 1 : position + 2]:
            tests.append(at_least(following.top, layer.bottom).failing_with(f"{name} overlaps the next."))
    return all_of(*tests)


class Reach(NamedTuple):
    """A distance below the floor, as one boring shows it."""

    boring: Boring
    feet: Quantity
    beyond: Fact | None = None
    """Set where the true distance may be greater. It is unknown, and asks for what would show more."""

    def is_at_least(self, minimum: Quantity) -> Fact:
        enough = at_least(self.feet, minimum)
        return self.beyond if enough.is_false and self.beyond is not None else enough


def _stops_short(boring: Boring) -> Fact:
    words = f"Boring {boring.name.text} stops at {boring.depth}, which is too shallow to show enough below the floor."
    return in_doubt(words, (asking_for(boring.depth),))


def separation_in(boring: Boring, separation: NumberField) -> Reach:
    """The floor's height above saturation or bedrock or, where the boring found none, above the boring's bottom."""
    found = SEPARATIONS[separation].of(boring)
    depth, beyond = (boring.depth, _stops_short(boring)) if found.is_blank else (found, None)
    return Reach(boring, greatest(depth - boring.floor, _NO_DEPTH).named(separation.label, "ft"), beyond)


def least_separation(book: Book, structure: Structure, separation: NumberField) -> Reach | None:
    """The boring that shows the least, once the floor is known in each and each reaches it."""
    reaches = [separation_in(boring, separation) for boring in borings_at(book, structure)]
    if any(each.feet.is_blank or (each.feet.is_zero and each.beyond is not None) for each in reaches):
        return None
    return min(reaches, key=lambda each: (each.feet.value, each.beyond is not None), default=None)


def separation_on_record(book: Book, structure: Structure, separation: NumberField) -> Quantity:
    """The separation as typed, or else the least that the borings show."""
    typed = separation.of(book.slot(Construction, structure))
    shown = least_separation(book, structure, separation) if typed.is_blank else None
    return typed if shown is None else typed.otherwise(shown.feet)


def _lining(book: Book, structure: Structure, lining: NumberField) -> Quantity:
    if lining not in linings_of(book, structure):
        return _NO_DEPTH
    return thickness_of(book, structure, lining) / _INCHES_IN_A_FOOT


def placed_thickness(book: Book, structure: Structure) -> Quantity:
    """The soil liner, which takes the place of the ground directly under the floor. In-place earth has none."""
    return _lining(book, structure, Earthwork.liner).named("Soil liner on the floor", "ft")


class Stratum(NamedTuple):
    """One soil under the floor, with its top and bottom measured down from the floor, or from under its slab."""

    top: Quantity
    bottom: Quantity
    soil: SoilLayer | Subgrade


class Profile(NamedTuple):
    """The soils that are known without a break from the floor down, at one boring."""

    boring: Boring
    strata: Sequence[Stratum]
    beyond: Fact | None
    """Why nothing is known further down. It is None where they end on bedrock."""

    def suitable_thickness(self, fines: Quantity, plasticity: Quantity) -> Reach:
        """How far down from the floor every soil has these fines and this plasticity."""
        feet, beyond = _NO_DEPTH.given(self.boring.floor), self.beyond
        for stratum in self.strata:
            pairs = ((stratum.soil.fines, fines), (stratum.soil.plasticity, plasticity))
            suits = all_of(*(at_least(actual, minimum) for actual, minimum in pairs if not minimum.is_zero))
            if suits.is_blank:
                beyond = suits
                break
            if suits.is_false:
                feet, beyond = feet.given(suits), None
                break
            feet = stratum.bottom.given(feet, suits)
        return Reach(self.boring, feet.named("Suitable soil below the floor", "ft"), beyond)

    def within(self, thickness: Quantity) -> Sequence[Stratum]:
        """The soil that the floor rests on, and any others that begin within this thickness of it."""
        return [*self.strata[:1], *(each for each in self.strata[1:] if less_than(each.top, thickness).is_true)]

    def is_known_for(self, thickness: Quantity) -> Fact:
        if self.beyond is None:
            words = f"Boring {self.boring.name.text} has no soil between the floor and bedrock."
            return holds(bool(self.strata), self.boring.bedrock, self.boring.floor, otherwise=words)
        if not self.strata or (enough := at_least(self.strata[-1].bottom, thickness)).is_false:
            return self.beyond
        return enough.failing_with("")


def profile_at(book: Book, structure: Structure, boring: Boring) -> Profile:
    """Any placed soil and then the logged layers, down to bedrock, the boring's end, a gap or an overlap."""
    floor, layers = boring.floor + _lining(book, structure, Earthwork.concrete), layers_of(book, boring)
    placed = placed_thickness(book, structure)
    if (known := answered(floor, placed, *(edge for each in layers for edge in (each.top, each.bottom)))).is_blank:
        return Profile(boring, [], known)
    if placed.is_zero and liner_of(book, structure).value is Liner.CLAY:
        entry = thickness_of(book, structure, Earthwork.liner)
        return Profile(boring, [], in_doubt("A clay liner must have a thickness.", (asking_for(entry),)))
    strata: list[Stratum] = []
    depth = floor
    while not at_least(depth, boring.bedrock).is_true:
        soil: SoilLayer | Subgrade
        if not strata and placed.value:
            soil, ends = book.slot(Subgrade, structure), [floor + placed]
        else:
            here = [each for each in layers if (at_least(depth, each.top) & less_than(depth, each.bottom)).is_true]
            if at_least(depth, boring.depth).is_true:
                return Profile(boring, strata, _stops_short(boring))
            if len(here) != 1:
                return Profile(boring, strata, _break_in_the_log(boring, depth, layers, here))
            soil = here[0]
            ends = [soil.bottom, boring.depth, *(each.top for each in layers if more_than(each.top, depth).is_true)]
        bottom = least(*filled([*ends, boring.bedrock]))
        strata.append(Stratum((depth - floor).settled(), (bottom - floor).settled(), soil))
        depth = bottom
    return Profile(boring, strata, None)


def _break_in_the_log(boring: Boring, depth: Quantity, layers: Sequence[SoilLayer], here: Sequence[SoilLayer]) -> Fact:
    name = f"Boring {boring.name.text}"
    if here:
        return in_doubt(f"{name} has layers that overlap at {depth.text} ft.", (asking_for(here[0].bottom),))
    lacking = has_rows(SoilLayer, (), boring=boring.id)
    if less_than(depth, 0).is_true:
        return in_doubt(f"{name} begins below the floor, and no soil liner fills the space between.", (lacking,))
    return in_doubt(f"{name} has no layer logged at {depth.text} ft.", (lacking,)) if layers else lacking
