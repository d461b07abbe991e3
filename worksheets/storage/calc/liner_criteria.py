"""The criteria that apply to a storage, each set against what its site provides."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from core.model.book import Book, has_rows
from core.model.fields import NumberField
from core.values.logic import YES, Fact, all_of, answered, at_least
from core.values.quantities import Quantity, greatest, least
from core.values.traced import filled
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import has_sump, liner_of
from worksheets.storage.calc.construction import borings_at, separation_of
from worksheets.storage.calc.shapes import FLOOR
from worksheets.storage.calc.soils import (
    Reach,
    least_separation,
    placed_thickness,
    profile_at,
    separation_in,
)
from worksheets.storage.records.construction import Boring, Certification, Construction, Liner
from worksheets.storage.records.soils import LinerCriteria, SiteOption, SoilLayer, Subgrade

_MORE_THAN = "more than"


def site_option(book: Book, structure: Structure) -> SiteOption | None:
    """The option under which existing storage is certified, if it is one that rests on a table of NRCS 313."""
    option = book.slot(Certification, structure).option.value if structure.is_existing.is_true else None
    return next((each for each in SiteOption if option and each.value == option.value), None)


def criteria_that_fit(book: Book, structure: Structure) -> Sequence[LinerCriteria]:
    """Those for its option of ATCP 51.18(2), if any are listed, and otherwise those for its liner.

    Existing storage was built to other editions, so it is held to its liner's only if the engineer chooses some.
    """
    option, liner = site_option(book, structure), liner_of(book, structure).value
    if option and (for_the_option := book.where(LinerCriteria, LinerCriteria.option, option)):
        return for_the_option
    if liner is None or (structure.is_existing.is_true and book.slot(Subgrade, structure).criteria.is_blank):
        return []
    return book.where(LinerCriteria, LinerCriteria.liner, liner)


def criteria_of(book: Book, structure: Structure) -> LinerCriteria | None:
    """The criteria that are chosen for it, or else the only ones that fit."""
    fitting = criteria_that_fit(book, structure)
    if chosen := book.follow(book.slot(Subgrade, structure).criteria):
        return chosen if chosen in fitting else None
    return fitting[0] if len(fitting) == 1 else None


class Provided(NamedTuple):
    """A figure that the site provides, and whether it shows that a criterion is met."""

    figure: Quantity
    test: Fact
    boring: Boring | None = None
    bound: str = ""
    """The words that go before a figure which the true one may exceed."""
    is_of_the_liner: bool = False

    @property
    def words(self) -> str:
        if self.figure.is_blank or (self.bound and self.figure.is_zero):
            return "Not shown"
        return f"{self.bound} {self.figure}".strip()

    @property
    def source(self) -> str:
        if self.is_of_the_liner:
            return "The soil liner"
        return f"Boring {self.boring.name.text}" if self.boring else ""


def _governing(figures: Sequence[Provided]) -> Provided:
    """The least of those that fail, or else of those that prove nothing, or else of all. Its test is that of all."""
    if not figures:
        lacking = has_rows(Boring, ())
        return Provided(Quantity(None, parts=(lacking,)), lacking)
    worst = min(
        figures, key=lambda each: (not each.test.is_false, each.test.is_true, each.figure.value or 0, each.bound)
    )
    tests = [each.test.failing_with("") if each.test.is_true and each is not worst else each.test for each in figures]
    return worst._replace(test=all_of(*tests))


def _reached(reach: Reach, minimum: Quantity, bound: str = _MORE_THAN) -> Provided:
    feet = reach.feet.labelled(f"{reach.feet.label}, in boring {reach.boring.name.text}")
    test = reach._replace(feet=feet).is_at_least(minimum)
    if reach.beyond is None:
        return Provided(feet, test, reach.boring)
    return Provided(feet, test.said(f"{feet.label}: {bound} {feet}, against {minimum}."), reach.boring, bound)


def _under_any_sump(book: Book, structure: Structure, below_the_floor: Quantity) -> Quantity:
    """While a sump's depth is not given, the figure for the floor can still fail."""
    sump = book.slot(Subgrade, structure).sump
    if not (has_sump(book, structure) and sump.value):
        return below_the_floor
    return greatest(below_the_floor - sump, FLOOR).named(f"{below_the_floor.label}, at the sump", "ft")


def _from_the_lowest_point(book: Book, structure: Structure, reach: Reach) -> Reach:
    return reach._replace(feet=_under_any_sump(book, structure, reach.feet))


def _with_sump_known(book: Book, structure: Structure, provided: Provided) -> Provided:
    if not has_sump(book, structure):
        return provided
    return provided._replace(test=provided.test & answered(book.slot(Subgrade, structure).sump))


def least_shown(book: Book, structure: Structure, separation: NumberField) -> Provided | None:
    """A separation by the borings alone, whatever is typed or required."""
    reach = least_separation(book, structure, separation)
    return _reached(reach, reach.feet) if reach else None


def _separation(separation: NumberField, book: Book, structure: Structure, criteria: LinerCriteria) -> Provided:
    """A typed separation stands for what the borings found, and conflicts with any that found less."""
    minimum, typed = LinerCriteria.fields[separation.name].of(criteria), separation_of(book, structure, separation)
    borings = borings_at(book, structure)
    reaches = [_from_the_lowest_point(book, structure, separation_in(each, separation)) for each in borings]
    figures = [_reached(each, minimum) for each in reaches if typed.is_blank or each.beyond is not None]
    if not typed.is_blank:
        lowest = _under_any_sump(book, structure, typed)
        figures.insert(0, Provided(lowest, at_least(lowest, minimum)))
    return _with_sump_known(book, structure, _governing(figures))


def _thickness(book: Book, structure: Structure, criteria: LinerCriteria) -> Provided:
    """A soil liner is taken to follow a sump down. Soil that is left in place loses the sump's depth.

    A compacted clay liner must have the thickness by itself, since the ground under it is not compacted.
    """
    profiles = (profile_at(book, structure, boring) for boring in borings_at(book, structure))
    reaches = (each.suitable_thickness(criteria.fines, criteria.plasticity) for each in profiles)
    if (placed := placed_thickness(book, structure)).value:
        figures = [_reached(each, criteria.thickness, "at least") for each in reaches]
        if figures and liner_of(book, structure).value is Liner.CLAY:
            figures.append(Provided(placed, at_least(placed, criteria.thickness), is_of_the_liner=True))
        return _governing(figures)
    left = (_from_the_lowest_point(book, structure, each) for each in reaches)
    return _with_sump_known(
        book, structure, _governing([_reached(each, criteria.thickness, "at least") for each in left])
    )


def _soil(quality: NumberField, book: Book, structure: Structure, criteria: LinerCriteria) -> Provided:
    """The least fines or plasticity within the required thickness. A boring's one figure can fail, but not pass."""
    minimum, figures = LinerCriteria.fields[quality.name].of(criteria), []
    for boring in borings_at(book, structure):
        profile = profile_at(book, structure, boring)
        soils = [each.soil for each in profile.within(criteria.thickness)]
        values = [soil.fields[quality.name].of(soil) for soil in soils]
        if quality is SoilLayer.fines and not placed_thickness(book, structure).value:
            values += filled([boring.fines])
        lowest = least(*filled(values)) if filled(values) else Quantity(None)
        is_placed = bool(soils) and isinstance(soils[0], Subgrade) and values[0].value == lowest.value
        where = "the soil liner" if is_placed else f"boring {boring.name.text}"
        figure = lowest.named(f"{quality.label} under the floor, in {where}", quality.unit)
        enough = at_least(figure, minimum) if filled(values) else YES
        test = all_of(enough, answered(*values), profile.is_known_for(criteria.thickness))
        figures.append(Provided(figure, test, boring, is_of_the_liner=is_placed))
    return _governing(figures)


def _well(book: Book, structure: Structure, criteria: LinerCriteria) -> Provided:
    wells = (structure.private_well, *filled([structure.municipal_well]))
    return _governing([Provided(each, at_least(each, criteria.well)) for each in wells])


def _karst(book: Book, structure: Structure, criteria: LinerCriteria) -> Provided:
    karst = book.slot(Construction, structure).karst
    return Provided(karst, at_least(karst, criteria.karst))


class Criterion(NamedTuple):
    label: str
    minimum: NumberField
    provided: Callable[[Book, Structure, LinerCriteria], Provided]

    def required(self, criteria: LinerCriteria) -> str:
        minimum = self.minimum.of(criteria)
        return "Not given" if minimum.is_blank else f"at least {minimum}"

    def test(self, book: Book, structure: Structure, criteria: LinerCriteria) -> Fact:
        minimum = self.minimum.of(criteria)
        return answered(minimum) if not minimum.value else self.provided(book, structure, criteria).test


CRITERIA = (
    Criterion("Fines under the floor", LinerCriteria.fines, partial(_soil, SoilLayer.fines)),
    Criterion("Plasticity index under the floor", LinerCriteria.plasticity, partial(_soil, SoilLayer.plasticity)),
    Criterion("Suitable soil below the floor", LinerCriteria.thickness, _thickness),
    Criterion("Floor above saturation", LinerCriteria.saturation, partial(_separation, Construction.saturation)),
    Criterion("Floor above bedrock", LinerCriteria.bedrock, partial(_separation, Construction.bedrock)),
    Criterion("To a well", LinerCriteria.well, _well),
    Criterion("To a sinkhole or karst feature", LinerCriteria.karst, _karst),
)


def minimums_set(criteria: LinerCriteria) -> list[Criterion]:
    """Each criterion that is not stated as “none”."""
    return [each for each in CRITERIA if not each.minimum.of(criteria).is_zero]
