"""A passage on its way from one entry to another, which may be in another workbook."""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from typing import Annotated, Self

import pydantic

from core import limits
from core.errors import InputError
from core.files.attachments import FileReader, digest
from core.model.passages import Grid, Paragraph, Passage, PassageBlock, Picture, Span, as_stored
from core.model.writing import LiveValue, Prose, unnamed_label
from core.values.texts import without_controls

_Content = Annotated[
    bytes,
    pydantic.BeforeValidator(lambda value: base64.b64decode(value) if isinstance(value, str) else value),
    pydantic.PlainSerializer(lambda content: base64.b64encode(content).decode()),
]


class Excerpt(pydantic.BaseModel, frozen=True, extra="forbid", defer_build=True):
    """It holds the keys of its live figures, and never their values."""

    passage: Passage
    files: dict[str, _Content] = {}
    """Its pictures, by digest."""

    @pydantic.model_validator(mode="after")
    def _has_its_pictures(self) -> Self:
        named = {picture.file.sha256 for picture in self.passage.pictures()}
        if named != set(self.files) or any(digest(content) != key for key, content in self.files.items()):
            raise ValueError("a picture is missing or damaged")
        return self

    @classmethod
    def of(cls, passage: Passage, read: FileReader) -> Self:
        passage = _storable(passage)
        return cls(passage=passage, files={each.file.sha256: read(each.file.sha256) for each in passage.pictures()})

    def for_another_client(self) -> Self:
        """It must be accepted anew, and does not say what its pictures' files were called."""
        passage = self.passage.with_pictures(Picture.unnamed).model_copy(update={"starter": True})
        return self.model_copy(update={"passage": passage})

    def fitted_to(self, offered: Mapping[str, LiveValue]) -> Self:
        """The excerpt for a workbook that has these live values. A figure that it lacks is a gap that names no row."""

        def fit(span: Span) -> Span:
            if not span.live:
                return span
            if known := offered.get(span.live):
                return span.model_copy(update={"text": known.label})
            return span.model_copy(update={"text": unnamed_label(span), "live": "", "gap": True})

        blocks = tuple(_with_spans(block, fit) for block in self.passage.blocks)
        return self.model_copy(update={"passage": self.passage.model_copy(update={"blocks": blocks})})


def _with_spans(block: PassageBlock, change: Callable[[Span], Span]) -> PassageBlock:
    if isinstance(block, Paragraph):
        return block.model_copy(update={"spans": tuple(map(change, block.spans))})
    if isinstance(block, Grid):
        return Grid(rows=tuple(tuple(tuple(map(change, cell)) for cell in row) for row in block.rows))
    return block


def _legible(block: PassageBlock) -> PassageBlock:
    if isinstance(block, Picture):
        return block.model_copy(update={"caption": without_controls(block.caption)})
    return _with_spans(block, lambda span: span.model_copy(update={"text": without_controls(span.text)}))


def _storable(passage: Passage) -> Passage:
    """A passage that was put together unvalidated, without control characters. It is refused in a writer's words."""
    for grid in (each for each in passage.blocks if isinstance(each, Grid)):
        require_few_columns(len(grid.rows[0]))
        if len(grid.rows) > limits.PASSAGE_ROWS:
            raise InputError(f"A table would have more than the limit of {limits.PASSAGE_ROWS:,} rows.")
    if len(text := passage.plain()) > limits.TEXT_CHARACTERS:
        raise InputError(f"The text would be longer than the limit of {limits.TEXT_CHARACTERS:,} characters.")
    if len(passage.blocks) > limits.PASSAGE_BLOCKS:
        raise InputError(f"The text would have more than the limit of {limits.PASSAGE_BLOCKS:,} paragraphs.")
    if sum(1 for _ in passage.spans()) > limits.PASSAGE_SPANS:
        raise InputError(f"The text would change style more than the limit of {limits.PASSAGE_SPANS:,} times.")
    if without_controls(text) == text:
        return passage
    return passage.model_copy(update={"blocks": tuple(map(_legible, passage.blocks))})


def require_few_columns(count: int) -> None:
    if count > limits.PASSAGE_COLUMNS:
        raise InputError(f"A table would have more than the limit of {limits.PASSAGE_COLUMNS} columns.")


def checked_entry(passage: Passage) -> Prose | None:
    """What an entry holds for this passage, if it is within the limits."""
    return as_stored(_storable(passage))
