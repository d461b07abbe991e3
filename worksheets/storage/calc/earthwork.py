"""The quantities of a storage: earth cut and placed, liner, concrete and footprint.

A pond has a level top all round. A tank, pit or pad stands on a level bed under its slab. From the edge of either, the
outside slope runs to the ground: down as fill, or up as cut.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived
from core.model.fields import NumberField
from core.model.hooks import Contribution
from core.model.stand_ins import by_default
from core.values.quantities import Quantity, constant, total, worked
from core.values.units import CUBIC_FEET_PER_YARD, INCHES_PER_FOOT, PI, WHOLE
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc import grading
from worksheets.storage.calc.grading import Plane, Polygon
from worksheets.storage.calc.ground import Ground, ground_of
from worksheets.storage.calc.shapes import FLOOR, Basin, Circle, Rectangle, prismoid, root
from worksheets.storage.calc.structures import PONDS, basin_of, shape_of
from worksheets.storage.records.construction import Construction, Liner
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.structures import Shape

BY_FACES = "Summed over plane faces"
PRISMOIDAL = "Prismoidal formula"
_SOIL = (Earthwork.outside_slope, Earthwork.stripping, Earthwork.shrinkage)
_OF_A_POND = (Earthwork.top_width, *_SOIL, Earthwork.liner, Earthwork.side_liner, Earthwork.concrete)
_OF_A_SLAB = (Earthwork.clearance, *_SOIL, Earthwork.concrete, Earthwork.wall)
_LININGS = (Earthwork.liner, Earthwork.side_liner, Earthwork.concrete)
_NONE = constant(0, "ft³")


def _none_unless(field: NumberField, *liners: Liner) -> Contribution:
    """A pond has none of a material that its kind of liner lacks."""

    def source(book: Book, row: Earthwork) -> Quantity | None:
        if (structure := book.follow(row.structure)) is None or shape_of(book, structure) not in PONDS:
            return None
        liner = book.slot(Construction, structure).liner
        return None if liner.value in (*liners, Liner.OTHER) else constant(0, field.unit).given(liner)

    return by_default(field, source)


EARTHWORK_DEFAULTS = (
    _none_unless(Earthwork.liner, Liner.CLAY, Liner.COMPOSITE, Liner.MEMBRANE, Liner.GEOSYNTHETIC),
    _none_unless(Earthwork.concrete, Liner.CONCRETE, Liner.COMPOSITE),
    by_default(Earthwork.side_liner, lambda book, row: row.liner),
)


def earthwork_fields(book: Book, structure: Structure) -> Sequence[NumberField]:
    """What its quantities need. A surveyed table has no outline, and so has no quantities."""
    if (shape := shape_of(book, structure)) in (None, Shape.SURVEYED):
        return ()
    return _OF_A_POND if shape in PONDS else _OF_A_SLAB


def is_begun(book: Book, structure: Structure) -> bool:
    """A lining's thickness does not count, since the soils and drawings use it too."""
    work, fields = book.slot(Earthwork, structure), earthwork_fields(book, structure)
    return any(not field.typed(work).is_blank for field in fields if field not in _LININGS)


def cubic_yards(volume: Quantity) -> Quantity:
    return (volume / CUBIC_FEET_PER_YARD).named(volume.label, "yd³", 0)


@dataclass(frozen=True)
class Quantities:
    """Those that a structure does not have are None."""

    footprint: Quantity
    toe: Polygon
    """The edge of the footprint, where the outside slope meets the ground."""
    topsoil: Quantity
    excavation: Quantity
    fill: Quantity
    backfill: Quantity | None = None
    liner_area: Quantity | None = None
    soil_liner: Quantity | None = None
    concrete: Quantity | None = None
    balance: Quantity | None = None
    """The surplus of soil, which is negative where some must be borrowed."""

    @property
    def volumes(self) -> list[Quantity]:
        figures = (
            self.topsoil,
            self.excavation,
            self.fill,
            self.backfill,
            self.balance,
            self.soil_liner,
            self.concrete,
        )
        return [each for each in figures if each is not None]

    @property
    def areas(self) -> list[Quantity]:
        return [each for each in (self.footprint, self.liner_area) if each is not None]


def _area(figure: Quantity, label: str) -> Quantity:
    return figure.named(label, "ft²", 0)


def _volume(figure: Quantity, label: str) -> Quantity:
    return figure.named(label, "ft³", 0)


def _feet(thickness: Quantity) -> Quantity:
    return thickness / INCHES_PER_FOOT


def _number(figure: Quantity) -> float:
    assert figure.value is not None
    return float(figure.value)


def _ring(outline: Rectangle | Circle, level: Quantity, beyond: Quantity = FLOOR) -> Polygon:
    """The outline at a level, moved outward."""
    sides = [_number(each + beyond) for each in outline.edges(level)]
    if isinstance(outline, Circle):
        return grading.circle(sides[0], _number(level))
    return grading.rectangle([_number(each + beyond) for each in outline.turned.edges(level)], sides, _number(level))


def _grown(outline: Rectangle | Circle, level: Quantity, by: Quantity, slope: Quantity) -> Rectangle | Circle:
    """The edge of the level ground around an outline, from which the outside slope runs."""
    slopes = (slope.labelled("Outside slope"),) * 2
    if isinstance(outline, Circle):
        return Circle((outline.edges(level)[0] * 2 + by * 2).named("Graded diameter", "ft"), slopes)
    length, width = (size + by * 2 for size in outline.sizes(level))
    return Rectangle(length.named("Graded length", "ft"), width.named("Graded width", "ft"), slopes, slopes)


def _solid(outline: Rectangle | Circle, height: Quantity, first: Quantity, name: str, last: Quantity) -> Quantity:
    return prismoid(height, first, _area(outline.area(height / 2), name), last)


class _Site(NamedTuple):
    """A structure's inside and what it is built from, with nothing blank."""

    basin: Basin
    outline: Rectangle | Circle
    ground: Ground
    work: Earthwork
    entries: Sequence[Quantity]

    @property
    def plane(self) -> Plane:
        middle, along, across = map(_number, self.ground)
        return Plane(middle, along / 100, across / 100)

    @property
    def stripped(self) -> Plane:
        return self.plane.lowered(_number(_feet(self.work.stripping)))

    @property
    def stripped_level(self) -> Quantity:
        level = self.ground.middle - _feet(self.work.stripping)
        return level.named("Stripped ground above the floor", "ft", 2)

    def summed(self, figure: float) -> Quantity:
        return worked("sum over the faces", lambda values: Decimal(f"{figure:.6f}"), self.entries)

    def daylight(self, outline: Rectangle | Circle, level: Quantity, beyond: Quantity) -> grading.Daylight | None:
        outward = _ring(outline, level, beyond + self.work.outside_slope)
        return grading.daylight(_ring(outline, level, beyond), outward, self.plane)

    def by_faces(self, faces: Sequence[Polygon], slopes: grading.Daylight) -> "_Earth":
        cut = grading.volume([*faces, *slopes.cut], self.stripped.below)
        fill = grading.volume([*faces, *slopes.fill], self.stripped.above)
        return _Earth(
            _area(self.summed(grading.plan_area([slopes.toe])), "Footprint").by(BY_FACES),
            _volume(self.summed(cut), "Cut to grade").by(BY_FACES),
            _volume(self.summed(fill), "Fill to grade").by(BY_FACES),
        )

    def topsoil(self, footprint: Quantity) -> Quantity:
        return _volume(footprint * _feet(self.work.stripping), "Topsoil to strip")


class _Earth(NamedTuple):
    footprint: Quantity
    cut: Quantity
    fill: Quantity
    """Both are measured from the stripped ground to the finished surface."""


def _level_pond(site: _Site) -> _Earth:
    outline, depth, work, dug = site.outline, site.basin.depth, site.work, site.stripped_level
    floor = _area(outline.area(FLOOR), "Floor area")
    cut = _solid(outline, dug, floor, "Area halfway up the cut", _area(outline.area(dug), "Area at the top of the cut"))
    cut = _volume(cut, "Cut to grade").by(PRISMOIDAL)
    bank = _grown(outline, depth, work.top_width, work.outside_slope)
    height = (depth - site.ground.at(FLOOR, FLOOR)).named("Height of the embankment", "ft", 2)
    footprint = _area(bank.area(height), "Footprint")
    top = _area(bank.area(FLOOR), "Area within the top's outer edge")
    mound = _volume(_solid(bank, height, top, "Area halfway down the outside", footprint), "Solid within the outside")
    rim = _area(outline.area(depth), "Area at the rim")
    hollow = _volume(_solid(outline, depth, floor, "Area halfway to the rim", rim), "Hollow within the rim").by(
        PRISMOIDAL
    )
    fill = mound.by(PRISMOIDAL) + site.topsoil(footprint) - (hollow - cut)
    return _Earth(footprint, cut, _volume(fill, "Fill to grade"))


def _slant(slope: Quantity) -> Quantity:
    """The length along a slope for each foot of rise."""
    return root(constant(1) + slope * slope)


def _side_area(outline: Rectangle | Circle, level: Quantity) -> Quantity:
    """Along the slope, from the floor up to a level."""
    if isinstance(outline, Circle):
        return PI * (outline.diameter + outline.sides[0] * level) * level * _slant(outline.sides[0])
    length, width = outline.sizes(level / 2)
    sides, ends = (total(_slant(each) for each in pair) for pair in (outline.sides, outline.ends))
    sides, ends = sides.named("Slant of the two sides", places=4), ends.named("Slant of the two ends", places=4)
    return level * (length * sides + width * ends)


def _pond(site: _Site) -> Quantities | None:
    outline, basin, work = site.outline, site.basin, site.work
    if (slopes := site.daylight(outline, basin.depth, work.top_width)) is None:
        return None
    bottom, rim = _ring(outline, FLOOR), _ring(outline, basin.depth)
    inside = grading.band(bottom, rim)
    floor = _area(outline.area(FLOOR), "Floor area")
    sides = _area(_side_area(outline, basin.depth), "Area of the inside slopes")
    if site.ground.is_level and site.stripped.middle >= 0 and site.plane.middle <= _number(basin.depth):
        earth, dug_floor = _level_pond(site), floor
        dug_sides = _area(_side_area(outline, site.stripped_level), "Inside slopes in cut")
    else:
        top = grading.band(rim, _ring(outline, basin.depth, work.top_width))
        earth = site.by_faces([bottom, *inside, *top], slopes)
        dug_floor, dug_sides = (
            _area(site.summed(grading.surface_area(grading.parts_where(faces, site.stripped.below))), name).by(BY_FACES)
            for faces, name in (([bottom], "Floor in cut"), (inside, "Inside slopes in cut"))
        )
    area = _area(floor + sides, "Liner area")
    soil = _volume(_feet(floor * work.liner + sides * work.side_liner), "Soil liner")
    concrete = _volume(_feet(area * work.concrete), "Concrete lining")
    linings = [each for each in (soil, concrete) if each.value]
    excavation, fill = earth.cut, earth.fill
    if linings:
        on_floor = (work.liner + work.concrete).named("Lining on the floor", "in")
        on_sides = (work.side_liner + work.concrete).named("Lining on the sides", "in")
        under = _volume(_feet(dug_floor * on_floor + dug_sides * on_sides), "Over-excavation for the lining")
        excavation += under
        fill -= _volume(total(linings) - under, "Lining in place of fill")
    return Quantities(
        earth.footprint,
        slopes.toe,
        site.topsoil(earth.footprint),
        _volume(_plus(excavation, basin.sumps), "Excavation"),
        _volume(_plus(fill, basin.ramps), "Embankment fill"),
        liner_area=area,
        soil_liner=soil if soil.value else None,
        concrete=concrete if concrete.value else None,
    )


def _plus(volume: Quantity, more: Quantity | None) -> Quantity:
    return volume + more if more is not None and more.value else volume


def _slab(site: _Site) -> Rectangle | Circle:
    """The outside of the walls. A pad has one wherever its stack has no slope."""
    outline, wall = site.outline, _feet(site.work.wall)
    if isinstance(outline, Circle):
        return Circle((outline.diameter + wall * 2).named("Slab diameter", "ft"))
    ends, sides = (sum(each.is_zero for each in pair) if pair else 2 for pair in (outline.ends, outline.sides))
    return Rectangle(
        (outline.length + wall * ends).named("Slab length", "ft"),
        (outline.width + wall * sides).named("Slab width", "ft"),
    )


def _on_a_slab(site: _Site) -> Quantities | None:
    basin, work, slab = site.basin, site.work, _slab(site)
    bed = FLOOR - _feet(work.concrete)
    if (slopes := site.daylight(slab, bed, work.clearance)) is None:
        return None
    covered = _area(slab.area(FLOOR), "Area of the slab")
    if site.ground.is_level and site.stripped.middle >= _number(bed):
        hole = _grown(slab, FLOOR, work.clearance, work.outside_slope)
        deep = (site.stripped_level + _feet(work.concrete)).named("Depth of the cut", "ft", 2)
        bottom, top = _area(hole.area(FLOOR), "Area of the bed"), _area(hole.area(deep), "Area at the top of the cut")
        cut = _volume(_solid(hole, deep, bottom, "Area halfway up the cut", top), "Cut to grade").by(PRISMOIDAL)
        earth = _Earth(_area(hole.area(deep + _feet(work.stripping)), "Footprint"), cut, _NONE)
        buried = _volume(covered * deep, "Cut over the slab")
    else:
        earth = site.by_faces([_ring(slab, bed, work.clearance)], slopes)
        over = site.summed(grading.volume([_ring(slab, bed)], site.stripped.below))
        buried = _volume(over, "Cut over the slab").by(BY_FACES)
    walls = (covered - _area(site.outline.area(FLOOR), "Floor area")) * basin.depth
    concrete = _volume(_feet(covered * work.concrete), "Concrete in the slab") + _volume(walls, "Concrete in the walls")
    return Quantities(
        earth.footprint,
        slopes.toe,
        site.topsoil(earth.footprint),
        _volume(_plus(earth.cut, basin.sumps), "Excavation"),
        _volume(earth.fill, "Fill under the slab"),
        backfill=None if basin.is_stack else _volume(earth.cut - buried, "Backfill"),
        concrete=_volume(concrete, "Concrete"),
    )


def _balanced(found: Quantities, shrinkage: Quantity) -> Quantities:
    placed = found.fill if found.backfill is None else found.fill + found.backfill
    needed = _volume(placed * WHOLE / (WHOLE - shrinkage), "Soil needed, before shrinkage")
    return replace(found, balance=_volume(found.excavation - needed, "Surplus of soil"))


def _lacking(book: Book, structure: Structure, basin: Basin) -> Iterator[str]:
    work, ground = book.slot(Earthwork, structure), ground_of(book, structure)
    if basin.gross.is_blank:
        yield "its dimensions"
    elif ground.middle.is_blank:
        yield "ground and floor elevations, or the top's height above the ground"
    entries = (ground.along, ground.across, *(field.of(work) for field in earthwork_fields(book, structure)))
    yield from (each.label.lower() for each in entries if each.is_blank)


@derived
def quantities(book: Book, structure: Structure) -> Quantities | str:
    """A storage's quantities, or the sentence that says why it has none."""
    basin, fields = basin_of(book, structure), earthwork_fields(book, structure)
    if basin is None:
        return "It has no dimensions to work quantities from."
    if not isinstance(outline := basin.outline, Rectangle | Circle):
        return "A stage-storage table gives no outline or slopes, so its quantities must be taken from the survey."
    if lacking := list(_lacking(book, structure, basin)):
        return f"Its quantities still need: {'; '.join(lacking)}."
    work, ground = book.slot(Earthwork, structure), ground_of(book, structure)
    site = _Site(basin, outline, ground, work, [basin.gross, *ground, *(field.of(work) for field in fields)])
    found = _pond(site) if shape_of(book, structure) in PONDS else _on_a_slab(site)
    if found is None:
        return "The ground is as steep as the outside slope, so the two never meet."
    if (found.fill.value or 0) < 0:
        return "The lining is thicker than the embankment that would hold it."
    return _balanced(found, work.shrinkage)
