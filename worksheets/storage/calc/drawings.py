"""A storage's plan, sections and stage-storage curve, made from as much as has been entered."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest

from core.layout.charts import Chart, Point
from core.layout.drafting import DrawingSheet, TitleBlock, Views
from core.layout.lettering import Label, Notes, label, within
from core.model.book import Book, derived
from core.values.logic import at_most
from core.values.numbers import rounded
from core.values.quantities import Quantity, worked
from worksheets.shared.site.facility import site_name
from worksheets.shared.site.people import Applicant, Engineer
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc import grading
from worksheets.storage.calc.as_built import has_survey, liner_of
from worksheets.storage.calc.elevations import elevation_of, floor_elevation
from worksheets.storage.calc.ground import ground_of
from worksheets.storage.calc.levels import level_under, levels, maximum_operating_level
from worksheets.storage.calc.maintenance import Purpose, marks
from worksheets.storage.calc.manure import in_unit
from worksheets.storage.calc.plan_drawing import PlanView, Ring, Slope, Spot
from worksheets.storage.calc.section_drawing import Ground, Hole, Level, SectionView, Side
from worksheets.storage.calc.shapes import FLOOR, Basin, Circle, Outline, Rectangle, Survey
from worksheets.storage.calc.structures import PONDS, basin_of, designed, shape_of, unit_of
from worksheets.storage.calc.volume_charts import StageStorageCurve
from worksheets.storage.records.construction import Boring, Liner
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.structures import Design

MOST_BORINGS = 8
_FAR = 2
"""A boring that is further from the middle than this many times the storage's own reach is off the drawing."""
_STEPS = 24


def _number(figure: Quantity) -> float:
    return float(figure.value or 0)


def _size(figure: Quantity, name: str) -> Label:
    return label(figure.round(2).named(name, "ft"))


def _ratio(slope: Quantity) -> Label | None:
    return Label(f"{slope.text}:1", [slope]) if slope.value else None


@dataclass(frozen=True)
class _Stage:
    """A level that the drawings mark."""

    name: str
    height: Quantity
    fill: str = ""


@dataclass(frozen=True)
class _Draft:
    """What the drawings of one storage share. Its dimensions are known, and anything else may be blank."""

    book: Book
    structure: Structure
    basin: Basin

    @property
    def work(self) -> Earthwork:
        return self.book.slot(Earthwork, self.structure)

    @property
    def has_elevations(self) -> bool:
        return not floor_elevation(self.book, self.structure).is_blank

    @property
    def is_pond(self) -> bool:
        return shape_of(self.book, self.structure) in PONDS

    @property
    def is_surveyed(self) -> bool:
        return isinstance(self.basin.outline, Survey)

    @property
    def fill(self) -> str:
        """The color of what it holds."""
        return "selected" if self.basin.is_stack else "water"

    @cached_property
    def plane(self) -> grading.Plane | None:
        middle, along, across = ground = ground_of(self.book, self.structure)
        if any(each.is_blank for each in ground):
            return None
        return grading.Plane(_number(middle), _number(along) / 100, _number(across) / 100)

    def outline(self, *, lengthwise: bool) -> Outline:
        outline = self.basin.outline
        return outline.turned if lengthwise and isinstance(outline, Rectangle) else outline

    def ring(self, level: Quantity, beyond: Quantity = FLOOR) -> grading.Polygon:
        ends, sides = (
            [_number(edge + beyond) for edge in self.outline(lengthwise=each).edges(level)] for each in (True, False)
        )
        if not isinstance(self.basin.outline, Circle):
            return grading.rectangle(ends, sides, _number(level))
        angles = (math.radians(degrees) for degrees in range(0, 360, 5))
        return [grading.Point(ends[0] * math.cos(at), ends[0] * math.sin(at), _number(level)) for at in angles]

    @cached_property
    def toe(self) -> grading.Polygon:
        """Where a pond's outside slope meets the ground, or nothing while that is not known."""
        top, slope, depth = self.work.top_width, self.work.outside_slope, self.basin.depth
        if not (self.is_pond and self.plane) or top.is_blank or slope.is_blank:
            return ()
        found = grading.daylight(self.ring(depth, top), self.ring(depth, top + slope), self.plane)
        return found.toe if found else ()

    @cached_property
    def stages(self) -> list[_Stage]:
        """From the floor up."""
        book, structure, basin = self.book, self.structure, self.basin
        stages = [_Stage("Floor", FLOOR)]
        if basin.solids_depth.value:
            stages.append(_Stage("Top of the solids", basin.solids_depth, "muted"))
        if not (highest := maximum_operating_level(book, structure)).is_blank:
            if at_most(marker := book.slot(Design, structure).marker, basin.depth).is_true:
                stages.append(_Stage("Marker", marker, self.fill * at_most(marker, highest).is_true))
            stages.append(_Stage("Maximum operating level", highest, self.fill))
            margin = level_under(basin, levels(book, structure).margin, "Margin of safety level")
            stages += [_Stage("Margin of safety", margin)] * (margin.value != highest.value)
        stages.append(_Stage("Top of the stack" if basin.is_stack else "Rim", basin.depth))
        return sorted(stages, key=lambda stage: _number(stage.height))

    def figure(self, height: Quantity, name: str) -> Quantity:
        """A level's elevation, or its height in a design with depths alone."""
        if self.has_elevations:
            return elevation_of(self.book, self.structure, height, name)
        return height.named(name, "ft", 2)

    def level(self, stage: _Stage) -> Level:
        figure = self.figure(stage.height, stage.name)
        return Level(stage.name, _number(stage.height), label(figure), stage.fill)

    @cached_property
    def borings(self) -> Sequence[Boring]:
        return self.book.where(Boring, Boring.structure, self.structure.id)[:MOST_BORINGS]

    def place_of(self, boring: Boring) -> Point | None:
        if boring.along.is_blank or boring.across.is_blank or self.is_surveyed:
            return None
        edge = [*self.ring(FLOOR), *self.ring(self.basin.depth), *self.toe]
        reach = max(math.hypot(point.along, point.across) for point in edge)
        place = _number(boring.along), _number(boring.across)
        return place if math.hypot(*place) <= _FAR * reach else None


def _draft(book: Book, structure: Structure) -> _Draft | None:
    basin = basin_of(book, structure)
    if basin is None or basin.outline.volume(basin.depth, "").is_blank or not basin.depth.value:
        return None
    return _Draft(book, structure, basin)


def _flat(polygon: grading.Polygon) -> list[Point]:
    return [(point.along, point.across) for point in polygon]


def _rings(draft: _Draft) -> Iterator[Ring]:
    basin, outline, work = draft.basin, draft.basin.outline, draft.work

    def ring(name: str, fill: str, level: Quantity, beyond: Quantity = FLOOR) -> Ring:
        points = _flat(draft.ring(level, beyond))
        if isinstance(outline, Rectangle):
            length, width = (size + beyond * 2 for size in outline.sizes(level))
            return Ring(name, points, fill, _size(length, f"{name} length"), _size(width, f"{name} width"))
        if isinstance(outline, Circle):
            diameter = _size((outline.edges(level)[0] + beyond) * 2, f"{name} diameter")
            return Ring(name, points, fill, label(diameter, " dia."))
        return Ring(name, points, fill, label(outline.area(level).named(f"{name} area", "ft²", 0)))

    is_upright = outline.area(FLOOR).value == outline.area(basin.depth).value
    if basin.is_stack:
        yield from [ring("Top", "selected", basin.depth)] * (not is_upright)
        yield ring("Pad", "line", FLOOR)
    elif is_upright and not draft.is_pond:
        yield ring("Inside", "water", FLOOR)
    else:
        yield from (ring("Floor", "water", FLOOR), ring("Rim", "selected", basin.depth))
    if draft.is_pond and work.top_width.value:
        yield ring("Top", "line", basin.depth, work.top_width)
    if toe := _flat(draft.toe):
        reasons = [basin.depth, work.top_width, work.outside_slope, *ground_of(draft.book, draft.structure)]

        def overall(places: Sequence[float], name: str) -> Label:
            size = rounded(Decimal(max(places) - min(places)), 1)
            return _size(worked("overall size", lambda _: size, [outline.area(FLOOR), *reasons]), name)

        along, across = zip(*toe, strict=True)
        yield Ring("Toe", toe, "notice", overall(along, "Length at the toe"), overall(across, "Width at the toe"))


def _slopes(draft: _Draft) -> Iterator[Slope]:
    """Each stands off the middle, where the sections are cut."""
    basin = draft.basin
    for lengthwise in (False, True) if isinstance(basin.outline, Rectangle) else (False,):
        outline, other = draft.outline(lengthwise=lengthwise), draft.outline(lengthwise=not lengthwise)
        aside = min(_number(edge) for level in (FLOOR, basin.depth) for edge in other.edges(level)) / 2
        ends = zip(getattr(outline, "sides", ()), outline.edges(basin.depth), outline.edges(FLOOR), strict=False)
        for way, (slope, top, foot) in zip((-1, 1), ends, strict=False):
            reaches = way * _number(top), way * _number(foot)
            if isinstance(outline, Circle):
                high, low = ((reach / math.sqrt(2), reach / math.sqrt(2)) for reach in reaches)
            else:
                high, low = ((reach, way * aside) if lengthwise else (-way * aside, reach) for reach in reaches)
            if ratio := _ratio(slope):
                yield Slope(high, low, ratio)


def _is_cut_twice(draft: _Draft) -> bool:
    """A second section of a round storage shows something new only on sloping ground, or among borings."""
    if not isinstance(draft.basin.outline, Circle):
        return not draft.is_surveyed
    return bool(draft.plane and (draft.plane.along or draft.plane.across)) or any(map(draft.place_of, draft.borings))


def _plan(draft: _Draft) -> PlanView:
    spots = [Spot(label(each.name), at) for each in draft.borings if (at := draft.place_of(each))]
    name = f"Plan of {draft.book.name(draft.structure)}"
    return PlanView(name, list(_rings(draft)), list(_slopes(draft)), spots, _is_cut_twice(draft))


def _bare_section(draft: _Draft, name: str, marked: Sequence[Level], *, lengthwise: bool = False) -> SectionView:
    outline = draft.outline(lengthwise=lengthwise)
    heights = [each.level for each in outline.contours] if isinstance(outline, Survey) else [FLOOR, draft.basin.depth]
    left, right = (Side([(_number(outline.edges(at)[side]), _number(at)) for at in heights]) for side in (0, 1))
    return SectionView(name, left, right, sorted(marked, key=lambda level: level.height), is_stack=draft.basin.is_stack)


def _banked(draft: _Draft, side: Side, ground: Ground) -> Side:
    """With its embankment, or the cut that takes its place. The ground is as seen outward."""
    (rim, depth), slope = side.face[-1], _number(draft.work.outside_slope)
    edge = rim + _number(draft.work.top_width)
    gap = ground.at(edge) - depth
    rise = gap / (1 - math.copysign(slope, gap) * ground.rise)
    bank = [(edge, depth), (edge + abs(rise) * slope, depth + rise)]
    return side._replace(bank=bank, outer_slope=_ratio(draft.work.outside_slope) if rise else None)


def _holes(draft: _Draft, *, lengthwise: bool) -> Iterator[Hole]:
    for boring in draft.borings:
        top, place = boring.floor, draft.place_of(boring)
        if not (bottom := top - boring.depth).is_blank:
            found = [None if each.is_blank else _number(top - each) for each in (boring.saturation, boring.bedrock)]
            x = place[0 if lengthwise else 1] if place else None
            yield Hole(boring.name.text, x, _number(top), _number(bottom), found[0], found[1])


def _lining(draft: _Draft) -> tuple[float, float] | None:
    work = draft.work
    on_floor = _number(work.liner) * draft.is_pond + _number(work.concrete)
    on_sides = _number(work.side_liner) + _number(work.concrete) if draft.is_pond else _number(work.wall)
    liner = liner_of(draft.book, draft.structure)
    is_lined = on_floor or on_sides or liner.value not in (None, Liner.EARTH)
    return (on_floor / 12, on_sides / 12) if is_lined else None


def _section(draft: _Draft, *, lengthwise: bool) -> SectionView:
    name = "SECTION B–B, lengthwise" if lengthwise else "SECTION A–A, across"
    original = [_Stage("Ground at the middle", ground_of(draft.book, draft.structure).middle)] if draft.plane else []
    view = _bare_section(draft, name, list(map(draft.level, draft.stages + original)), lengthwise=lengthwise)
    left, right, ground, outline = view.left, view.right, None, draft.outline(lengthwise=lengthwise)
    if slopes := getattr(outline, "sides", ()):
        left, right = left._replace(slope=_ratio(slopes[0])), right._replace(slope=_ratio(slopes[1]))
    if plane := draft.plane:
        ground = Ground(plane.middle, plane.along if lengthwise else plane.across)
        if draft.toe:
            left, right = _banked(draft, left, Ground(ground.middle, -ground.rise)), _banked(draft, right, ground)
    near, far = outline.edges(FLOOR if draft.basin.is_stack else draft.basin.depth)
    return replace(
        view,
        left=left,
        right=right,
        span=None if draft.is_surveyed else _size(near + far, "Span"),
        ground=ground,
        liner=_lining(draft),
        holes=list(_holes(draft, lengthwise=lengthwise)),
    )


def _sections(draft: _Draft) -> list[SectionView]:
    return [_section(draft, lengthwise=each) for each in (False, True)[: 1 + _is_cut_twice(draft)]]


def _listed(start: str, items: Sequence[Label]) -> Label:
    return label(start, *(span for index, item in enumerate(items) for span in ("; " * bool(index), item)), ".")


def _boring_note(draft: _Draft, boring: Boring) -> Label:
    top, name = boring.floor, Label(within(boring.name.text, 44), [boring.name])
    if (top - boring.depth).is_blank:
        return label(name, ": depth or top's level not given.")

    def at(depth: Quantity, what: str) -> Quantity:
        return draft.figure(top - depth, f"{boring.name.text}: {what}")

    found = {"saturation": boring.saturation, "bedrock": boring.bedrock}
    items = [label(f"{what} ", at(depth, what)) for what, depth in found.items() if not depth.is_blank]
    if absent := [what for what, depth in found.items() if depth.is_blank]:
        items.append(label(f"no {' or '.join(absent)} to ", at(boring.depth, "bottom")))
    return label(name, _listed(": ", items))


def _boring_notes(draft: _Draft) -> Iterator[Label]:
    holes = list(_holes(draft, lengthwise=False))
    keys = [
        "projected; a triangle is saturation, a black block is bedrock",
        *["any not on the plan are at the left"] * any(hole.x is None for hole in holes),
    ]
    is_all = len(draft.borings) == len(draft.book.where(Boring, Boring.structure, draft.structure.id))
    if holes or not is_all:
        yield label("Borings" if is_all else f"The first {MOST_BORINGS} borings", f": {'; '.join(keys)}.")
    notes = [_boring_note(draft, boring) for boring in draft.borings]
    yield from (label(a, " ", b) for a, b in zip_longest(notes[::2], notes[1::2], fillvalue=Label("")))


def _lining_note(draft: _Draft) -> Iterator[Label]:
    work, liner = draft.work, liner_of(draft.book, draft.structure)
    layers = [(work.concrete, " slab"), (work.wall, " walls")]
    if draft.is_pond:
        layers = [(work.concrete, " of concrete"), (work.liner, " of soil on the floor")]
        layers.append((work.side_liner, " of soil on the sides"))
    items = [label(liner)] * (not liner.is_blank) + [label(size, words) for size, words in layers if size.value]
    if len(items) > 1 and has_survey(draft.book, draft.structure):
        items.append(label("thickness as designed"))
    if _lining(draft):
        yield _listed("Liner, in gray: ", items)


def _notes(draft: _Draft) -> Iterator[Label]:
    basin, work = draft.basin, draft.work
    levels_are = "elevations" if draft.has_elevations else "heights above the floor"
    ground = "The dashed line is the original ground." if draft.plane else "The ground is not known."
    adjusted = any(each is not None and each.value for each in (basin.ramps, basin.sumps))
    yield label(f"Levels are {levels_are}. Slopes are H:V. {ground}", " Ramps and sumps are not drawn." * adjusted)
    if draft.is_surveyed:
        yield label("The survey gives no outline, so each level is drawn as a square of its area.")
    if draft.toe:
        name = "Embankment as designed" if has_survey(draft.book, draft.structure) else "Embankment"
        yield label(f"{name}, in gold: ", work.top_width, " wide at the top. The toe's sizes are overall.")
    elif draft.is_pond and draft.plane:
        is_given = not (work.top_width.is_blank or work.outside_slope.is_blank)
        reason = "the ground is as steep as its outside" if is_given else "its top width or outside slope is not given"
        yield label(f"The embankment is not drawn: {reason}.")
    yield from _lining_note(draft)
    yield from _boring_notes(draft)


@derived
def plan_of(book: Book, structure: Structure) -> Chart | None:
    """Like each drawing here, it is None until the storage has dimensions that could exist."""
    return _plan(draft) if (draft := _draft(book, structure)) else None


@derived
def sections_of(book: Book, structure: Structure) -> Chart | None:
    """Across and lengthwise, over their notes."""
    if not (draft := _draft(book, structure)):
        return None
    return Views(f"Sections through {book.name(structure)}", [*_sections(draft), Notes("", list(_notes(draft)))])


def drawing_sheet(book: Book, structure: Structure) -> DrawingSheet | None:
    """The plan and the sections on one page, over a title block."""
    if not ((plan := plan_of(book, structure)) and (sections := sections_of(book, structure))):
        return None
    name = f"{book.name(structure)}{', as built' * has_survey(book, structure)}: plan and sections"
    drawn = [each for each in designed(book) if _draft(book, each)]
    owner, engineer = book.form(Applicant).legal_name, book.form(Engineer)
    author = engineer.name if engineer.firm.is_blank else engineer.firm
    block = TitleBlock(site_name(book), owner.text, author.text, book.as_of.text, [owner, author])
    number = f"{drawn.index(structure) + 1} of {len(drawn)}"
    return DrawingSheet(name, Views(name, [plan, sections]), block, number, "As shown")


def marker_section(book: Book, structure: Structure) -> Chart | None:
    """One plain section, with only the levels that an operator works to, as heights above the floor."""
    if not (draft := _draft(book, structure)):
        return None
    fills = {Purpose.SOLIDS: "muted", Purpose.STOP: draft.fill}
    marked = [
        Level(mark.name, _number(mark.height), label(mark.height), fills.get(mark.purpose, ""))
        for mark in marks(book, structure)
        if mark.height is not None and not mark.height.is_blank
    ]
    name = f"{book.name(structure)}: heights above the floor"
    return _bare_section(draft, name, marked) if marked else None


@derived
def stage_storage_curve(book: Book, structure: Structure) -> Chart | None:
    if not (draft := _draft(book, structure)):
        return None
    basin = draft.basin

    def held(height: Quantity) -> float:
        return _number(in_unit(book, structure, basin.volume(height)))

    if held(basin.depth) <= 0:
        return None
    heights = [basin.depth * step / _STEPS for step in range(_STEPS + 1)]
    return StageStorageCurve(
        f"Stage-storage curve of {book.name(structure)}",
        [(held(height), _number(height)) for height in heights],
        [(draft.level(stage), held(stage.height)) for stage in draft.stages[1:]],
        unit_of(book, structure),
        _number(floor_elevation(book, structure)) if draft.has_elevations else None,
    )
