"""Each waste storage's unit, roof and place in a series, and the basin that its dimensions make."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import TypeAlias

from core.model.book import Book, derived, has_rows, left_blank
from core.model.conflicts import reconciled
from core.model.fields import NumberField
from core.values.choices import Choice
from core.values.logic import NO, YES, Fact, answered, holds, pick
from core.values.quantities import Quantity, constant, least
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Structure, standing
from worksheets.storage.calc.as_built import AS_BUILT, built_floor, has_survey, lowest_rim, was_made
from worksheets.storage.calc.other_programs import other_programs
from worksheets.storage.calc.shapes import (
    FLOOR,
    Basin,
    Circle,
    Contour,
    Outline,
    Rectangle,
    Survey,
    UnknownOutline,
    combined_slope,
    frustum,
)
from worksheets.storage.records.as_built import AsBuilt, BuiltStage
from worksheets.storage.records.sources import Drainage
from worksheets.storage.records.structures import Design, Face, Measure, Shape, StagePoint, Storage

StageRow: TypeAlias = StagePoint | BuiltStage
SLOPES = (Design.slope, Design.other_side, Design.end, Design.other_end)
_ADJUSTMENTS = (Design.solids, Design.ramps, Design.sumps)
DIMENSIONS = {
    Shape.POND: (Design.length, Design.width, Design.depth, *SLOPES, *_ADJUSTMENTS),
    Shape.ROUND_POND: (Design.diameter, Design.depth, Design.slope, *_ADJUSTMENTS),
    Shape.TANK: (Design.length, Design.width, Design.depth, *_ADJUSTMENTS),
    Shape.ROUND_TANK: (Design.diameter, Design.depth, *_ADJUSTMENTS),
    Shape.PIT: (Design.length, Design.width, Design.depth, *_ADJUSTMENTS),
    Shape.PAD: (Design.length, Design.width, Design.depth, *SLOPES),
    Shape.SURVEYED: (Design.solids,),
}
PONDS = (Shape.POND, Shape.ROUND_POND)


def storages(book: Book) -> Sequence[Structure]:
    return standing(book, *WASTE_KINDS)


def shape_of(book: Book, structure: Structure) -> Shape | None:
    return book.slot(Design, structure).shape.value


@derived
def designed(book: Book) -> Sequence[Structure]:
    return [structure for structure in storages(book) if shape_of(book, structure)]


def nothing_designed(book: Book) -> str:
    return "" if designed(book) else "No storage has dimensions yet. Choose a shape on the Dimensions page."


def measure_of(book: Book, structure: Structure) -> Choice[Measure]:
    measure, shape = book.slot(Storage, structure).measure, book.slot(Design, structure).shape
    if shape.value is None:
        return measure
    usual = Choice(Measure.TONS if shape.value is Shape.PAD else Measure.GALLONS, measure.label, (shape,))
    # A pond or a tank is liquid storage, whatever was typed.
    return measure.otherwise(usual) if shape.value in (Shape.PAD, Shape.PIT) else usual


def unit_of(book: Book, structure: Structure) -> str:
    return measure_of(book, structure).value or ""


def _shows_no_roof(book: Book, structure: Structure) -> str:
    """The record, if any, by which rain falls into it."""
    storage = book.slot(Storage, structure)
    takes_runoff = storage.storm_runoff.value or book.where(Drainage, Drainage.storage, structure.id)
    if storage.is_open.is_true and not takes_runoff:
        return "worksheet 4, where it is open and takes no runoff"
    is_pond = structure.kind.value is Kind.STORAGE and shape_of(book, structure) in PONDS
    if is_pond and other_programs(book).lacks_cover(structure):
        return "worksheet 2, where this pond has no impermeable cover"
    return ""


def is_roofed(book: Book, structure: Structure) -> Fact:
    design = book.slot(Design, structure)
    if design.shape.value is Shape.PIT:
        return design.shape.is_(Shape.PIT)
    against = _shows_no_roof(book, structure) if design.roofed.is_true else ""
    return reconciled(book, design.roofed, NO, against) if against else design.roofed


def is_as_enclosed_as_its_kind(book: Book, structure: Structure) -> Fact:
    """Whether a pit or digester is covered, as it must be to escape the storage setback and the odor score."""
    if structure.kind.value not in (Kind.UNDER_BARN, Kind.DIGESTER) or not shape_of(book, structure):
        return YES
    roofed = is_roofed(book, structure)
    words = f"{book.name(structure)} is designed with no roof or cover, so it is no {structure.kind.text.lower()}."
    return holds(roofed.value, roofed, structure.kind, otherwise=words)


@derived
def downstream(book: Book, structure: Structure) -> Sequence[Structure]:
    """Each storage that this one's waste passes into. It includes the structure itself only if they form a loop."""
    chain: list[Structure] = []
    while (
        following := book.follow(book.slot(Storage, (chain or [structure])[-1]).flows_to)
    ) and following not in chain:
        chain.append(following)
    return chain


@derived
def directly_upstream(book: Book, structure: Structure) -> Sequence[Structure]:
    fed_by = (each for each in storages(book) if book.slot(Storage, each).flows_to.value == structure.id)
    return [each for each in fed_by if each not in downstream(book, each)]


def series(book: Book, structure: Structure) -> list[Structure]:
    """The storages whose waste reaches this one, followed by this one."""
    return [*(each for feeder in directly_upstream(book, structure) for each in series(book, feeder)), structure]


def last_in_line(book: Book) -> Sequence[Structure]:
    """The storages that are emptied to the field, or whose onward route is broken."""
    routes = ((structure, downstream(book, structure)) for structure in storages(book))
    return [
        structure for structure, route in routes if not route or structure in route or route[0] not in storages(book)
    ]


def designed_stages(book: Book, structure: Structure) -> list[StagePoint]:
    return sorted(book.where(StagePoint, StagePoint.structure, structure.id), key=_elevation)


def stage_points(book: Book, structure: Structure) -> Sequence[StageRow]:
    """The stage-storage table that governs, from the floor up."""
    if not has_survey(book, structure):
        return designed_stages(book, structure)
    return sorted(book.where(BuiltStage, BuiltStage.structure, structure.id), key=_elevation)


def _elevation(point: StageRow) -> Decimal:
    return point.elevation.value or Decimal(0)


def _volumes(points: Sequence[StageRow]) -> dict[StageRow, Quantity]:
    volumes: dict[StageRow, Quantity] = {}
    for below, point in pairwise([None, *points]):
        assert point
        worked = constant(0)
        if below:
            rise = point.elevation - below.elevation
            worked = (volumes[below] + frustum(rise, below.area, point.area)).floor()
        volumes[point] = point.volume.otherwise(worked)
    return volumes


@derived
def stage_volumes(book: Book, structure: Structure) -> dict[StageRow, Quantity]:
    """The volume at each stage, designed or built."""
    return _volumes(designed_stages(book, structure)) | _volumes(stage_points(book, structure))


def _contour(point: StageRow, floor: StageRow, volume: Quantity) -> Contour:
    at = f"at {point.elevation}"
    height = point.elevation.labelled("Elevation") - floor.elevation.labelled("Floor's elevation")
    return Contour(
        height.named(f"Height {at}", "ft"), point.area.labelled(f"Area {at}"), volume.labelled(f"Volume {at}")
    )


def _staged(book: Book, design: Design, kind: type[StageRow], points: Sequence[StageRow]) -> tuple[Basin, Fact]:
    whole = has_rows(kind, points[1:]) & answered(
        *(entry for point in points for entry in (point.elevation, point.area))
    )
    unplaced = left_blank(book, kind, kind.fields["structure"])
    if (whole := whole & answered(*unplaced)).is_true:
        distinct = len({point.elevation.value for point in points}) == len(points)
        whole = holds(distinct, *(point.elevation for point in points), otherwise="An elevation is listed twice.")
    if not whole.is_true:
        blank = Quantity(None, parts=(whole,))
        return Basin(UnknownOutline(blank), blank, design.solids), whole
    contours = [_contour(point, points[0], volume) for point, volume in _volumes(points).items()]
    return Basin(Survey(contours), contours[-1].level.named("Depth", "ft"), design.solids), YES


def _dimensioned(shape: Shape, size: Mapping[NumberField, Quantity], measured_at: Choice[Face]) -> Basin:
    depth, slopes = size[Design.depth], [size[field] for field in SLOPES if field in size]
    sides, ends = (slopes[:2], slopes[2:]) if len(slopes) > 1 else (slopes * 2, [])

    def on_floor(field: NumberField, pair: Sequence[Quantity]) -> Quantity:
        if shape not in PONDS:
            return size[field]
        floor = pick(measured_at.is_(Face.RIM), size[field] - combined_slope(pair) * depth, size[field])
        return floor.named(f"Floor {field.label.lower()}", "ft")

    outline: Outline
    if Design.diameter in size:
        outline = Circle(on_floor(Design.diameter, sides), sides)
    else:
        outline = Rectangle(
            on_floor(Design.length, ends), on_floor(Design.width, sides), ends, sides, shape is Shape.PAD
        )
    return Basin(outline, depth, size.get(Design.solids, FLOOR), size.get(Design.ramps), size.get(Design.sumps))


def _checked(basin: Basin, whole: Fact = YES) -> tuple[Basin, Fact]:
    possible = basin.is_possible if whole.value else whole
    if possible.is_false or not whole.value:
        basin = replace(basin, depth=Quantity(None, parts=(possible,)))
    return basin, possible


def basin_as_designed(book: Book, structure: Structure, trial: Mapping[NumberField, Decimal]) -> tuple[Basin, Fact]:
    """The design, with any dimensions on trial, and whether it could exist. If not, it holds a blank."""
    design = book.slot(Design, structure)
    shape = design.shape.value
    assert shape
    if shape is Shape.SURVEYED:
        return _checked(*_staged(book, design, StagePoint, designed_stages(book, structure)))
    size = {
        field: Quantity(trial[field], field.label, unit=field.unit) if field in trial else field.of(design)
        for field in DIMENSIONS[shape]
    }
    return _checked(_dimensioned(shape, size, design.measured_at))


def dimensions_of(book: Book, structure: Structure, shape: Shape) -> dict[NumberField, Quantity]:
    """The dimensions that govern, under the design's labels."""
    design, survey = book.slot(Design, structure), book.slot(AsBuilt, structure)
    if not has_survey(book, structure):
        return {field: field.of(design) for field in DIMENSIONS[shape]}

    def built(field: NumberField) -> Quantity:
        if field is not Design.depth:
            return AS_BUILT[field].of(survey).labelled(field.label) if field in AS_BUILT else field.of(design)
        if shape is Shape.PAD:
            return survey.height.labelled(field.label)
        return (lowest_rim(book, structure) - built_floor(book, structure)).named(field.label, "ft")

    return {field: built(field) for field in DIMENSIONS[shape]}


def _basin_as_built(book: Book, structure: Structure) -> tuple[Basin, Fact]:
    design, survey, made = book.slot(Design, structure), book.slot(AsBuilt, structure), was_made(book, structure)
    shape = design.shape.value
    assert shape
    if shape is Shape.SURVEYED:
        basin, whole = _staged(book, design, BuiltStage, points := stage_points(book, structure))
        if whole.is_true:
            depth = least(basin.depth, lowest_rim(book, structure) - points[0].elevation)
            basin = replace(basin, depth=depth.named("Depth", "ft"))
        return _checked(basin, made & whole)
    return _checked(_dimensioned(shape, dimensions_of(book, structure, shape), survey.measured_at), made)


@derived
def build_basin(book: Book, structure: Structure) -> tuple[Basin, Fact]:
    """The basin that governs a storage with a shape, and whether it could exist."""
    return _basin_as_built(book, structure) if has_survey(book, structure) else basin_as_designed(book, structure, {})


@derived
def is_possible(book: Book, structure: Structure) -> Fact:
    return build_basin(book, structure)[1].said(lambda: "") if shape_of(book, structure) else YES


@derived
def basin_of(book: Book, structure: Structure) -> Basin | None:
    """The basin that a storage's dimensions make, as built once it is surveyed, or None where its figures are typed."""
    return build_basin(book, structure)[0] if shape_of(book, structure) else None
