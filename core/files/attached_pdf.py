"""Someone else's PDF as a viewer shows it. PDFium draws the pages, and pypdf reads what PDFium has no call for."""

import ctypes
import logging
import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any, NamedTuple

import pypdf
import pypdfium2
from PIL import Image
from pypdfium2 import raw

from core import limits
from core.errors import InputError
from core.files.attachments import UnprintableError
from core.files.confinement import confined
from core.files.pdf_marks import entry, is_switched_on, missing_appearance
from core.files.pdf_overlays import has_overlays, is_field, with_overlays_settled
from core.files.pdfium import open_pdf, reject_pdf_bomb, try_drawing

POINTS_PER_INCH = 72
_DPI, _LEAST_SCAN_DPI = 300, 150
_HARD_TEXT_DPI, _HARD_LINE_DPI = 240, 150
_PAGE_PIXELS = 54_000_000
"""A 24 by 36 inch sheet gets 250 dpi, and a 36 by 48 inch sheet 177."""
_DYNAMIC_FORM = re.compile(rb"<dynamicRender\s*>\s*required")

# pypdf logs each flaw that it works around.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class Viewable(NamedTuple):
    """A copy of a PDF that PDFium draws as other viewers draw the original."""

    content: bytes
    units: list[float]
    """For each page, the points in one of its own units (`UserUnit`), which PDFium ignores."""
    masked: list[bool]
    """For each page, whether an image on it has a mask. A compact scan keeps its sharp text in one."""


class RenderedPage(NamedTuple):
    size: tuple[float, float]
    """Width and height on paper, in points."""
    pixels: Image.Image


@contextmanager
def opened_twice(name: str, content: bytes) -> Iterator[tuple[pypdfium2.PdfDocument, pypdf.PdfReader]]:
    """Open a PDF twice, in confinement. pypdf reads PDFium's repaired and decrypted copy, to see the same objects."""
    reject_pdf_bomb(content, name)
    with open_pdf(content, name) as pdf:
        try:
            yield pdf, pypdf.PdfReader(BytesIO(_saved(pdf)))
        except (pypdf.errors.PyPdfError, LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise InputError(f"{name} is damaged. Open it, print it to PDF, and attach that copy.") from error


def _saved(pdf: pypdfium2.PdfDocument) -> bytes:
    pdf.save(stream := BytesIO(), flags=raw.FPDF_REMOVE_SECURITY)
    return stream.getvalue()


def is_signed(name: str, content: bytes) -> bool:
    """Whether the PDF carries a digital signature, valid or not. An empty signature field is none."""
    return confined(name, _is_signed, name, content)


def _is_signed(name: str, content: bytes) -> bool:
    with opened_twice(name, content) as (_, reader):
        fields, seen = list(entry(entry(reader.root_object, "/AcroForm"), "/Fields", [])), set()
        while fields:
            if id(field := fields.pop().get_object()) not in seen:
                if entry(entry(field, "/V"), "/ByteRange"):
                    return True
                seen.add(id(field))
                fields += entry(field, "/Kids", [])
    return False


def viewable(name: str, content: bytes) -> Viewable:
    """Prepare a PDF for drawing. Raises `UnprintableError` if its pages are not what a viewer would show."""
    shown = confined(name, prepared_for_drawing, name, content)
    try_drawing(shown.content, name)
    return shown


def prepared_for_drawing(name: str, content: bytes) -> Viewable:
    """As `viewable`, for work that is itself in confinement and so needs no trial drawing."""
    with opened_twice(name, content) as (pdf, reader):
        _reject_stand_in_pages(name, pdf, reader.root_object)
        settled = with_overlays_settled(reader) if has_overlays(reader) else content
    with opened_twice(name, settled) as (pdf, reader):
        layers, units = entry(entry(reader.root_object, "/OCProperties"), "/D"), []
        for index in range(len(pdf)):
            with closing(pdf[index]) as page:
                unit = float(entry(reader.pages[index], "/UserUnit", 1))
                units.append(unit if unit > 0 else 1)
                if max(page.get_size()) * units[-1] > limits.PAGE_INCHES * POINTS_PER_INCH:
                    raise UnprintableError(
                        f"{name} has a page that is longer than the limit of {limits.PAGE_INCHES} inches. "
                        "Print it to PDF on smaller sheets, and attach that copy."
                    )
                for position, mark in enumerate(entry(reader.pages[index], "/Annots", [])):
                    _correct_mark(page, position, mark.get_object(), layers)
        return Viewable(_saved(pdf), units, [_has_masked_image(page) for page in reader.pages])


def _has_masked_image(page: Any) -> bool:
    images = entry(entry(page, "/Resources"), "/XObject", {}).values()
    return any(entry(each.get_object(), key) is not None for each in images for key in ("/Mask", "/SMask"))


def _reject_stand_in_pages(name: str, pdf: pypdfium2.PdfDocument, root: Any) -> None:
    if entry(root, "/Collection") is not None:
        raise UnprintableError(
            f"{name} is a PDF portfolio, whose only page is a cover. "
            "Open it in Adobe Acrobat Reader, save each file in it, and attach those."
        )
    form = entry(entry(root, "/AcroForm"), "/XFA", [])
    parts = form[1::2] if isinstance(form, list) else [form]
    if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL or any(
        _DYNAMIC_FORM.search(part.get_object().get_data()) for part in parts
    ):
        raise UnprintableError(
            f"{name} is a dynamic form (XFA), whose pages Headland cannot draw. "
            "Open it in Adobe Acrobat Reader, print it to PDF, and attach that copy."
        )


def _correct_mark(page: pypdfium2.PdfPage, position: int, mark: Any, layers: Any) -> None:
    annotation = raw.FPDFPage_GetAnnot(page, position)
    try:
        if (layer := entry(mark, "/OC")) and not is_switched_on(layer, layers):
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        elif is_field(mark):
            # Loading the page gave the field its appearance. As a stamp it is drawn in its turn, and not last.
            raw.FPDFAnnot_SetStringValue(annotation, b"Subtype", _wide("Stamp"))
        elif operators := missing_appearance(mark):
            raw.FPDFAnnot_SetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, _wide(operators))
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def _wide(text: str) -> Any:
    return ctypes.cast(ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le")), raw.FPDF_WIDESTRING)


def rendered_pages(name: str, content: bytes) -> Iterator[RenderedPage]:
    """Each page's pixels, cropped and turned as a viewer shows it. Call it in confinement."""
    prepared = prepared_for_drawing(name, content)
    with open_pdf(prepared.content, name) as pdf:
        for index, unit in enumerate(prepared.units):
            with closing(pdf[index]) as page:
                yield _render(page, unit, math.inf if prepared.masked[index] else _scan_scale(page))


def _render(page: pypdfium2.PdfPage, unit: float, scan_scale: float) -> RenderedPage:
    width, height = page.get_size()
    per_dpi = unit / POINTS_PER_INCH
    affordable = math.sqrt(_PAGE_PIXELS / (width * height))
    scale = min(_DPI * per_dpi, affordable, max(scan_scale, _LEAST_SCAN_DPI * per_dpi))
    # Hard edges print as sharply as smoothed ones, and compress far better. Small text needs more pixels.
    hard_text, hard_lines = (scale >= dpi * per_dpi for dpi in (_HARD_TEXT_DPI, _HARD_LINE_DPI))
    # The size in pixels is rounded up, so a rounding error must not add a row and blur a scan.
    bitmap = page.render(scale * (1 - 1e-6), no_smoothtext=hard_text, no_smoothpath=hard_lines, rev_byteorder=True)
    with closing(bitmap):
        return RenderedPage((width * unit, height * unit), bitmap.to_pil())


def _scan_scale(page: pypdfium2.PdfPage) -> float:
    """The pixels per unit of a page that shows only images, since more would add nothing. Infinite for any other."""
    scales = []
    for each in page.get_objects(max_depth=1):
        if each.type == raw.FPDF_PAGEOBJ_IMAGE:
            (columns, rows), matrix = each.get_px_size(), each.get_matrix()
            across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
            scales.append(max(columns / across, rows / down) if across and down else 0)
        elif raw.FPDFTextObj_GetTextRenderMode(each) != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return math.inf
    return max(scales) if scales and not raw.FPDFPage_GetAnnotCount(page) else math.inf
