"""The benchmark and each storage's elevations, which are entered beside its dimensions."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Hint, Section, Table, column
from core.model.book import Book
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.elevations import key_elevations
from worksheets.storage.calc.structures import shape_of
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.structures import Shape
from worksheets.storage.rules.elevations import clears_the_ground, with_elevations

_GIVEN_OTHERWISE = {Shape.SURVEYED: (Grades.floor, Grades.rim), Shape.PAD: (Grades.rim,)}
GROUND_IS_LEVEL = "With both slopes empty, the ground is taken as level. Otherwise enter both."


def _elevations(book: Book, structure: Structure, shape: Shape) -> Iterator[Block]:
    grades, unasked = book.slot(Grades, structure), _GIVEN_OTHERWISE.get(shape, ())
    fields = (Grades.floor, Grades.rim, Grades.ground)
    asked = [field for field in fields if field not in unasked or not field.typed(grades).is_blank]
    yield Table("Elevations", [grades], [column(field) for field in asked])
    if structure not in with_elevations(book):
        yield Hint("Optional. A design with depths alone gives its levels as heights above the floor.")
    if not all(each.is_blank for each in (grades.ground, grades.along, grades.across)):
        yield from (grades.along, grades.across, Hint(GROUND_IS_LEVEL))
    if (clears := clears_the_ground(book, structure)) is not None and clears.is_false:
        yield grades.diverted
        yield from [grades.counted] * (not grades.diverted.is_true)
    if levels := key_elevations(book, structure):
        floor = levels.floor.named(levels.floor.label, "ft", 2)
        if shape is Shape.PAD:
            yield Boxes([floor, levels.maximum_operating_level, levels.rim.labelled("Top of stack elevation")])
        else:
            yield Boxes([floor, *levels[1:]])


def elevations_section(book: Book, structure: Structure) -> Iterator[Block]:
    if shape := shape_of(book, structure):
        blocks = list(_elevations(book, structure, shape))
        yield Section(f"{book.name(structure)}: elevations", blocks, key=f"{structure.id}-elevations")


def benchmark_section(book: Book) -> Iterator[Block]:
    mark = book.form(Benchmark)
    if with_elevations(book) or not mark.is_blank:
        yield Section("Benchmark", [mark.description, mark.elevation, mark.datum])
