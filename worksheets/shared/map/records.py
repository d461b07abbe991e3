"""What is drawn on the site map."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, cast

from core.gis.outlines import Feet, OutlineField, together
from core.gis.pictures import Placing
from core.model.book import Book, derived
from core.model.fields import (
    ChoiceField,
    ChoicesField,
    FilesField,
    LinkField,
    NumberField,
    PlainField,
    TextField,
    YesNoField,
)
from core.model.records import Form, Record
from core.values.choices import Option
from core.values.logic import Statement
from core.values.traced import Traced
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.shared.site.windrows import Pile

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


TRACING_ERROR = Decimal("0.02")
"""No rule sets it. It is about the share of an area that tracing an aerial photo can tell apart."""


class Layer(Option):
    STRUCTURE = "structure", "Livestock structure or lot"
    NEIGHBOR = "neighbor", "Residence or high-use building"
    FIELD = "field", "Field"
    WINDROW = "windrow", "Windrow or pile"
    PAD = "pad", "Compost site or pad"
    BASIN = "leachate-basin", "Leachate basin or tank"
    PROPERTY = "property-line", "Property line"
    ROAD = "road", "Road right-of-way"
    HIGHWAY = "highway", "Highway right-of-way"
    PRIVATE_WELL = "private-well", "Private well"
    PUBLIC_WELL = "public-well", "Non-community well"
    COMMUNITY_WELL = "community-well", "Municipal or community well"
    STREAM = "stream", "Stream"
    LAKE = "lake", "Lake"
    WETLAND = "wetland", "Wetland"
    KARST = "karst", "Karst feature or conduit"
    BARRED = "barred", "Other ground not to be spread"
    PARK = "park", "Public park or natural area"
    JET_RUNWAY = "jet-runway", "Runway for turbojets"
    PISTON_RUNWAY = "piston-runway", "Runway for piston aircraft"
    BUILDING = "building", "Other building"
    ROUTE = "route", "Traffic or haul route"
    CONTOUR = "contour", "Contour"


SUBJECTS = (Layer.STRUCTURE, Layer.FIELD, Layer.WINDROW, Layer.PAD, Layer.BASIN)
"""What is measured from. Each is an area, so that distances are from its edge."""


class Shape(Record, table="map-shapes", title="Site map"):
    internal = drawn = True
    layer = ChoiceField("Layer", Layer)
    name = TextField("Name")
    outline = OutlineField("Outline")
    structure = LinkField("Structure", Structure, owner=True)
    neighbor = LinkField("Neighbor", Neighbor, owner=True)
    field = LinkField("Field", CropField, owner=True)
    heap = LinkField("Windrow or pile", Pile, owner=True)

    @classmethod
    def naming(cls) -> Sequence[Any]:
        return (cls.layer, cls.name, *LINKS.values())


LINKS: dict[Layer, LinkField[Any]] = {
    Layer.STRUCTURE: Shape.structure,
    Layer.NEIGHBOR: Shape.neighbor,
    Layer.FIELD: Shape.field,
    Layer.WINDROW: Shape.heap,
}
"""The layers whose shapes stand for rows of other tables."""
_UNMEASURED = (*SUBJECTS, Layer.BUILDING, Layer.ROUTE, Layer.CONTOUR)
Surveyed: type[Option] = cast(Any, Option)(
    "Surveyed", {each.name: (each.value, each.label) for each in Layer if each not in _UNMEASURED}
)


class Survey(Form, table="map-survey", title="Map layers"):
    reach = NumberField(
        "The map shows everything within", "ft", help="From every structure, pad, pile, basin and field."
    )
    whole = ChoicesField[Option]("Layers that are fully drawn within that distance, or have nothing there", Surveyed)
    latitude = NumberField("Latitude of the origin", "°", least=-90, most=90)
    longitude = NumberField("Longitude of the origin", "°", least=-180, most=180, help="Negative in Wisconsin.")


class Backdrop(Form, table="map-picture", title="Map picture"):
    internal = True
    picture = FilesField("Picture")
    placing = PlainField[Placing]("Corners", tuple[tuple[Feet, Feet], tuple[Feet, Feet], tuple[Feet, Feet]])
    scaled = YesNoField("Its scale is set")


TABLES = (Shape, Survey, Backdrop)


def shapes_on(book: Book, *layers: Layer) -> list[Shape]:
    return [each for layer in layers for each in book.where(Shape, Shape.layer, layer) if each.outline.value]


@derived
def has_map(book: Book) -> bool:
    return bool(book.rows(Shape))


def owner_of(book: Book, shape: Shape) -> Record | None:
    """The row that a shape stands for, if it has one."""
    link = LINKS.get(shape.layer.value) if shape.layer.value else None
    return book.follow(link.of(shape)) if link else None


def name_of(book: Book, shape: Shape) -> str:
    return book.name(owner) if (owner := owner_of(book, shape)) else shape.name.text


def ground_of(shapes: Sequence[Shape]) -> BaseGeometry | None:
    drawn = [outline.geometry for each in shapes if (outline := each.outline.value)]
    return None if not drawn else drawn[0] if len(drawn) == 1 else together(drawn)


@derived
def footprint(book: Book, record: Record) -> BaseGeometry | None:
    """The ground under a structure, neighbor, field or pile, or None if it is not drawn."""
    link = next((each for each in LINKS.values() if isinstance(record, each.to)), None)
    return ground_of(book.where(Shape, link, record.id)) if link else None


def footprints(book: Book, records: Sequence[Record]) -> BaseGeometry | None:
    """The ground under all these rows, or None while any is not drawn."""
    drawn = [ground for each in records if (ground := footprint(book, each)) is not None]
    return together(drawn) if drawn and len(drawn) == len(records) else None


@derived
def features(book: Book, layers: tuple[Layer, ...]) -> BaseGeometry | None:
    """All that is drawn on these layers. A parcel counts by its edge, since an adjoining one's owner may differ."""
    outlines = [outline for each in shapes_on(book, *layers) if (outline := each.outline.value)]
    by_edge = Layer.PROPERTY in layers
    drawn = [each.geometry.boundary if by_edge and each.kind == "area" else each.geometry for each in outlines]
    return together(drawn) if drawn else None


def reach_of(book: Book, *layers: Layer) -> float | None:
    """How far out these layers are confirmed to be complete."""
    survey = book.form(Survey)
    confirmed = {each.value for each in layers} <= set(survey.whole.ticked)
    return float(survey.reach.value) if confirmed and survey.reach.value is not None else None


@derived
def unlisted(book: Book, layer: Layer) -> Sequence[Shape]:
    """The shapes on a layer that should each stand for a row, and stand for none."""
    return [each for each in shapes_on(book, layer) if owner_of(book, each) is None]


def or_drawn(attached: Traced[Any], ground: BaseGeometry | None) -> Traced[Any]:
    """The attached map, or a statement that Headland prints one because this ground is drawn."""
    return attached if attached.value or ground is None else Statement(True, words="It is printed from the site map.")


@derived
def all_fields(book: Book) -> BaseGeometry | None:
    """The ground under every field, or None while any is not drawn."""
    return footprints(book, book.rows(CropField))
