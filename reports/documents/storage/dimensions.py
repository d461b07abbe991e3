"""Each storage's dimensions, as designed or as built, and its sheet of drawings."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.entries import facts_given
from reports.documents.parts import Box, Column, Facts, Figure, Part, Table
from reports.documents.sentences import either, fact
from reports.documents.storage.side_by_side import side_by_side
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import has_survey, typed_size
from worksheets.storage.calc.capacity import area_of
from worksheets.storage.calc.drawings import drawing_sheet
from worksheets.storage.calc.elevations import key_elevations
from worksheets.storage.calc.manure import density_of
from worksheets.storage.calc.structures import (
    PONDS,
    StageRow,
    dimensions_of,
    measure_of,
    shape_of,
    stage_points,
    stage_volumes,
    storages,
    unit_of,
)
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.structures import Design, Measure, Shape, StagePoint, Storage
from worksheets.storage.rules.capacity import stated_figures


def dimensions(book: Book) -> Iterator[Part]:
    if not (mark := book.form(Benchmark)).is_blank:
        yield Facts([fact(each) for each in (mark.description, mark.elevation, mark.datum)])
    yield side_by_side(book, storages(book), lambda each: _description(book, each), "Dimensions and elevations")
    for structure in storages(book):
        if shape_of(book, structure) is Shape.SURVEYED:
            yield _stages(book, structure)


def drawings(book: Book) -> Iterator[Part]:
    for structure in storages(book):
        if sheet := drawing_sheet(book, structure):
            yield Figure(sheet, sheet.name)


def _description(book: Book, structure: Structure) -> Iterator[Box]:
    design, storage = book.slot(Design, structure), book.slot(Storage, structure)
    yield from facts_given(structure.kind, design.shape)
    if is_built := has_survey(book, structure):
        yield fact(book.slot(AsBuilt, structure).date, "As built, surveyed on")
    if not structure.is_new_or_altered.is_true:
        yield from facts_given(structure.built, design.altered)
    if (shape := design.shape.value) is None:
        typed = typed_size(book, structure, unit_of(book, structure))
        yield fact(typed.capacity)
        yield from facts_given(storage.measure, typed.top_area)
    else:
        yield from (Box(each) for each, _ in stated_figures(book, structure))
        if shape is not Shape.PIT:
            yield Box(either(design.roofed, "Roofed or covered", "Open to the rain", "Not given"), "Cover")
        if shape in PONDS:
            yield fact((book.slot(AsBuilt, structure) if is_built else design).measured_at, Design.measured_at.label)
        for field, size in dimensions_of(book, structure, shape).items():
            if field is not Design.sumps or not size.is_blank:
                yield fact(size)
    if measure_of(book, structure).value is Measure.TONS:
        yield fact(density_of(book, structure))
    if not storage.is_open.is_blank:
        yield Box(either(storage.is_open, "Can enter", "Are kept out"), "Rain and runoff")
    yield from facts_given(storage.storm_runoff, storage.flows_to, design.marker)
    if shape and not (surface := area_of(book, structure)).is_blank:
        yield Box(surface, "Surface for worksheet 2")
    yield from facts_given(book.slot(Grades, structure).ground)
    if found := key_elevations(book, structure):
        if shape is Shape.PAD:
            top = found.rim.labelled("Top of stack elevation")
            yield from facts_given(found.floor, found.maximum_operating_level, top)
        else:
            yield from facts_given(*found)


def _stages(book: Book, structure: Structure) -> Table[StageRow]:
    volumes, name = stage_volumes(book, structure), book.name(structure)
    columns: list[Column[StageRow]] = [
        Column(StagePoint.elevation.heading, lambda point: point.elevation, numeric=True),
        Column(StagePoint.area.heading, lambda point: point.area, numeric=True),
        Column(StagePoint.volume.heading, lambda point: volumes[point], numeric=True),
    ]
    return Table(stage_points(book, structure), columns, caption=f"Surveyed stages of {name}, from floor to rim")
