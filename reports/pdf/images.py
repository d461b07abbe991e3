"""Pixels on a PDF page. Every picture in a report is drawn here, from a raster that Headland encoded itself."""

import math
from collections.abc import Sequence
from typing import Any

from PIL import Image
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfgen.canvas import Canvas

from core.files.attachments import FileReader, digest
from core.files.rasters import Raster, encode_jpeg, visible_pixels
from core.layout.charts import Photo

_MAP_PIXELS_PER_POINT = 250 / 72
_MAP_PALENESS = 0.45
"""Thin dark lines are lost on an aerial photograph at full strength."""


def draw_raster(canvas: Canvas, raster: Raster, box: Sequence[float]) -> None:
    """Fill a box (left, bottom, width, height). reportlab's `drawImage` would store the pixels larger."""
    name = digest(repr((raster.size, raster.palette)).encode() + raster.data)
    if not canvas.hasForm(name):
        canvas._doc.addForm(name, _image_object(raster))  # type: ignore[attr-defined]
    left, bottom, width, height = box
    canvas.saveState()
    canvas.transform(width, 0, 0, height, left, bottom)
    canvas.doForm(name)
    canvas.restoreState()


def _image_object(raster: Raster) -> PDFStream:
    width, height = raster.size
    entries: dict[str, Any] = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": width,
        "Height": height,
        "BitsPerComponent": raster.bits,
        "ColorSpace": "/DeviceRGB" if raster.channels == 3 else "/DeviceGray",
        "Filter": "/DCTDecode" if raster.encoding == "jpeg" else "/FlateDecode",
    }
    if raster.palette:
        entries["ColorSpace"] = f"[/Indexed /DeviceRGB {len(raster.palette) // 3 - 1} <{raster.palette.hex()}>]"
    if raster.encoding == "png":
        entries["DecodeParms"] = PDFDictionary({"Predictor": 15, "Colors": raster.channels, "Columns": width})
    return PDFStream(PDFDictionary(entries), raster.data)


def map_background(photo: Photo, read_file: FileReader) -> Raster:
    """The part of a map's picture within its frame, paled. A clipping path would leave the rest in the file."""
    frame, density = photo.within, _MAP_PIXELS_PER_POINT
    image = visible_pixels(photo.attachment.name, read_file(photo.attachment.sha256), upright=False).convert("RGB")
    (x, y), right, below = (((x - frame.left) * density, (y - frame.top) * density) for x, y in photo.corners)
    # An affine transform skips pixels when it shrinks, so the picture is averaged down first.
    shrinking = min(image.width / math.dist((x, y), right), image.height / math.dist((x, y), below))
    if shrinking > 1:
        image = image.resize((math.ceil(image.width / shrinking), math.ceil(image.height / shrinking)))
    a, d = (right[0] - x) / image.width, (right[1] - y) / image.width
    b, e = (below[0] - x) / image.height, (below[1] - y) / image.height
    inverse = [each / (a * e - b * d) for each in (e, -b, b * y - e * x, -d, a, d * x - a * y)]
    size = round(frame.width * density), round(frame.height * density)
    framed = image.transform(size, Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR, fillcolor="white")
    return encode_jpeg(Image.blend(framed, Image.new("RGB", size, "white"), _MAP_PALENESS), quality=80)
