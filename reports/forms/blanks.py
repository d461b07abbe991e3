"""Opening an agency's blank: its pages with every field emptied, and the boxes that are on them."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import pypdf
from pypdf.generic import NameObject, NumberObject
from pypdfium2 import raw

from core import limits
from core.errors import InputError
from core.files.attached_pdf import Viewable, opened_twice, viewable
from core.files.attachments import digest
from core.files.confinement import confined
from core.files.disk import read_file
from core.files.pdf_marks import entry
from core.files.pdf_overlays import is_field
from core.files.pdfium import open_pdf
from reports.forms.maps import Kind, Rect, Spot
from reports.forms.printed import PrintedPage, read_page, to_reading

_READ_ONLY, _PUSH_BUTTON, _COMB = 1 << 0, 1 << 16, 1 << 24
_HIDDEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_DEEPEST_FIELD = 32
_SMALLEST_BOX = 3


class Found(NamedTuple):
    """A box, with what its field says of it."""

    spot: Spot
    tooltip: str = ""
    state: str = ""
    """The name that a check box has for being ticked."""


class BlankPage(NamedTuple):
    printed: PrintedPage
    boxes: list[Found]


@dataclass(frozen=True)
class Blank:
    name: str
    sha256: str
    emptied: bytes
    """The PDF with no value in any field, no buttons, and each page turned so that its words are upright."""
    shown: Viewable
    sizes: list[tuple[float, float]]
    fields: list[list[Found]]
    """For each page, its fields, in the page's own coordinates."""

    @cached_property
    def pages(self) -> list[BlankPage]:
        """Each page's words, and its boxes in reading order."""
        with open_pdf(self.shown.content, self.name) as pdf:
            return [self._page(index, pdf[index]) for index in range(len(pdf))]

    def _page(self, index: int, page: Any) -> BlankPage:
        matrix, (width, height) = to_reading(page, self.shown.units[index]), self.sizes[index]
        printed = read_page(page, matrix)
        boxes = [(each, Rect(*matrix.on_rect(*each.spot.rect))) for each in self.fields[index]]
        # A form that has fields still leaves a bare line for an ink signature.
        boxes += [
            (Found(Spot(page=index + 1, rect=rect, kind=kind)), rect)
            for rect, kind in printed.gaps
            if not any(rect.shared_width(other) > 1 and rect.shared_height(other) > 1 for _, other in boxes)
        ]
        placed = [
            each._replace(spot=each.spot.model_copy(update={"rect": rect}))
            for each, whole in boxes
            for rect in [
                Rect(max(whole[0], 0), max(whole[1], 0), min(whole[2], width), min(whole[3], height)).rounded()
            ]
            if min(rect.width, rect.height) >= _SMALLEST_BOX
        ]
        return BlankPage(printed, _in_reading_order(placed))


def _in_reading_order(boxes: list[Found]) -> list[Found]:
    lines: list[list[Found]] = []
    for box in sorted(boxes, key=lambda each: each.spot.rect.top):
        if lines and lines[-1][0].spot.rect.is_level_with(box.spot.rect):
            lines[-1].append(box)
        else:
            lines.append([box])
    return [box for line in lines for box in sorted(line, key=lambda each: each.spot.rect.left)]


def read_blank(path: Path) -> Blank:
    return open_blank(path.name, read_file(path, limits.ATTACHMENT_BYTES))


def open_blank(name: str, content: bytes) -> Blank:
    """Raises an `InputError` for a blank that is damaged, needs a password, or is a dynamic form."""
    return confined(name, _open_blank, name, content)


def _open_blank(name: str, content: bytes) -> Blank:
    try:
        with opened_twice(name, content) as (pdf, reader):
            if len(pdf) > limits.BLANK_PAGES:
                raise InputError(f"{name} has more than the limit of {limits.BLANK_PAGES} pages for a blank form.")
            writer = pypdf.PdfWriter(clone_from=reader)
            fields = [list(_empty_fields(page, number)) for number, page in enumerate(writer.pages, 1)]
            for index, page in enumerate(writer.pages):
                page[NameObject("/Rotate")] = NumberObject(_upright_rotation(pdf[index]))
            writer.write(emptied := BytesIO())
        shown = viewable(name, emptied.getvalue())
    except InputError as error:
        raise InputError(str(error).replace("attach th", "use th")) from error
    with open_pdf(shown.content, name) as pdf:
        sizes = [(w * unit, h * unit) for n, unit in enumerate(shown.units) for w, h in [pdf.get_page_size(n)]]
    return Blank(name, digest(content), emptied.getvalue(), shown, sizes, fields)


def _upright_rotation(page: Any) -> int:
    text = page.get_textpage()
    printed = (index for index in range(text.count_chars()) if not raw.FPDFText_IsGenerated(text, index))
    turns = Counter(-round(raw.FPDFText_GetCharAngle(text, index) / (math.pi / 2)) % 4 for index in printed)
    return int(90 * turns.most_common(1)[0][0] if turns else page.get_rotation())


def _empty_fields(page: Any, number: int) -> Iterator[Found]:
    """Yield each field that can be filled, and clear it, since a blank may have been used for another client."""
    for widget in (each.get_object() for each in entry(page, "/Annots", []) if is_field(each)):
        family = [widget]
        while (parent := entry(family[-1], "/Parent")) and len(family) < _DEEPEST_FIELD:
            family.append(parent)
        inherited = {key: entry(each, key) for each in reversed(family) for key in each}
        flags, kind, marks = int(inherited.get("/Ff") or 0), inherited.get("/FT"), int(entry(widget, "/F", 0))
        has_words = kind == "/Tx" and any(map(str.isalpha, str(inherited.get("/V") or "")))
        is_banner = flags & _READ_ONLY and has_words
        if marks & _HIDDEN or flags & _PUSH_BUTTON or (is_banner and not marks & raw.FPDF_ANNOT_FLAG_PRINT):
            widget[NameObject("/F")] = NumberObject(raw.FPDF_ANNOT_FLAG_HIDDEN)
            continue
        if is_banner:
            continue
        states = entry(entry(widget, "/AP"), "/N", {}) if kind == "/Btn" else {}
        if kind == "/Btn":
            widget[NameObject("/AS")] = NameObject("/Off")
        else:
            widget.pop("/AP", None)
        for each in family:
            for key in ("/V", "/DV", "/RV", "/I", "/AA"):
                each.pop(key, None)
        if len(corners := entry(widget, "/Rect", [])) == 4:
            longest = max(int(inherited.get("/MaxLen") or 0), 0) or None
            spot = Spot(
                page=number,
                rect=Rect(*(float(each.get_object()) for each in corners)),
                kind={"/Btn": Kind.CHECK, "/Sig": Kind.SIGNATURE}.get(str(kind), Kind.TEXT),
                field=".".join(str(part) for each in reversed(family) if (part := entry(each, "/T"))),
                max_length=longest,
                comb=bool(longest and flags & _COMB),
            )
            state = next((str(each)[1:] for each in states if each != "/Off"), "")
            yield Found(spot, str(inherited.get("/TU") or ""), state)
