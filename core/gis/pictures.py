"""The picture under a map, and where it lies on the ground."""

from __future__ import annotations

import math
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from core import limits
from core.errors import InputError
from core.files.attachments import Attachment, inspect_attachment, open_picture
from core.files.confinement import confined
from core.files.disk import as_text, read_file
from core.layout.charts import Point

if TYPE_CHECKING:
    import pyproj

    from core.gis.ground import Origin

Placing: TypeAlias = tuple[Point, Point, Point]
"""Where the picture's top left, top right and bottom left corners lie."""
_PAGE_PIXELS, _SIDECAR_BYTES = 4000, 100_000


class Picture(NamedTuple):
    attachment: Attachment
    content: bytes
    size: tuple[int, int]


def read_picture(path: Path, page: int = 1) -> Picture:
    """A PDF's page becomes an image."""
    content, name = read_file(path, limits.ATTACHMENT_BYTES), path.name
    if (attachment := inspect_attachment(name, content)).kind == "pdf":
        content = confined(name, _page_as_jpeg, name, content, page)
        attachment = inspect_attachment(f"{path.stem}, page {page}.jpg", content)
    return Picture(attachment, content, open_picture(name, content).size)


def _page_as_jpeg(name: str, content: bytes, page: int) -> bytes:
    from core.files.attached_pdf import prepared_for_drawing
    from core.files.pdfium import open_pdf

    with open_pdf(prepared_for_drawing(name, content).content, name) as pdf:
        if not 1 <= page <= len(pdf):
            raise InputError(f"{name} has no page {page}: its last is {len(pdf)}.")
        image = pdf[page - 1].render(_PAGE_PIXELS / max(pdf.get_page_size(page - 1))).to_pil().convert("RGB")
    image.save(stream := BytesIO(), "JPEG", quality=88)
    return stream.getvalue()


def world_placing(path: Path, size: tuple[int, int]) -> Placing | None:
    """From the world file beside the picture, in that file's coordinates."""
    ending = path.suffix.lower()[1:]
    names = {f"{path.stem}.{each}".lower() for each in (f"{ending[:1]}{ending[-1:]}w", f"{ending}w", "wld")}
    if (world := next((each for each in path.parent.iterdir() if each.name.lower() in names), None)) is None:
        return None
    try:
        a, d, b, e, c, f = map(float, as_text(read_file(world, _SIDECAR_BYTES)).split())
        if not (math.isfinite(a + b + c + d + e + f) and a * e - b * d):
            raise ValueError("It has no area.")
    except ValueError as error:
        raise InputError(f"{world.name} is not a world file: it should hold six numbers, one to a line.") from error
    # A world file places the middle of the first pixel.
    corners = ((-0.5, -0.5), (size[0] - 0.5, -0.5), (-0.5, size[1] - 0.5))
    first, second, third = ((a * x + b * y + c, d * x + e * y + f) for x, y in corners)
    return first, second, third


def stated_system(path: Path) -> pyproj.CRS | None:
    from core.gis.ground import system_of

    beside = path.with_suffix(".prj")
    return system_of(as_text(read_file(beside, _SIDECAR_BYTES))) if beside.exists() else None


def on_the_ground(placing: Placing, system: pyproj.CRS, origin: Origin) -> Placing:
    import shapely

    from core.gis.ground import projected
    from core.gis.outlines import outlines_of

    first, second, third = next(outlines_of(projected([shapely.LineString(placing)], system, origin.system)[0])).rings[
        0
    ]
    return first, second, third


def adjusted(
    placing: Placing, about: Point, *, scale: float = 1, clockwise: float = 0, to: Point | None = None
) -> Placing:
    import shapely
    from shapely import affinity

    corners = affinity.rotate(
        affinity.scale(shapely.LineString(placing), scale, scale, origin=about), -clockwise, about
    )
    east, north = to or about
    first, second, third = ((x, y) for x, y in affinity.translate(corners, east - about[0], north - about[1]).coords)
    return first, second, third


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from north."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360
