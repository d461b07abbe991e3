"""Formatted prose, as it is stored: a small, closed format that names no address and holds no code.

An entry with no formatting is stored as plain text, exactly as it was typed. `as_passage` reads either kind.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal, Self, TypeAlias

import pydantic

from core import limits
from core.files.attachments import Attachment
from core.values.texts import SYMBOL_BULLETS

DEEPEST_LIST_LEVEL = 2
_LONGEST_KEY = 200
ParagraphStyle: TypeAlias = Literal["body", "subheading", "bullet", "numbered"]
_TYPED_BULLET = re.compile(rf"\s*[•{SYMBOL_BULLETS}]\s*")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")


class _Part(pydantic.BaseModel, frozen=True, extra="forbid", defer_build=True):
    pass


class Span(_Part, frozen=True):
    """A run of words in one style. A line break within a paragraph is a newline in the text."""

    text: str
    bold: bool = pydantic.Field(default=False, exclude_if=lambda on: not on)
    italic: bool = pydantic.Field(default=False, exclude_if=lambda on: not on)
    gap: bool = pydantic.Field(default=False, exclude_if=lambda on: not on)
    """The text says what the writer has yet to put here."""
    live: str = pydantic.Field(
        default="", max_length=_LONGEST_KEY, pattern=r"^[^\x00-\x1f]*$", exclude_if=lambda key: not key
    )
    """The key of a value that is printed here as it stands on the day. The text is then that value's label."""

    @property
    def words(self) -> str:
        """The text, in brackets where it only holds a place."""
        return f"[{self.text}]" if self.gap or self.live else self.text


Spans: TypeAlias = tuple[Span, ...]


class Paragraph(_Part, frozen=True):
    kind: Literal["paragraph"] = "paragraph"
    style: ParagraphStyle = "body"
    level: int = pydantic.Field(default=0, ge=0, le=DEEPEST_LIST_LEVEL, exclude_if=lambda level: not level)
    """How deep a list item is nested."""
    spans: Spans = ()


class Grid(_Part, frozen=True):
    """A table, whose first row holds the headings."""

    kind: Literal["table"] = "table"
    rows: tuple[tuple[Spans, ...], ...] = pydantic.Field(min_length=1, max_length=limits.PASSAGE_ROWS)

    @pydantic.model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        if len({len(row) for row in self.rows}) > 1 or not 0 < len(self.rows[0]) <= limits.PASSAGE_COLUMNS:
            raise ValueError(f"a table's rows must all have the same 1 to {limits.PASSAGE_COLUMNS} columns")
        return self


class Picture(_Part, frozen=True):
    kind: Literal["picture"] = "picture"
    file: Attachment
    caption: str = ""

    @pydantic.model_validator(mode="after")
    def _is_an_image(self) -> Self:
        if self.file.kind != "image" or self.file.enclose_original:
            raise ValueError("a picture must be an image, of which only the pixels are printed")
        return self

    def unnamed(self) -> Self:
        return self.model_copy(update={"file": self.file.model_copy(update={"name": "unnamed"})})


PassageBlock: TypeAlias = Paragraph | Grid | Picture


class Passage(_Part, frozen=True):
    blocks: tuple[Annotated[PassageBlock, pydantic.Field(discriminator="kind")], ...] = pydantic.Field(
        max_length=limits.PASSAGE_BLOCKS
    )
    starter: bool = pydantic.Field(default=False, exclude_if=lambda on: not on)
    """Headland offered this text, and the writer has not yet accepted it as their own."""

    @pydantic.model_validator(mode="after")
    def _is_text_within_the_limits(self) -> Self:
        if sum(1 for _ in self.spans()) > limits.PASSAGE_SPANS:
            raise ValueError(f"it changes style more than the limit of {limits.PASSAGE_SPANS:,} times")
        if len(text := self.plain()) > limits.TEXT_CHARACTERS:
            raise ValueError(f"it is longer than the limit of {limits.TEXT_CHARACTERS:,} characters")
        if control := _CONTROL_CHARACTER.search(text):
            raise ValueError(f"it holds the control character U+{ord(control[0]):04X}")
        return self

    def spans(self) -> Iterator[Span]:
        for block in self.blocks:
            if isinstance(block, Paragraph):
                yield from block.spans
            elif isinstance(block, Grid):
                yield from (span for row in block.rows for cell in row for span in cell)

    def pictures(self) -> list[Picture]:
        return [block for block in self.blocks if isinstance(block, Picture)]

    def with_pictures(self, instead: Callable[[Picture], PassageBlock]) -> Self:
        """The passage with another block in the place of each picture."""
        blocks = (instead(each) if isinstance(each, Picture) else each for each in self.blocks)
        return self.model_copy(update={"blocks": tuple(blocks)})

    def plain(self, words: Callable[[Span], str] = lambda span: span.words) -> str:
        """The text alone, with a line for each paragraph, table row and picture."""
        return "\n".join(line for block in self.blocks for line in _lines(block, words))


def _lines(block: PassageBlock, words: Callable[[Span], str]) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield "• " * (block.style in ("bullet", "numbered")) + "".join(map(words, block.spans))
    elif isinstance(block, Grid):
        yield from (" | ".join("".join(map(words, cell)) for cell in row) for row in block.rows)
    else:
        yield f"(Picture: {block.caption or block.file.name})"


def as_passage(stored: str | Passage | None) -> Passage:
    """An entry as a passage. Each line of plain text is a paragraph, or a list item if it begins with a bullet."""
    if isinstance(stored, Passage):
        return stored
    return Passage.model_construct(blocks=tuple(map(_typed_line, stored.split("\n") if stored else ())))


def _typed_line(line: str) -> Paragraph:
    bullet = _TYPED_BULLET.match(line)
    text = line[bullet.end() :] if bullet else line
    return Paragraph(style="bullet" if bullet else "body", spans=(Span(text=text),) if text else ())


def as_stored(passage: Passage) -> str | Passage | None:
    """What an entry holds for this passage: nothing if it is empty, and plain text if that loses nothing."""
    text = passage.plain()
    if not text.strip("• |\t\n\N{NO-BREAK SPACE}"):
        return None
    is_plain = all(isinstance(block, Paragraph) and block.style == "body" for block in passage.blocks) and all(
        span == Span(text=span.text) and "\n" not in span.text for span in passage.spans()
    )
    return text.strip() if is_plain and not passage.starter else passage


def joined(spans: Iterable[Span]) -> Spans:
    """The spans without empty ones, and with neighbors of one style as one, so that equal prose compares equal."""
    merged: list[Span] = []
    for span in (each for each in spans if each.text):
        last = merged[-1] if merged else None
        if last and not (span.live or span.gap) and last.model_copy(update={"text": span.text}) == span:
            merged[-1] = last.model_copy(update={"text": last.text + span.text})
        else:
            merged.append(span)
    return tuple(merged)
