"""The page of each structure's dimensions, levels and drawings."""

from collections.abc import Iterator

from core.layout.blocks import Action, Block, Boxes, Cell, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.logic import less_than
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc import sizing
from worksheets.storage.calc.as_built import has_survey
from worksheets.storage.calc.capacity import is_open, rating
from worksheets.storage.calc.drawings import plan_of, sections_of, stage_storage_curve
from worksheets.storage.calc.levels import (
    Reserve,
    days_of_storage,
    level_under,
    levels,
    maximum_operating_level,
    operating_volume,
    reserves,
    room_under,
)
from worksheets.storage.calc.manure import density_of
from worksheets.storage.calc.shapes import Basin
from worksheets.storage.calc.structures import (
    DIMENSIONS,
    PONDS,
    SLOPES,
    basin_of,
    designed,
    last_in_line,
    measure_of,
    shape_of,
    stage_volumes,
    storages,
    unit_of,
)
from worksheets.storage.pages.elevations import benchmark_section, elevations_section
from worksheets.storage.pages.notices import as_built_notes
from worksheets.storage.records.structures import Design, Measure, Shape, StagePoint, Storage
from worksheets.storage.rules.capacity import dimensions, operating_level, stated_agree, stated_figures
from worksheets.storage.rules.elevations import ELEVATION_RULES

_TO_THE_RIM = (
    "Depth is to the lowest point of the rim. Solids are what is left after emptying. Enter 0 if there are no ramps."
)
_HOW_MEASURED = {
    Shape.PAD: "Depth is the height of the stack. A wall has a slope of 0. The reserves apply to stacks too.",
    Shape.SURVEYED: "Enter or import its stage-storage table at the foot of this page.",
}


def _dimensions(design: Design, shape: Shape) -> Iterator[Block]:
    yield from [design.measured_at] * (shape in PONDS)
    for name, is_slope in (("Dimensions", False), ("Slopes", True)):
        fields = [field for field in DIMENSIONS[shape] if (field in SLOPES) is is_slope]
        if len(fields) == 1:
            yield fields[0].of(design)
        elif fields:
            yield Table(name, [design], [column(field) for field in fields])
    yield Hint(_HOW_MEASURED.get(shape, _TO_THE_RIM))
    yield from [design.roofed] * (shape is not Shape.PIT)


def _entries(book: Book, structure: Structure) -> Iterator[Block]:
    design, storage, shape = book.slot(Design, structure), book.slot(Storage, structure), shape_of(book, structure)
    if shape:
        yield from (typed for typed, _ in stated_figures(book, structure))
        yield from (each for each in (storage.storm_runoff, storage.is_open) if each.value)
    else:
        yield from (storage.capacity.measured_in(unit_of(book, structure)), storage.top_area, storage.is_open)
        yield from [storage.storm_runoff] * is_open(book, structure).is_true
    yield measure_of(book, structure)
    if measure_of(book, structure).value is Measure.TONS:
        yield density_of(book, structure)
    if not structure.is_new_or_altered.is_true:
        yield from (structure.built, design.altered)
    if len(storages(book)) > 1 or storage.flows_to.is_answer:
        yield storage.flows_to
    if structure in last_in_line(book):
        yield storage.days_needed
    if shape:
        yield design.marker


def _level_table(book: Book, structure: Structure, basin: Basin) -> Table[Reserve]:
    rated, found = rating(book, structure), levels(book, structure)

    def governs(row: Reserve) -> Cell:
        return "Governs" if row.kept_empty.value is not None and row.kept_empty.value == found.lawful.value else ""

    columns: list[Column[Reserve]] = [
        Column("Requirement", lambda row: row.rule, width=3.3),
        Column("Kept empty (ft³)", lambda row: row.kept_empty, numeric=True),
        Column("Level (ft)", lambda row: level_under(basin, row.kept_empty, "Level"), numeric=True, width=0.7),
        Column(
            f"Usable ({unit_of(book, structure)})",
            lambda row: room_under(book, structure, rated, row.kept_empty, "Usable"),
            numeric=True,
            width=1.1,
        ),
        Column("", governs, width=0.85),
    ]
    return Table("Levels", reserves(book, structure), columns)


def _sizing(book: Book, structure: Structure) -> Iterator[Block]:
    yield sizing.target_days(book, structure)
    fields = sizing.solvable(book, structure)
    if not fields:
        yield Hint("The size is solved once the dimensions, the days and everything that goes in are settled.")
    for field in fields:
        if (size := sizing.least_size(book, structure, field)) is None:
            yield Hint(f"No {field.label.lower()} alone reaches that many days.")
        else:
            yield Quantity(size, f"Least {field.label.lower()} for that period", unit=field.unit)
    yield from map(Action, sizing.resizings(book, structure))


def _structure(book: Book, structure: Structure) -> Iterator[Block]:
    name, design, basin = book.name(structure), book.slot(Design, structure), basin_of(book, structure)
    blocks: list[Block] = [design.shape, *as_built_notes(book, structure)]
    if basin and (shape := design.shape.value):
        highest = maximum_operating_level(book, structure)
        volume = (
            f"Volume to the {design.marker} marker" if less_than(design.marker, highest).is_true else "Operating volume"
        )
        headline = [
            highest,
            operating_volume(book, structure).labelled(volume),
            days_of_storage(book, sizing.end_of(book, structure)),
        ]
        blocks += [*_dimensions(design, shape), Boxes(headline)]
        blocks += filter(None, [sections_of(book, structure)])
        blocks.append(_level_table(book, structure, basin))
    if designed(book):
        blocks += _entries(book, structure)
    yield Section(name, blocks, citation=structure.stage.text, key=structure.id)
    yield from elevations_section(book, structure)
    if charts := [chart for drawing in (plan_of, stage_storage_curve) if (chart := drawing(book, structure))]:
        yield Section(f"{name}: plan and stage-storage curve", charts, key=f"{structure.id}-plan")
    if design.shape.value not in (None, Shape.SURVEYED) and not has_survey(book, structure):
        sizes = list(_sizing(book, structure))
        yield Section(f"{name}: sizing", sizes, printed=False, key=f"{structure.id}-size")


def layout(book: Book) -> Iterator[Block]:
    if not storages(book):
        yield Hint("Each waste storage on the Structures page gets a section here. None is listed yet.")
    for structure in storages(book):
        yield from _structure(book, structure)
    yield from benchmark_section(book)
    if book.rows(StagePoint) or any(shape_of(book, each) is Shape.SURVEYED for each in storages(book)):

        def volume(point: StagePoint) -> Quantity:
            structure = book.follow(point.structure)
            return stage_volumes(book, structure)[point] if structure else point.volume

        columns = [
            *(column(field) for field in StagePoint.fields.values() if field is not StagePoint.volume),
            column(StagePoint.volume, cell=volume),
        ]
        note = Note("The lowest elevation is the floor, and the highest is the lowest point of the rim.")
        yield Section("Stage-storage tables", [note, Table("Stages", book.rows(StagePoint), columns, kind=StagePoint)])


STRUCTURES = Sheet(
    "storage-structures",
    "Dimensions and levels",
    "ATCP 51.18(5), NR 151.05(2)",
    short="Dimensions, levels",
    part="Storage design",
    layout=layout,
    rules=[dimensions, stated_agree, operating_level, *ELEVATION_RULES],
)
