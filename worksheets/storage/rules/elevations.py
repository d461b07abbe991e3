"""Headland's own checks of a storage's elevations, and of the ground around its rim."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, require
from core.values.logic import Fact, all_of, answered, at_least, equal, holds, more_than
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import storm_runoff
from worksheets.storage.calc.elevations import floor_as_designed, floor_elevation
from worksheets.storage.calc.ground import ground_of, highest_ground_at_rim, top_of
from worksheets.storage.calc.structures import (
    basin_as_designed,
    basin_of,
    designed,
    designed_stages,
    shape_of,
)
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.structures import Design, Shape


def with_elevations(book: Book) -> Sequence[Structure]:
    def has_any(grades: Grades) -> bool:
        return any(not field.typed(grades).is_blank for field in (Grades.floor, Grades.rim, Grades.ground))

    return [structure for structure in designed(book) if has_any(book.slot(Grades, structure))]


@rule("siting.design-benchmark", "ATCP 51.18(5)", "Elevations are tied to a benchmark", each=with_elevations)
def benchmarked(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that a storage with elevations has one for its floor, and that they refer to a
    described benchmark and a datum.
    """
    mark = book.form(Benchmark)
    return complete(mark.description, mark.elevation, mark.datum, floor_elevation(book, structure))


def _stated_twice(book: Book, structure: Structure) -> Iterator[tuple[Quantity, Quantity, str]]:
    """Each entry of the design that something else also gives, with that figure and the words for it."""
    grades, (basin, _) = book.slot(Grades, structure), basin_as_designed(book, structure, {})
    floor, rim = Grades.floor.typed(grades), Grades.rim.typed(grades)
    if shape_of(book, structure) is not Shape.SURVEYED:
        yield Design.depth.typed(book.slot(Design, structure)), rim - floor, "the rim less the floor"
    elif points := designed_stages(book, structure):
        yield floor, points[0].elevation, "the lowest surveyed stage"
        yield rim, points[-1].elevation, "the highest surveyed stage"
    height = top_of(basin) + floor_as_designed(book, structure) - grades.ground
    yield book.slot(Earthwork, structure).height, height, "the top's elevation less the ground's"


@rule("siting.design-elevations", "ATCP 51.18(5)", "Elevations and depths agree", each=with_elevations)
def elevations_agree(book: Book, structure: Structure) -> Verdict | None:
    """Headland's own check is that the rim is above the floor, and that a depth, a height or a surveyed stage agrees
    with the elevations to a hundredth of a foot.
    """
    grades, tests = book.slot(Grades, structure), []
    if (rises := more_than(Grades.rim.typed(grades), Grades.floor.typed(grades))).value is not None:
        tests.append(rises.failing_with("The rim is not above the floor."))
    for entry, other, words in _stated_twice(book, structure):
        if (same := equal((entry - other).round(2), 0)).value is not None:
            tests.append(
                holds(same.value, entry, other, otherwise=f"{entry.label} is {entry}, but {words} is {other}.")
            )
    return require(all_of(*tests).said("They agree."), "Correct one of them, or empty it.") if tests else None


def clears_the_ground(book: Book, structure: Structure) -> Fact | None:
    """Whether no ground stands above the rim. None for a pad, which has no rim, and where no ground is entered."""
    basin, ground = basin_of(book, structure), ground_of(book, structure)
    entries = (book.slot(Grades, structure).ground, book.slot(Earthwork, structure).height)
    if basin is None or basin.is_stack or all(each.is_blank for each in entries):
        return None
    if (highest := highest_ground_at_rim(book, structure)) is None:
        words = "The ground slopes, and a stage-storage table does not show how high it stands at the rim."
        return answered(*ground) if ground.middle.is_blank else holds(False, *ground, otherwise=words)
    margin = (basin.depth - highest).named("Rim above the highest ground beside it", "ft", 2)
    lie = "level" if ground.is_level else "a sloping plane"
    return at_least(margin, 0).said(
        f"The rim is {margin} above the highest ground beside it, which is taken as {lie}.",
        f"The ground stands up to {(highest - basin.depth).named('', 'ft', 2)} above the rim.",
    )


@rule("siting.design-rim", "ATCP 51.18(5)(b)2.", "Runoff over the rim is kept out or counted", each=designed)
def rim_keeps_runoff_out(book: Book, structure: Structure) -> Verdict | None:
    """The reserve must hold the storm's runoff from whatever drains into a storage. Ground that stands above the rim
    does, unless its runoff is diverted.
    """
    if (clears := clears_the_ground(book, structure)) is None:
        return None
    if not clears.is_false:
        return require(clears)
    grades = book.slot(Grades, structure)
    listed = more_than(storm_runoff(book, structure), 0).failing_with("No storm runoff is listed as draining into it.")
    fix = "Raise the rim, divert the runoff, or list that ground among the areas that drain into it."
    verdict = require(grades.diverted | (grades.counted & listed), fix)
    return verdict.given(clears).saying(" ".join(clears.reasons()))


ELEVATION_RULES = (benchmarked, elevations_agree, rim_keeps_runoff_out)
