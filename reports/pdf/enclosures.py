"""Attachments as pages of a report. A page holds only pixels, so nothing that a viewer does not show can be filed."""

import threading
from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple

from cachetools import LRUCache, cached
from reportlab.lib.pagesizes import landscape

from core import limits
from core.files.attached_pdf import POINTS_PER_INCH, RenderedPage, rendered_pages
from core.files.attachments import Attachment, FileReader, UnprintableError, digest
from core.files.confinement import confined
from core.files.irreplaceable import with_checksum
from core.files.pdfium import open_pdf
from core.files.rasters import Raster, encode, encode_picture, stated_size, visible_pixels
from reports.pdf import style

_CACHE_BYTES = 300_000_000
_FOOTER_BASELINE, _FOOTER_DESCENT, _FOOTER_ASCENT = 16, 3, 8
_NARROWEST_WITH_FOOTER = 288
_DARKEST_PAPER = 225
"""The darkest gray, out of 255, that counts as blank paper in a scan."""


class Page(NamedTuple):
    """One page of an attachment. Lengths are in points."""

    size: tuple[float, float]
    raster: Raster
    box: tuple[float, float, float, float]
    """The raster's left, bottom, width and height."""
    footer: float | None
    """The baseline at which a footer covers nothing, or None if the margins have no room for one."""


class Enclosure(NamedTuple):
    """An attachment as a report prints it."""

    number: int
    purpose: str
    attachment: Attachment
    pages: list[Page]
    problem: str = ""
    """Why it has no pages, and what to do. Such a file is refused on attaching, but an older workbook may hold one."""

    @property
    def title(self) -> str:
        return f"Attachment {self.number}. {self.purpose}: {self.attachment.label}{' (not shown)' * bool(self.problem)}"

    @property
    def original_name(self) -> str:
        return f"Attachment {self.number} as received.pdf"

    @property
    def cover_note(self) -> str:
        """The words for a page that stands before the attachment, or nothing if its own footer introduces it."""
        if self.problem:
            return f"This attachment is not shown. {self.problem}"
        notes = []
        if self.attachment.enclose_original:
            notes.append(f"The digitally signed original is embedded in this PDF as “{self.original_name}”.")
        if notes or self.pages[0].footer is None:
            count = len(self.pages)
            notes.insert(0, f"The attachment is the next {f'{count} pages' if count > 1 else 'page'}.")
        return " ".join(notes)


def enclose(number: int, purpose: str, attachment: Attachment, read_file: FileReader) -> Enclosure:
    try:
        return Enclosure(number, purpose, attachment, pages_of(attachment, read_file(attachment.sha256)))
    except UnprintableError as error:
        return Enclosure(number, purpose, attachment, [], str(error))


def _bytes_held(pages: list[Page]) -> int:
    return sum(len(page.raster.data) for page in pages)


@cached(
    LRUCache(_CACHE_BYTES, getsizeof=_bytes_held),
    key=lambda attachment, content: (attachment.kind, digest(content)),
    lock=threading.Lock(),
)
def pages_of(attachment: Attachment, content: bytes) -> list[Page]:
    """A PDF's pages or a picture's one page. They are remembered for the next preview."""
    if attachment.kind == "image":
        return [_picture_page(attachment.name, content)]
    return confined(attachment.name, _pdf_pages, attachment.name, content)


def _pdf_pages(name: str, content: bytes) -> list[Page]:
    return [
        Page(page.size, encode(page.pixels), (0, 0, *page.size), _clear_baseline(page))
        for page in rendered_pages(name, content)
    ]


def _picture_page(name: str, content: bytes) -> Page:
    """A scanned sheet keeps its size, and so its scale. Any other picture is fitted to a page."""
    raster, (width, height) = encode_picture(name, content), stated_size(name, content) or (0, 0)
    size = width * POINTS_PER_INCH, height * POINTS_PER_INCH
    if max(size) <= max(style.PAGE) - 2 * style.MARGIN or max(width, height) > limits.PAGE_INCHES:
        return _fitted(raster)
    return Page(size, raster, (0, 0, *size), _clear_baseline(RenderedPage(size, visible_pixels(name, content))))


def _fitted(raster: Raster) -> Page:
    columns, rows = raster.size
    width, height = size = landscape(style.PAGE) if columns > rows else style.PAGE
    scale = min((width - 2 * style.MARGIN) / columns, (height - 2 * style.MARGIN) / rows)
    box = (width - columns * scale) / 2, (height - rows * scale) / 2, columns * scale, rows * scale
    return Page(size, raster, box, _FOOTER_BASELINE)


def _clear_baseline(page: RenderedPage) -> float | None:
    """Find a blank strip along the bottom or top edge. A page is never enlarged, since printing would rescale it."""
    (width, height), pixels = page
    if width < _NARROWEST_WITH_FOOTER or height < 2 * style.MARGIN:
        return None
    scale, insets = pixels.height / height, range(_FOOTER_BASELINE, _FOOTER_DESCENT, -2)
    for baseline in (*insets, *(height - inset - _FOOTER_ASCENT + _FOOTER_DESCENT for inset in insets)):
        top, bottom = height - baseline - _FOOTER_ASCENT, height - baseline + _FOOTER_DESCENT
        strip = pixels.crop((0, round(top * scale), pixels.width, round(bottom * scale)))
        if not any(strip.convert("L").histogram()[:_DARKEST_PAPER]):
            return baseline
    return None


def with_embedded_files(report: bytes, files: Mapping[str, bytes]) -> bytes:
    with open_pdf(report) as pdf:
        for name, content in files.items():
            pdf.new_attachment(name).set_data(content)
        pdf.save(output := BytesIO())
    return with_checksum(output.getvalue())
