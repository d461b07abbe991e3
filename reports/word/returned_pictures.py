"""The pictures of a Word file's passages: those that the workbook already has, and new ones."""

from collections.abc import Mapping
from io import BytesIO

from docx.document import Document
from docx.oxml.ns import qn
from PIL import Image, ImageChops

from core import limits
from core.errors import InputError, quoted
from core.files.attachments import Attachment, FileReader, digest, open_picture
from core.files.rasters import visible_pixels
from core.model.book import Book
from reports.word.markup import Element
from reports.word.runs import below

_WHOLE = 100_000
"""Word measures what is cropped in thousandths of a percent."""
_COMPARED_PIXELS, _SHADES_APART, _SHAPES_APART = (96, 96), 20, 0.02
"""Compressing a picture again moves it by less than this, and drawing an arrow on it by more."""


class Pictures:
    def __init__(self, document: Document, originals: Mapping[str, str], book: Book, read_file: FileReader) -> None:
        self._document, self._originals, self._read_file = document, originals, read_file
        self._known = {
            each.sha256: each
            for record in book
            for each in record.attachments()
            if each.kind == "image" and not each.enclose_original
        }
        self.new: dict[str, bytes] = {}

    def attachment(self, reference: Element) -> Attachment:
        """The error says what the picture is, in words that follow “left out”."""
        link = self._document.part.rels.get(reference.get(qn("r:embed")) or reference.get(qn("r:id")) or "")
        if link is None or link.is_external:
            raise InputError("a picture that is only linked to")
        name, content = link.target_part.partname.filename, link.target_part.blob
        if len(content) > limits.ATTACHMENT_BYTES:
            raise InputError(f"a picture over the limit of {limits.ATTACHMENT_BYTES // limits.MEGABYTE} MB")
        try:
            content = _cropped(name, content, reference)
            sha256 = digest(content)
            if known := self._known.get(self._originals.get(sha256, sha256)) or self._lookalike(name, content):
                return known
            open_picture(name, content, whole=True).close()
        except InputError as error:
            raise InputError(f"a picture, {quoted(name)}, that is no JPEG or PNG that Headland can read") from error
        self.new[sha256] = content
        return Attachment(name=name, kind="image", sha256=sha256)

    def _lookalike(self, name: str, content: bytes) -> Attachment | None:
        """The exported picture of which this is a copy. Word may compress pictures as it saves."""
        pixels = visible_pixels(name, content)
        exported = (self._known[each] for each in self._originals.values() if each in self._known)
        return next(
            (each for each in exported if _alike(pixels, visible_pixels(each.name, self._read_file(each.sha256)))), None
        )


def _alike(one: Image.Image, other: Image.Image) -> bool:
    if abs(one.width * other.height / (one.height * other.width) - 1) > _SHAPES_APART:
        return False
    small = (each.convert("RGB").resize(_COMPARED_PIXELS, Image.Resampling.BICUBIC) for each in (one, other))
    return ImageChops.difference(*small).point(lambda level: 255 * (level > _SHADES_APART)).getbbox() is None


def _cropped(name: str, content: bytes, reference: Element) -> bytes:
    """Word keeps the part of a picture that was cropped away, which must not come back into view."""
    crops = below(reference.getparent(), "srcRect")
    left, top, right, bottom = (max(int(crops[0].get(side, 0)), 0) / _WHOLE if crops else 0 for side in "ltrb")
    if not (left or top or right or bottom) or max(left + right, top + bottom) >= 1:
        return content
    pixels = visible_pixels(name, content)
    across, down = int(left * pixels.width), int(top * pixels.height)
    box = (
        across,
        down,
        max(round((1 - right) * pixels.width), across + 1),
        max(round((1 - bottom) * pixels.height), down + 1),
    )
    pixels.crop(box).save(stream := BytesIO(), "PNG")
    return stream.getvalue()
