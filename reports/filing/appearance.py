"""Whether a PDF still shows what a signer saw, by the annotations on its pages and by rendering both versions.

A later signature may change only the inside of a signature box that was there, empty, at the time of signing. A
signature field that was added since may draw only on blank paper.
"""

import ctypes
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from PIL import Image, ImageChops
from pypdfium2 import raw

from core.files.pdfium import open_pdf

_MOST_SCALE, _MOST_PIXELS = 1.5, 2500
_VISIBILITY = raw.FPDF_ANNOT_FLAG_INVISIBLE | raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_EMPTY_STRING = 2
"""The length in bytes that PDFium gives for a string with nothing in it."""
_WHITE = 255

Rectangle = tuple[float, float, float, float]


class Annotation(NamedTuple):
    subtype: int
    rectangle: Rectangle
    visibility: int
    field: str
    comment: str
    is_signature: bool


def _string(getter: Any, *arguments: object) -> str:
    buffer = (ctypes.c_ushort * (getter(*arguments, None, 0) // 2 + 1))()
    getter(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def annotations(page: Any) -> dict[Annotation, bool]:
    """Each annotation of a page, and whether it has anything to draw."""
    found: dict[Annotation, bool] = {}
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        handle, box = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(handle, box)
        subtype = raw.FPDFAnnot_GetSubtype(handle)
        is_field = subtype == raw.FPDF_ANNOT_WIDGET and page.formenv
        annotation = Annotation(
            subtype,
            (box.left, box.bottom, box.right, box.top),
            raw.FPDFAnnot_GetFlags(handle) & _VISIBILITY,
            _string(raw.FPDFAnnot_GetFormFieldName, page.formenv, handle) if is_field else "",
            "" if is_field else _string(raw.FPDFAnnot_GetStringValue, handle, b"Contents"),
            bool(is_field) and raw.FPDFAnnot_GetFormFieldType(page.formenv, handle) == raw.FPDF_FORMFIELD_SIGNATURE,
        )
        draws = raw.FPDFAnnot_GetAP(handle, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None, 0) > _EMPTY_STRING
        found[annotation] = found.get(annotation, False) or draws
        raw.FPDFPage_CloseAnnot(handle)
    return found


class _Rendering:
    def __init__(self, page: Any) -> None:
        if page.formenv:
            raw.FPDF_SetFormFieldHighlightAlpha(page.formenv, 0)
        bitmap = page.render(scale=min(_MOST_SCALE, _MOST_PIXELS / max(page.get_size())))
        self.image: Image.Image = bitmap.to_pil().convert("RGB")
        self._positions = bitmap.get_posconv(page)

    def pixels(self, rectangle: Rectangle, margin: int = 0) -> tuple[int, int, int, int]:
        """The part of the image that a rectangle of the page covers."""
        across, down = zip(*(self._positions.to_bitmap(*xy) for xy in (rectangle[:2], rectangle[2:])), strict=True)
        left, right = (min(max(x, 0), self.image.width) for x in (min(across) - margin, max(across) + margin))
        top, bottom = (min(max(y, 0), self.image.height) for y in (min(down) - margin, max(down) + margin))
        return left, top, right, bottom

    def is_blank(self, rectangle: Rectangle) -> bool:
        return not any(self.image.crop(self.pixels(rectangle)).convert("L").histogram()[:_WHITE])


def _page_changes(then: Any, now: Any, number: int, signed_since: Container[str], every_page: bool) -> Iterator[str]:
    old, new = annotations(then), annotations(now)
    if not (every_page or any(each.subtype != raw.FPDF_ANNOT_LINK for each in old | new)):
        return
    added = [each for each in new if each not in old]
    comments = [each for each in added if each.subtype not in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_LINK)]
    if comments:
        yield f"A comment was added on page {number}."
    if any(each not in comments and not each.is_signature for each in added):
        yield f"A link or form field was added on page {number}."
    if any(each not in new for each in old):
        yield f"A field or mark on page {number} was moved, hidden or removed."
    before, after = _Rendering(then), _Rendering(now)
    stamps = [each for each in added if each.field and (new[each] or each.field in signed_since)]
    if not all(before.is_blank(each.rectangle) for each in stamps):
        yield f"A field or signature that was added covers part of page {number}."
    difference = ImageChops.difference(before.image, after.image)
    for each in (*(box for box in old if box.field in signed_since), *stamps, *comments):
        difference.paste((0, 0, 0), before.pixels(each.rectangle, margin=1))
    if before.image.size != after.image.size or (difference.getbbox() and not comments):
        yield f"Page {number} does not look as it did when it was signed."


def visible_changes(signed: bytes, final: bytes, signed_since: Container[str], *, every_page: bool) -> list[str]:
    """A sentence for each way in which `final` shows something other than `signed` did.

    `signed_since` names the fields that were signed in between. Without `every_page`, only pages that have fields or
    comments are rendered, which is enough once the files' structures show that no page's content has changed.
    """
    with open_pdf(signed) as then, open_pdf(final) as now:
        if len(then) != len(now):
            return [f"Pages were added or removed: {len(then)} were signed, and there are now {len(now)}."]
        return [
            change
            for index in range(len(then))
            for change in _page_changes(then[index], now[index], index + 1, signed_since, every_page)
        ]
