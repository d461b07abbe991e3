"""A storage's design beside what was built."""

from typing import Any, NamedTuple

from core.model.book import Book
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import AS_BUILT, LININGS, linings_of, lowest_rim
from worksheets.storage.calc.capacity import rating, rating_as_designed
from worksheets.storage.calc.elevations import floor_as_designed
from worksheets.storage.calc.structures import DIMENSIONS, PONDS, basin_as_designed, basin_of, shape_of, unit_of
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Construction
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.structures import Design, Shape, Storage


class Compared(NamedTuple):
    name: str
    designed: Traced[Any]
    built: Traced[Any]

    @property
    def item(self) -> str:
        unit = self.built.unit if isinstance(self.built, Quantity) else ""
        return f"{self.name} ({unit})" if unit else self.name

    @property
    def difference(self) -> str:
        """Built less designed, with its sign."""
        built, designed = self.built, self.designed
        if not (isinstance(built, Quantity) and isinstance(designed, Quantity)):
            return ""
        change = (built - designed).settled().named("Difference", places=built.places)
        return f"+{change.text}" if (change.value or 0) > 0 else change.text


def entries_compared(book: Book, structure: Structure) -> list[Compared]:
    """Each measurement that a storage of its shape needs."""
    design, survey, shape = book.slot(Design, structure), book.slot(AsBuilt, structure), shape_of(book, structure)
    rows = [Compared(Design.measured_at.label, design.measured_at, survey.measured_at)] * (shape in PONDS)
    if shape is None:
        storage, unit = book.slot(Storage, structure), unit_of(book, structure)
        rows += [
            Compared(Storage.capacity.label, storage.capacity.measured_in(unit), survey.capacity.measured_in(unit)),
            Compared(Storage.top_area.label, storage.top_area, survey.top_area),
            Compared("Surface when full", structure.area, survey.surface),
        ]
    else:
        fields = (field for field in DIMENSIONS[shape] if field in AS_BUILT)
        rows += [Compared(field.label, field.of(design), AS_BUILT[field].of(survey)) for field in fields]
    if shape is not Shape.SURVEYED:
        rows.append(Compared(Grades.floor.label, floor_as_designed(book, structure), survey.floor))
    if shape is Shape.PAD:
        rows.append(Compared("Stack height", design.depth, survey.height))
    elif shape:
        rows.append(Compared(AsBuilt.rim.label, _rim_as_designed(book, structure), survey.rim))
    rows.append(Compared(Construction.liner.label, book.slot(Construction, structure).liner, survey.liner))
    return [*rows, *linings_compared(book, structure)]


def linings_compared(book: Book, structure: Structure) -> list[Compared]:
    design, survey = book.slot(Earthwork, structure), book.slot(AsBuilt, structure)
    return [Compared(each.label, each.of(design), LININGS[each].of(survey)) for each in linings_of(book, structure)]


def _rim_as_designed(book: Book, structure: Structure) -> Quantity:
    worked = floor_as_designed(book, structure) + basin_as_designed(book, structure, {})[0].depth
    return book.slot(Grades, structure).rim.otherwise(worked)


def results_compared(book: Book, structure: Structure) -> list[Compared]:
    """The capacity and the reserve of ATCP 51.18(5), each worked from its own rim."""
    planned, built, rows = rating_as_designed(book, structure), rating(book, structure), []
    if (basin := basin_of(book, structure)) and not basin.is_stack:
        rows = [
            Compared("Rim that governs", _rim_as_designed(book, structure), lowest_rim(book, structure)),
            Compared("Depth to that rim", basin_as_designed(book, structure, {})[0].depth, basin.depth),
            Compared("Top area", planned.top_area, built.top_area),
        ]
    return [
        *rows,
        *[Compared("Total capacity", planned.capacity, built.capacity)] * (basin is not None),
        Compared("Reserve", planned.reserve, built.reserve),
        Compared("Usable capacity", planned.usable, built.usable),
    ]
