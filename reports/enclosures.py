"""Attachments as pages of a report. A PDF's pages keep their size, so that a map keeps its scale."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

from PIL import ImageOps
from pypdfium2 import raw
from reportlab.lib.pagesizes import landscape
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from core.attachments import Attachment, open_picture
from core.pdfium import open_pdf
from reports import style

_EXIF_ORIENTATION = 0x0112


class Enclosure(NamedTuple):
    attachment: Attachment
    content: bytes
    first_page: int


def _upright(content: bytes, name: str = "An attached picture") -> Any:
    """A JPEG that needs no turning goes in as it is."""
    image = open_picture(name, content)
    if image.format == "JPEG" and image.getexif().get(_EXIF_ORIENTATION, 1) == 1:
        return ImageReader(BytesIO(content))
    return ImageReader(ImageOps.exif_transpose(image).convert("RGBA"))


def page_sizes(attachment: Attachment, content: bytes) -> list[tuple[float, float]]:
    if attachment.kind == "image":
        width, height = _upright(content, attachment.name).getSize()
        return [landscape(style.PAGE) if width > height else style.PAGE]
    with open_pdf(content, attachment.name) as pdf:
        return [pdf.get_page_size(index) for index in range(len(pdf))]


def draw_image(canvas: Canvas, content: bytes, page: tuple[float, float]) -> None:
    margin = style.MARGIN
    width, height = page[0] - 2 * margin, page[1] - 2 * margin
    canvas.drawImage(_upright(content), margin, margin, width, height, mask="auto", preserveAspectRatio=True)


def merge(report: bytes, enclosures: Sequence[Enclosure], embedded: dict[str, bytes]) -> bytes:
    """Lay each attached page under the footer of the page kept for it, and embed files."""
    with open_pdf(report) as merged:
        for number, (attachment, content, first_page) in enumerate(enclosures, 1):
            if attachment.kind == "pdf" and _underlay(merged, content, first_page):
                embedded = embedded | {f"Attachment {number} as received.pdf": content}
        for name, content in embedded.items():
            merged.new_attachment(name).set_data(content)
        merged.save(output := BytesIO())
    return output.getvalue()


def _underlay(merged: Any, content: bytes, first_page: int) -> bool:
    """Whether the file had stamps, comments or form values. They are painted in, but only the original verifies."""
    flattened = False
    with open_pdf(content) as source:
        for index in range(len(source)):
            page = source[index]
            flattened |= raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS
            page.close()
            target = merged[first_page + index]
            form = source.page_as_xobject(index, merged)
            raw.FPDFPage_InsertObjectAtIndex(target, raw.FPDF_NewFormObjectFromXObject(form), 0)
            target.gen_content()
            form.close()
            target.close()
    return flattened
