"""The maps that the filings need: the area map, the site map, the spreading map and the compost site drawing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from core.layout.blocks import Block, Column, Section, Table
from core.model.book import Book, derived
from core.values.logic import Statement
from core.values.quantities import Quantity
from core.values.traced import Traced
from core.values.units import FEET_PER_MILE
from worksheets.compost.law import SiteLaw
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import OdorLaw
from worksheets.shared.map.looks import DRAWING_ORDER, Look, look_of
from worksheets.shared.map.plan import Mark, Plan
from worksheets.shared.map.records import Backdrop, Layer, compost_site, footprint, footprints, name_of, shapes_on
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.map_measures import facility
from worksheets.siting.law import ApplicationLaw
from worksheets.spreading.calc.spreadable import KEPT_FROM, spreadable_ground

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


_NOT_SPREAD = Look("Setback, or not to be spread", "not_met", "failing", weight=0.3)
_FACILITY = tuple(each for each in Layer if each not in (Layer.FIELD, Layer.BARRED))
_FAR = (Layer.ROAD, Layer.HIGHWAY, Layer.STREAM, Layer.LAKE, Layer.PARK, Layer.JET_RUNWAY, Layer.PISTON_RUNWAY)


def or_drawn(attached: Traced[Any], ground: BaseGeometry | None) -> Traced[Any]:
    """A map that Headland prints does for an attached one."""
    return attached if attached.value or ground is None else Statement(True, "It is printed from the site map.")


@derived
def all_fields(book: Book) -> BaseGeometry | None:
    return footprints(book, book.rows(CropField))


def _marks(book: Book, layers: Sequence[Layer], labelled: Sequence[Layer]) -> list[Mark]:
    return [
        Mark(outline.geometry, look_of(book, shape), name_of(book, shape) if layer in labelled else "")
        for layer in DRAWING_ORDER
        for shape in (shapes_on(book, layer) if layer in layers else ())
        if (outline := shape.outline.value)
    ]


def _section(book: Book, title: str, ground: BaseGeometry, marks: list[Mark], *radii: tuple[Quantity, str]) -> Section:
    """The first radius is the widest, and sets the scale."""
    rings = [(ground.buffer(float(feet.value or 0)), meaning) for feet, meaning in radii]
    colors = ("needs_approval", "not_met")
    marks += [
        Mark(ring.boundary, Look(meaning, color, dashed=True))
        for (ring, meaning), color in zip(rings, colors, strict=False)
    ]
    backdrop = book.form(Backdrop)
    pictures, placing = backdrop.picture.value, backdrop.placing.value
    picture = (pictures[0], placing) if pictures and placing and backdrop.scaled.value else None
    return Section(title, [Plan(title, rings[0][0] if rings else ground, marks, picture)])


def _from_structures(feet: Quantity) -> tuple[Quantity, str]:
    return feet, f"{feet} from the structures"


@derived
def siting_maps(book: Book) -> Sequence[Block]:
    """At its full radius the buildings are too small to read, so each map has a closer view as well."""
    if (ground := facility(book, None)) is None:
        return []
    reach, odor = ApplicationLaw.of(book).map_reach.number, OdorLaw.of(book)
    area, site, homes, dense = map(
        _from_structures, (reach("area"), reach("site"), odor.neighbor_reach, odor.density.number("radius"))
    )
    columns = [
        Column[Structure]("Structure", book.name),
        Column[Structure]("Type", lambda row: row.kind.text),
        Column[Structure]("Status", lambda row: row.stage.text),
    ]
    return [
        _section(book, "Area map", ground, _marks(book, _FACILITY, _FAR), area, homes),
        _section(book, "Area map: neighbors", ground, _marks(book, _FACILITY, (*_FAR, Layer.NEIGHBOR)), homes, dense),
        _section(
            book, "Site map", ground, _marks(book, _FACILITY, _FACILITY), site, _from_structures(reach("contours"))
        ),
        _section(
            book,
            "Site map: structures",
            ground.envelope.buffer(ground.envelope.length / 60),
            _marks(book, _FACILITY, _FACILITY),
        ),
        Section("Structures on the maps", [Table("Structures on the maps", book.rows(Structure), columns)]),
    ]


@derived
def spreading_map(book: Book) -> Sequence[Block]:
    if (ground := all_fields(book)) is None:
        return []
    fields = ((footprint(book, each), spreadable_ground(book, each)) for each in book.rows(CropField))
    barred = [
        Mark(whole.difference(left.ground), _NOT_SPREAD) for whole, left in fields if whole and left and left.setbacks
    ]
    around = _marks(book, (*KEPT_FROM, *_FAR, Layer.STRUCTURE), _FAR)
    return [_section(book, "Spreading map", ground, [*_marks(book, [Layer.FIELD], [Layer.FIELD]), *barred, *around])]


@derived
def compost_drawings(book: Book) -> Sequence[Block]:
    if (ground := compost_site(book)) is None:
        return []
    radius, others = (
        SiteLaw.of(book).land_use_radius,
        [each for each in Layer if each not in (Layer.WINDROW, Layer.PAD)],
    )
    around = (radius * FEET_PER_MILE, f"{radius} from the site")
    return [
        _section(
            book, "Site drawing", ground.buffer(ground.length / 40), _marks(book, list(Layer), [*others, Layer.WINDROW])
        ),
        _section(book, "Site drawing: land nearby", ground, _marks(book, list(Layer), others), around),
    ]
