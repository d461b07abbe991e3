"""Empty fields for digital signatures: noted while the pages are drawn, and added by pyHanko afterwards."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

from reportlab.pdfgen.canvas import Canvas

SIGNATURE_BOX = (330, 46)


class SignatureField(NamedTuple):
    line: str
    page: int
    """The first page is 0."""
    box: tuple[int, int, int, int]


class SignableCanvas(Canvas):
    """A canvas that notes where each signature field belongs."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.signature_fields: list[SignatureField] = []

    def place_signature_field(self, line: str, x: float, y: float) -> None:
        (left, bottom), (width, height) = map(round, self.absolutePosition(x, y)), SIGNATURE_BOX
        box = left, bottom, left + width, bottom + height
        self.signature_fields.append(SignatureField(line, self.getPageNumber() - 1, box))


def with_signature_fields(pdf: bytes, placed: Sequence[SignatureField]) -> bytes:
    if not placed:
        return pdf
    from reports.signatures.pades import IncrementalPdfFileWriter, fields

    writer = IncrementalPdfFileWriter(BytesIO(pdf))
    for line, page, box in placed:
        fields.append_signature_field(writer, fields.SigFieldSpec(line, on_page=page, box=box))
    writer.write(output := BytesIO())  # type: ignore[no-untyped-call]
    return output.getvalue()
