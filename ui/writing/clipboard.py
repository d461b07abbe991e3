"""What a passage puts on the clipboard, and what it takes from there."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pydantic
from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QWidget

from core import limits
from core.errors import InputError
from core.model.excerpts import Excerpt
from core.model.passages import Paragraph, Passage, Span, as_passage
from core.values.texts import without_controls
from ui.background import in_background
from ui.writing.pictures import checked_picture, picture_excerpt

_OWN_FORMAT = "application/x-headland-passage"
_WORD_BULLET = re.compile(r"\s*([·o§])(?:\t|[ \xa0]{3})\s*")
"""The bullets of Word's three levels, as they read without their symbol fonts."""


class Pasted(NamedTuple):
    excerpt: Excerpt
    not_kept: Sequence[str] = ()


def add_excerpt(data: QMimeData, excerpt: Excerpt) -> None:
    data.setData(_OWN_FORMAT, excerpt.model_dump_json().encode())


def can_paste(data: QMimeData) -> bool:
    return data.hasText() or data.hasHtml() or data.hasImage()


def pasted(parent: QWidget, data: QMimeData) -> Pasted:
    """Pictures may take seconds to read, so all but plain text is read behind a progress dialog."""
    patiently = partial(in_background, parent, "Reading what is pasted…")
    # The clipboard may change meanwhile, and take its data away.
    html, text = data.html(), data.text()
    if data.hasFormat(_OWN_FORMAT):
        return Pasted(patiently(partial(_own, bytes(data.data(_OWN_FORMAT).data()))))
    # A spreadsheet offers a picture of its cells too, and a browser the address of its picture.
    image = QImage(data.imageData()) if data.hasImage() and (html or not text.strip()) else None
    not_kept: Sequence[str] = ()
    if html:
        from ui.writing.pasted_html import read_html

        excerpt, not_kept = patiently(partial(read_html, without_controls(html)))
        if excerpt.passage.blocks:
            return Pasted(excerpt, not_kept)
    if image is not None:
        return Pasted(patiently(partial(_picture, image)))
    return Pasted(plain_excerpt(text), not_kept)


def plain_excerpt(text: str) -> Excerpt:
    if len(text) > 2 * limits.TEXT_CHARACTERS:
        raise InputError(f"The text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters.")
    lines = without_controls(text).splitlines()
    return Excerpt.of(Passage.model_construct(blocks=tuple(map(_line, lines))), lambda _: b"")


def _line(line: str) -> Paragraph:
    if bullet := _WORD_BULLET.match(line):
        return Paragraph(style="bullet", level="·o§".index(bullet[1]), spans=(Span(text=line[bullet.end() :]),))
    return next((each for each in as_passage(line).blocks if isinstance(each, Paragraph)), Paragraph())


def _own(content: bytes) -> Excerpt:
    try:
        excerpt = Excerpt.model_validate_json(content)
    except pydantic.ValidationError as error:
        raise InputError("The clipboard holds a passage that this version of Headland cannot read.") from error
    for picture in excerpt.passage.pictures():
        checked_picture(picture.file.name, excerpt.files[picture.file.sha256])
    return excerpt


def _picture(image: QImage) -> Excerpt:
    if image.width() * image.height() > limits.IMAGE_PIXELS:
        raise InputError(f"The picture has more than the limit of {limits.IMAGE_PIXELS:,} pixels.")
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    content = bytes(buffer.data().data())
    return picture_excerpt(checked_picture("Pasted picture.png", content), content)
