"""A letter that is no filing, such as a reviewer's, as a PDF. It embeds no data and has no signature fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from reportlab.platypus import SimpleDocTemplate

from core.files.attachments import FileReader
from core.files.irreplaceable import PDF_CREATOR
from reports.documents.parts import Letter, Part
from reports.documents.wording import Wording
from reports.pdf import style
from reports.pdf.story import Story

_FRAME_PADDING = 6


@dataclass
class _LetterAlone:
    parts: Sequence[Part]
    wording: Wording
    edition: str = ""
    is_draft: bool = False


def render_letter(letter: Letter, wording: Wording, read_file: FileReader) -> bytes:
    sides = ("leftMargin", "rightMargin", "topMargin", "bottomMargin")
    margins: dict[str, Any] = dict.fromkeys(sides, style.MARGIN - _FRAME_PADDING)
    template = SimpleDocTemplate(
        output := BytesIO(),
        pagesize=style.PAGE,
        title=letter.subject,
        creator=PDF_CREATOR,
        initialFontName=style.REGULAR,
        lang="en-US",
        **margins,
    )
    template.build(Story(_LetterAlone([letter], wording), read_file, ()).flowables())
    return output.getvalue()
