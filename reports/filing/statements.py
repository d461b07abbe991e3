"""What a filing's embedded data says that its pages should show, and the words printed beside each value."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from core.model.book import Book
from core.model.fields import ChoiceField, DateField, Field, LinkField, NumberField, TextField, YearField, YesNoField
from core.model.records import Form
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents import parts
from reports.documents.parts import Box, Cell, Ticks
from reports.documents.printout import Printout
from reports.documents.wording import KEPT, Wording

COMPARED = (NumberField, DateField, YearField, YesNoField, ChoiceField, LinkField)


class Part(Enum):
    """What a printed value does in its row, and so how it is recognized."""

    VALUE = auto()
    """It is known by the names of its row."""
    NAME = auto()
    """It is one of those names. A printed name that no such statement accounts for is a row that the data lacks."""
    NAME_BY_VALUES = auto()
    """It is one of those names, known by the row's other cells."""
    WORDS = auto()
    """It is typed text on a line of its own, such as the applicant's name."""


class Statement(NamedTuple):
    entry: str
    """What the value is called in a message."""
    label: str
    row_names: tuple[str, ...]
    """The words that tell this value from others with the same label, in its row or in a heading above it."""
    value: object
    text: str
    alternatives: tuple[str, ...] = ()
    """Everything that could be printed in this place, for an answer that is chosen from a list."""
    binding: bool = True
    """False for a value that another version of Headland may work out differently. It only accounts for a label."""
    part: Part = Part.VALUE


@cache
def _alternatives(field: Field[Any, Any]) -> tuple[str, ...]:
    if isinstance(field, ChoiceField):
        return tuple(field.format(option) for option in field.options)
    return (field.format(True), field.format(False)) if isinstance(field, YesNoField) else ()


def statement_of(book: Book, cell: Cell, text: str, label: str, row_names: Iterable[str] = ()) -> Statement:
    """It binds only if the cell prints an entry that the data holds, or a distance that the map gives."""
    names = tuple(filter(None, row_names))
    value = cell.values[0] if isinstance(cell, Ticks) and len(cell.values) == 1 else cell
    if not isinstance(value, Traced):
        return Statement(label, label, names, None, text, binding=False)
    if (place := value.place) and isinstance(place.field, COMPARED):
        binding = value.value is not None and (place.field.raw(place.record) is not None or bool(value.remark))
        return Statement(book.describe(place), label, names, value.value, text, _alternatives(place.field), binding)
    return Statement(label, label, names, value.value, text, binding=False)


def _name(label: str, text: str, row_names: Iterable[str]) -> Statement:
    return Statement(label, label, tuple(filter(None, row_names)), text, text, binding=False, part=Part.NAME)


def _entries(book: Book) -> Iterator[Statement]:
    """Each entry under its own label, wherever it may be printed, and under any that an earlier version printed."""
    for record in book:
        if record.table in book.catalog.own_tables:
            continue
        own = {field: book.text(field.typed(record)) for field in record.naming()}
        yield from (_name(field.heading, text, own.values()) for field, text in own.items())
        for field in (each for each in record.fields.values() if each.name in record.values):
            # A form has no name, and a value that is itself one of a row's names is not known by them.
            names = () if isinstance(record, Form) or field in own else own.values()
            if isinstance(field, COMPARED) and (any(names) or isinstance(record, Form)):
                stated = statement_of(book, typed := field.typed(record), book.text(typed), field.label, names)
                yield from (stated._replace(label=label) for label in {field.label, field.heading, *field.also})
            elif isinstance(field, TextField) and isinstance(record, Form) and not field.long:
                text = book.text(field.typed(record))
                yield Statement(field.label, field.label, (), text, text, part=Part.WORDS)


class _Printed:
    """Each value under the label that a document gives it."""

    def __init__(self, printout: Printout) -> None:
        self._book, self._wording = printout.book, Wording(printout)

    def statements(self, part: parts.Part) -> Iterator[Statement]:
        match part:
            case parts.Cover():
                yield from self._boxes([*part.facts, *part.figures])
            case parts.Facts():
                yield from self._boxes(part.boxes)
            case parts.KeyFigures():
                yield from self._boxes([each for each in part.items if isinstance(each, Box)])
            case parts.Form():
                yield from (each for row in part.rows for each in self._boxes(row.boxes))
            case parts.Table():
                labels = [f"{each.letter} {each.heading}" for each in part.columns]
                for label, column in zip(labels[: part.lead], part.columns, strict=False):
                    yield Statement("", label, (), None, self._text(column.footer), binding=False)
                for row in part.cells:
                    yield from self._row(labels, row, part.lead)

    def _text(self, cell: Cell) -> str:
        return self._wording.text(cell, unit=False).removesuffix(KEPT)

    def _boxes(self, boxes: Sequence[Box]) -> Iterator[Statement]:
        """A box with no label of its own answers the words in the box before it."""
        for before, box in zip([Box(), *boxes], boxes, strict=False):
            label, text = box.caption or self._text(before.value), self._text(box.value)
            stated = statement_of(self._book, box.value, text, label)
            place = box.value.place if isinstance(box.value, Traced) else None
            if place and isinstance(place.field, TextField) and not place.field.long and text:
                stated = stated._replace(binding=True, part=Part.WORDS)
            yield stated

    def _row(self, labels: Sequence[str], cells: Sequence[Cell], lead: int) -> Iterator[Statement]:
        """A cell is known by those that name its row, and one of those by all the others."""
        texts = list(map(self._text, cells))
        for index, (label, cell, text) in enumerate(zip(labels, cells, texts, strict=True)):
            others = [each for each in (*texts[:index], *texts[index + 1 :]) if each]
            if index >= lead and any(texts[:lead]):
                yield statement_of(self._book, cell, text, label, texts[:lead])
            elif index < lead:
                is_entry = isinstance(cell, Traced) and cell.place is not None
                yield _name(label if is_entry else "", text, texts[:lead])
                if len(others) > 2:
                    yield statement_of(self._book, cell, text, label, others)._replace(part=Part.NAME_BY_VALUES)


def statements_of(printout: Printout) -> list[Statement]:
    """The entries, the distances measured on the map, and the headline figures of a filing."""
    book, printed = printout.book, _Printed(printout)
    figures: Iterable[Quantity] = printout.report.figures_of(book).values()
    in_parts = [each for part in parts.flattened(printout.parts) for each in printed.statements(part)]
    if (subjects := printout.report.subjects) and any(map(subjects.is_total, book)):
        # An annual report embeds its logs as totals, which its pages show only through the figures made from them.
        in_parts = [each._replace(binding=each.binding or isinstance(each.value, Decimal)) for each in in_parts]
    return [
        *_entries(book),
        *in_parts,
        *(Statement(each.label, each.label, (), each.value, each.text) for each in figures if each.value is not None),
    ]
