"""Pictures reduced to their visible pixels, and encoded afresh, so that nothing else in a file can leave with them."""

import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, Literal, NamedTuple

from PIL import ExifTags, Image, ImageChops, ImageCms, JpegImagePlugin

from core.files.attachments import open_picture

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""The turn that makes a picture upright, for each EXIF orientation."""
_JPEG_QUALITIES = (75, 60, 45)
_JPEG_BYTES = 800_000
"""A page's JPEG takes the first of those qualities that fits in this size, or else the last. It keeps every pixel."""
_LEAST_STATED_DPI = 150
"""Below this, a picture's resolution is that of a screen, or a program's default."""
_LOSSLESS_ALLOWANCE = 1.5
"""A lossless encoding is preferred until it is this many times the size of the JPEG."""
_PNG_DEPTH_OFFSET = 24
_LOGO_PIXELS = (1200, 400)
_NEARLY_WHITE = 245


class Raster(NamedTuple):
    """Encoded pixels in sRGB or gray, in a form that a PDF holds as it is."""

    size: tuple[int, int]
    encoding: Literal["jpeg", "png", "indexed"]
    data: bytes
    """A whole JPEG file, the compressed rows of a PNG file, or compressed indexes into the palette."""
    channels: int
    bits: int = 8
    palette: bytes = b""


def visible_pixels(name: str, content: bytes, *, upright: bool = True) -> Image.Image:
    """A picture as it looks on white paper, in sRGB or gray, with no metadata.

    A map's picture is placed by its stored rows and columns, so it is read with `upright` false.
    """
    source = open_picture(name, content, whole=True)
    turn = _TURNS.get(_exif_tags(source).get(ExifTags.Base.Orientation, 1)) if upright else None
    profile = source.info.get("icc_profile")
    image = _in_eight_bits(source) if source.format == "PNG" and content[_PNG_DEPTH_OFFSET] == 16 else source
    opacity = None
    if image.has_transparency_data:
        image = image.convert("LA" if Image.getmodebase(image.mode) == "L" else "RGBA")
        opacity = image.getchannel("A")
    image = _in_srgb(image, profile)
    paper = Image.new(image.mode, image.size, "white")
    paper.paste(image, mask=opacity)
    return paper if turn is None else paper.transpose(turn)


def logo_pixels(name: str, content: bytes) -> Image.Image | None:
    """A picture without its white margins, no finer than a letterhead needs. None if it is all white."""
    pixels = visible_pixels(name, content)
    if not (inked := pixels.point(lambda level: 255 * (level < _NEARLY_WHITE)).getbbox()):
        return None
    (pixels := pixels.crop(inked)).thumbnail(_LOGO_PIXELS, Image.Resampling.LANCZOS)
    return pixels


def _exif_tags(source: Image.Image) -> dict[int, Any]:
    """Read as many of a picture's EXIF tags as can be read. Viewers show a picture whose tags are damaged."""
    tags: dict[int, Any] = {}
    with suppress(SyntaxError, ValueError, OSError, struct.error), warnings.catch_warnings(action="ignore"):
        tags |= (exif := source.getexif())
        tags |= exif.get_ifd(ExifTags.IFD.Exif)
    return tags


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Scale a 16-bit PNG's gray and its transparent color, which Pillow would clip."""
    transparent = image.info.get("transparency")
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256).convert("L")
    if isinstance(transparent, tuple):
        image.info["transparency"] = tuple(level >> 8 for level in transparent)
    elif transparent is not None:
        image.info["transparency"] = transparent >> 8
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode != "CMYK":
        image = image.convert("L" if image.mode in ("1", "L", "LA") else "RGB")
    if profile:
        # Viewers ignore a profile that is damaged or does not fit the picture.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB") if image.mode == "CMYK" else image


def stated_size(name: str, content: bytes) -> tuple[float, float] | None:
    """Give the upright size in inches that a scanner or a program stated. A camera's figure means nothing."""
    source = open_picture(name, content)
    exif, (across, down) = _exif_tags(source), map(float, source.info.get("dpi", (0, 0)))
    is_stated = round(across, 1) >= _LEAST_STATED_DPI and round(down, 1) >= _LEAST_STATED_DPI
    if not is_stated or ExifTags.Base.ExposureTime in exif:
        return None
    width, height = source.width / round(across, 1), source.height / round(down, 1)
    return (height, width) if exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8) else (width, height)


def encode_picture(name: str, content: bytes) -> Raster:
    """Encode an attached picture, upright. A JPEG keeps its own quality, unless that is too large to email."""
    source, pixels = open_picture(name, content), visible_pixels(name, content)
    if isinstance(source, JpegImagePlugin.JpegImageFile):
        tables = list(source.quantization.values())
        own = encode_jpeg(pixels, qtables=tables, subsampling=JpegImagePlugin.get_sampling(source))
        return own if len(own.data) <= _JPEG_BYTES else min(own, _modest_jpeg(pixels), key=lambda each: len(each.data))
    return encode(pixels)


def encode(image: Image.Image) -> Raster:
    """Encode gray or RGB pixels by their content: line work without loss, and a photograph or noisy scan as JPEG."""
    if image.mode == "RGB" and _is_gray(image):
        image = image.getchannel("G")
    if image.getcolors(16):
        return _encode_lossless(image)
    if _is_photograph(image):
        return _modest_jpeg(image)
    lossless, jpeg = _encode_lossless(image), encode_jpeg(image, quality=_JPEG_QUALITIES[0])
    return lossless if len(lossless.data) <= _LOSSLESS_ALLOWANCE * len(jpeg.data) else _modest_jpeg(image)


def picture_file(image: Image.Image) -> bytes:
    """Gray or RGB pixels as a whole file with nothing else in it: JPEG for a photograph, and otherwise PNG."""
    if _is_photograph(image):
        return _modest_jpeg(image).data
    Image.frombytes(image.mode, image.size, image.tobytes()).save(stream := BytesIO(), "PNG")
    return stream.getvalue()


def _modest_jpeg(image: Image.Image) -> Raster:
    for quality in _JPEG_QUALITIES:
        if len((jpeg := encode_jpeg(image, quality=quality)).data) <= _JPEG_BYTES:
            break
    return jpeg


def encode_jpeg(image: Image.Image, **options: Any) -> Raster:
    # Pillow would otherwise copy the comment of the file that the pixels came from.
    image.save(stream := BytesIO(), "JPEG", optimize=True, comment=b"", **options)
    return Raster(image.size, "jpeg", stream.getvalue(), len(image.getbands()))


def _is_gray(image: Image.Image) -> bool:
    red, green, blue = image.split()
    return not (ImageChops.difference(red, green).getbbox() or ImageChops.difference(green, blue).getbbox())


def _is_photograph(image: Image.Image) -> bool:
    """Whether the eight commonest colors cover less than half of the picture."""
    side = 256
    colors = image.resize((side, side), Image.Resampling.NEAREST).getcolors(side * side) or []
    return sum(sorted(count for count, _ in colors)[-8:]) < side * side / 2


def _encode_lossless(image: Image.Image) -> Raster:
    if not (colors := image.getcolors(256)):
        image.save(stream := BytesIO(), "PNG")
        return Raster(image.size, "png", b"".join(_png_rows(stream.getvalue())), len(image.getbands()))
    indexed = _indexed(image, sorted(color for _, color in colors))
    bits = next(bits for bits in (1, 2, 4, 8) if len(colors) <= 2**bits)
    rows = indexed.tobytes("raw", "P" if bits == 8 else f"P;{bits}")
    return Raster(image.size, "indexed", zlib.compress(rows), 1, bits, bytes(indexed.getpalette() or []))


def _indexed(image: Image.Image, colors: list[Any]) -> Image.Image:
    """The same pixels as indexes into a palette of just these colors."""
    if image.mode == "RGB":
        return image.quantize(len(colors), Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    indexed = image.point([colors.index(level) if level in colors else 0 for level in range(256)])
    indexed.putpalette([level for level in colors for _ in "RGB"])
    return indexed


def _png_rows(png: bytes) -> Iterator[bytes]:
    position = 8
    while position < len(png):
        length, kind = struct.unpack_from(">I4s", png, position)
        if kind == b"IDAT":
            yield png[position + 8 : position + 8 + length]
        position += length + 12
