"""One storage's dimensions and cross-section, and the calculation of its capacity and operating level."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.calculations import steps_to
from reports.documents.entries import facts_given
from reports.documents.parts import (
    Box,
    Calculation,
    Column,
    Facts,
    Figure,
    Part,
    Prose,
    Section,
    Step,
    Table,
    Tone,
    column,
)
from reports.documents.sentences import either, fact
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import area_of, rating
from worksheets.storage.calc.drawings import cross_section
from worksheets.storage.calc.levels import (
    Reserve,
    level_under,
    levels,
    maximum_operating_level,
    operating_level_elevation,
    operating_volume,
    reserves,
    room_under,
)
from worksheets.storage.calc.manure import density_of
from worksheets.storage.calc.shapes import Basin
from worksheets.storage.calc.structures import (
    DIMENSIONS,
    PONDS,
    basin_of,
    measure_of,
    stage_points,
    stage_volumes,
    unit_of,
)
from worksheets.storage.records.structures import Design, Measure, Shape, StagePoint, Storage
from worksheets.storage.rules.capacity import stated_figures

_RESERVES = {
    "Total capacity": "Volume to the rim − volume of the solids",
    "One foot over the top area": "Top area × the depth of the reserve",
    "Storm volume": "Storm rainfall on an open top + runoff that drains in",
    "Margin of safety": "Volume within the margin below the rim",
    "Margin of safety plus storm": "Margin of safety + any storm volume",
    "Kept empty": "The most that any rule which applies keeps empty",
    "Kept empty above the marker": "That, or the volume above the marker if it is more",
    "Operating volume": "Total capacity − the volume kept empty",
}


def volumes_and_levels(book: Book, structure: Structure) -> Section:
    basin, name = basin_of(book, structure), book.name(structure)
    parts: list[Part] = [Facts(list(_description(book, structure)))]
    if basin:
        parts += _drawn(book, structure, basin)
    else:
        parts.append(Prose("This storage has no dimensions here. Its capacity is as stated on worksheet 4."))
    formulas = _RESERVES | (_geometry(basin) if basin else {})
    steps = list(steps_to([operating_volume(book, structure)], formulas, name))
    if basin and not (highest := maximum_operating_level(book, structure)).is_blank:
        steps.append(Step(highest.label, "The level that leaves the required volume empty", highest, highest.method))
    parts.append(Calculation(steps, "Capacity and operating level"))
    if basin:
        parts += _reconciled(book, structure, basin)
    return Section(name, parts, citation="ATCP 51.18(5), NR 151.05(2)", anchor=f"design-{structure.id}")


def _geometry(basin: Basin) -> dict[str, str]:
    volume = {
        "Prismoidal formula": "Height × (floor area + 4 × middle area + upper area) ÷ 6",
        "Floor area × depth": "Floor area × height",
    }.get(basin.outline.method, "From the surveyed volumes")
    adjusted = ", less ramps" * bool(basin.ramps is not None and basin.ramps.value)
    adjusted += ", plus sumps" * bool(basin.sumps is not None and basin.sumps.value)
    return {
        "Top area": "The whole pad" if basin.is_stack else "Inside area at the rim",
        "Floor area": "Inside area at the floor",
        "Area at *": "Inside area at that level",
        "Area halfway to *": "Inside area at half that height",
        "Volume to *": volume + adjusted,
    }


def _description(book: Book, structure: Structure) -> Iterator[Box]:
    design, storage = book.slot(Design, structure), book.slot(Storage, structure)
    yield from facts_given(structure.kind, design.shape)
    if not structure.is_new_or_altered.is_true:
        yield from facts_given(structure.built, design.altered)
    if (shape := design.shape.value) is None:
        yield fact(storage.capacity.measured_in(unit_of(book, structure)))
        yield from facts_given(storage.measure, storage.top_area)
    else:
        yield from (Box(typed) for typed, _ in stated_figures(book, structure))
        if shape is not Shape.PIT:
            yield Box(either(design.roofed, "Roofed or covered", "Open to the rain", "Not given"), "Cover")
        if shape in PONDS:
            yield fact(design.measured_at)
    if not storage.is_open.is_blank:
        yield Box(either(storage.is_open, "Can enter", "Are kept out"), "Rain and runoff")
    if measure_of(book, structure).value is Measure.TONS:
        yield fact(density_of(book, structure))
    yield from facts_given(storage.storm_runoff, storage.flows_to, design.marker)


def _drawn(book: Book, structure: Structure, basin: Basin) -> Iterator[Part]:
    design, name = book.slot(Design, structure), book.name(structure)
    fields = DIMENSIONS[design.shape.value] if design.shape.value else ()
    columns: list[Column[Design]] = [
        Column(field.heading, field.of, numeric=True)
        for field in fields
        if field is not Design.sumps or design.sumps.value is not None
    ]
    yield Table([design], columns, caption=f"Dimensions of {name}")
    if design.shape.value is Shape.SURVEYED:
        volumes = stage_volumes(book, structure)
        stages: list[Column[StagePoint]] = [
            column(StagePoint.elevation),
            column(StagePoint.area),
            Column(StagePoint.volume.heading, lambda point: volumes[point], numeric=True),
        ]
        yield Table(stage_points(book, structure), stages, caption=f"Surveyed stages of {name}, from floor to rim")
        if (elevation := operating_level_elevation(book, structure)) is not None:
            yield Facts([fact(elevation)])
    if chart := cross_section(book, structure, basin):
        yield Figure(chart, f"Sections through {name}")


def _reconciled(book: Book, structure: Structure, basin: Basin) -> Iterator[Part]:
    """The capacities that the several rules give, side by side."""
    rated, lawful = rating(book, structure), levels(book, structure).lawful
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
        Column("", lambda row: "Governs" * (not lawful.is_blank and row.kept_empty.value == lawful.value), width=0.85),
    ]
    yield Table(reserves(book, structure), columns, caption=f"What each rule keeps empty in {book.name(structure)}")
    if not (rated.usable.is_blank or (surface := area_of(book, structure)).is_blank):
        yield Prose(
            *("Worksheets 3 and 4 count the capacity under ATCP 51 alone, which is ", rated.usable),
            *(". Worksheet 2 counts a surface of ", surface, " when it is full."),
            tone=Tone.NOTE,
        )
