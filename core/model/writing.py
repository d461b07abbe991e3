"""Entries that hold formatted prose, with the live values and the starter text that a program offers for them."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeAlias

import pydantic

from core.files.attachments import Attachment
from core.model import answers
from core.model.book import Book
from core.model.fields import TEXT, Field, Reading
from core.model.hooks import Hook
from core.model.passages import Paragraph, Passage, PassageBlock, Picture, Span, as_passage
from core.model.records import Record
from core.values.numbers import with_unit
from core.values.quantities import Quantity
from core.values.texts import is_placeholder
from core.values.traced import Place, Traced

Prose: TypeAlias = str | Passage
_PROSE = Annotated[
    Annotated[TEXT, pydantic.Tag("text")] | Annotated[Passage, pydantic.Tag("passage")],
    pydantic.Discriminator(lambda value: "text" if isinstance(value, str) else "passage"),
]


class LiveValue(NamedTuple):
    """A figure that prose can hold in place of a typed number, so that the two cannot drift apart."""

    key: str
    """It is stored in passages, so it is part of the file format. One about a row ends in `:` and the row's id."""
    label: str
    """One about a row is the row's name, a colon and a space, and what the figure is."""
    value: Callable[[], Traced[Any]]

    @property
    def span(self) -> Span:
        return Span(text=self.label, live=self.key)


def _figure_of(label: str) -> str:
    return label.rpartition(": ")[2]


def unnamed_label(span: Span) -> str:
    """A live value's label with the kind of its row, such as “Mix”, in place of the row's name."""
    key, of_a_row, _ = span.live.partition(":")
    return f"{key.partition('.')[0].capitalize()}: {_figure_of(span.text)}" if of_a_row else span.text


class Starter(NamedTuple):
    """Text to begin an entry from. It states only what the workbook holds, and leaves gaps for the rest."""

    field: PassageField
    write: Callable[[Book], Passage]
    repertoire: Callable[[], Passage]
    """All that it may say for any workbook, so that a check can know its words without reading other entries."""


LIVE_VALUES = Hook[Callable[[Book], Iterable[LiveValue]]]()
STARTERS = Hook[Starter]()


def live_values(book: Book) -> dict[str, LiveValue]:
    return {each.key: each for offered in book.contributed(LIVE_VALUES) for each in offered(book)}


def starter_for(book: Book, field: PassageField) -> Passage | None:
    """The starter text for this entry, marked as not yet accepted."""
    written = (each.write(book) for each in book.contributed(STARTERS) if each.field is field)
    return next((each.model_copy(update={"starter": True}) for each in written), None)


@cache
def _offered_sentences(starter: Starter) -> set[str]:
    return answers.sentences(starter.repertoire())


@cache
def _offered_gaps(starter: Starter) -> set[str]:
    return {span.text for span in starter.repertoire().spans() if span.gap}


def live_text(value: Traced[Any]) -> str:
    """A live value as it reads in a sentence; empty while it is blank."""
    return with_unit(value.text, value.unit) if isinstance(value, Quantity) and value.text else value.text


class Written(Traced[Prose], kw_only=True):
    """An entry of prose, with the present value of each live figure in it."""

    live: Mapping[str, Traced[Any]]
    """By key. A figure that the workbook no longer has, such as a deleted mix's, is blank."""

    @property
    def passage(self) -> Passage:
        return as_passage(self.value)

    def words(self, span: Span) -> str:
        """What a span prints today."""
        return (live_text(self.live[span.live]) if span.live in self.live else "") or span.words

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else self.passage.plain(self.words)

    @property
    def statements(self) -> list[str]:
        """Its lines and table cells, without the headings and pictures, which answer nothing by themselves."""
        return answers.statements(self.passage, self.words)

    @property
    def shortfall(self) -> str:
        if self.value is None:
            return ""
        passage, said = self.passage, self.statements
        if gap := answers.gap_in(passage, self._is_offered):
            return f"a gap is left: {gap}"
        if passage.starter:
            return "the starter text is not yet accepted"
        if blank := [each.label for each in self.live.values() if each.is_blank]:
            return f"a figure in it is not known: {blank[0]}"
        if is_placeholder(self.text) or answers.is_put_off(passage) or (said and all(map(is_placeholder, said))):
            return "it is not yet a full answer"
        if not said:
            return "it has only headings or pictures"
        if self._is_only_the_starter:
            return "it adds nothing to the starter text"
        return ""

    def _is_offered(self, words: str) -> bool:
        """Whether Headland itself puts these words in brackets, for a gap or for a live value that is blank."""
        if not self.place or (book := self.place.record.book) is None:
            return False
        is_a_gap = any(words in _offered_gaps(each) for each in book.contributed(STARTERS))
        return is_a_gap or any(_figure_of(words) == _figure_of(each.label) for each in live_values(book).values())

    @property
    def _is_only_the_starter(self) -> bool:
        if not (place := self.place) or (book := place.record.book) is None:
            return False
        own = (each for each in book.contributed(STARTERS) if each.field is place.field)
        return any(answers.sentences(self.passage) <= _offered_sentences(each) for each in own)

    @property
    def is_answer(self) -> bool:
        return self.value is not None and not self.shortfall


class PassageField(Field[Prose, Written]):
    """Prose that may have subheadings, emphasis, lists, tables, pictures and live values."""

    may_hold_files = True
    reads_the_book = True

    def __init__(self, label: str, *, help: str = "") -> None:
        super().__init__(label, _PROSE, help)

    def _parse(self, text: str, reading: Reading) -> str:
        return "\n".join(text.splitlines())

    def format(self, value: Prose) -> str:
        return value if isinstance(value, str) else value.plain()

    def attachments_in(self, value: Prose) -> Iterable[Attachment]:
        return () if isinstance(value, str) else [picture.file for picture in value.pictures()]

    def without_files(self, value: Prose, lost: Container[str]) -> Prose:
        """A lost picture leaves a gap, so that the entry needs input until it is put back."""

        def kept(picture: Picture) -> PassageBlock:
            gap = Span(text=f"Lost: {picture.caption or picture.file.name}", gap=True)
            return Paragraph(spans=(gap,)) if picture.file.sha256 in lost else picture

        return value if isinstance(value, str) else value.with_pictures(kept)

    def trace(self, value: Prose | None, place: Place) -> Written:
        return self._written(value, place, place.record.book)

    def within(self, book: Book | None, record: Record) -> Written:
        """The entry of a record that is in no book, with this book's live values."""
        return self._written(self.raw(record), Place(record, self), book)

    def _written(self, value: Prose | None, place: Place, book: Book | None) -> Written:
        spans = [span for span in value.spans() if span.live] if isinstance(value, Passage) else []
        offered = live_values(book) if spans and book else {}
        live = {
            span.live: offered[span.live].value() if span.live in offered else Traced(None, span.text) for span in spans
        }
        return Written(value, self.label, (), place, live=live)
