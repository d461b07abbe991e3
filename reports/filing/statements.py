"""What a filing's embedded data says that its pages should show, and the words that may be printed beside each value.

This is the only part of the comparison with the pages that knows about worksheets. A filing that records what it
prints can supply its own statements in place of these.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import Enum, auto
from typing import Any, NamedTuple

from core.layout.blocks import Block, Boxes, Cell, Section, Table
from core.model.book import Book
from core.model.fields import ChoiceField, DateField, Field, LinkField, NumberField, TextField, YearField, YesNoField
from core.model.records import Form, Record
from core.values.quantities import Quantity
from core.values.traced import Place, Traced
from reports.documents.printout import Printout
from reports.spreadsheet.blocks import for_export

_COMPARED = (NumberField, DateField, YearField, YesNoField, ChoiceField, LinkField)
_MEASURED = "(map)"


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


def _text(book: Book, cell: Cell) -> str:
    return cell if isinstance(cell, str) else book.text(cell)


def _alternatives(field: Field[Any, Any]) -> tuple[str, ...]:
    if isinstance(field, ChoiceField):
        return tuple(field.format(option) for option in field.options)
    return (field.format(True), field.format(False)) if isinstance(field, YesNoField) else ()


def _statement(book: Book, cell: Cell, label: str, row_names: Iterable[str]) -> Statement:
    names, text = tuple(filter(None, row_names)), _text(book, cell)
    if isinstance(cell, Traced) and (place := cell.place) and isinstance(place.field, _COMPARED):
        entered = place.field.raw(place.record) is not None or _MEASURED in cell.remark
        binding = entered and cell.value is not None
        return Statement(book.describe(place), label, names, cell.value, text, _alternatives(place.field), binding)
    return Statement(label, label, names, None if isinstance(cell, str) else cell.value, text, binding=False)


def _name(label: str, text: str, row_names: Iterable[str]) -> Statement:
    return Statement(label, label, tuple(filter(None, row_names)), text, text, binding=False, part=Part.NAME)


def _row_names(book: Book, record: Record, field: Field[Any, Any] | None) -> list[str]:
    """The words that name a value's record. A form has none, and nor has a value that is itself one of them."""
    naming = () if isinstance(record, Form) or field in record.naming() else record.naming()
    return [book.text(each.typed(record)) for each in naming]


def _entries(book: Book) -> Iterator[Statement]:
    """Each entry under its own label, wherever it may be printed."""
    for record in book:
        if record.table in book.catalog.own_tables:
            continue
        own = {field: book.text(field.typed(record)) for field in record.naming()}
        yield from (_name(field.heading, text, own.values()) for field, text in own.items())
        for field in (each for each in record.fields.values() if each.raw(record) is not None):
            names = _row_names(book, record, field)
            if isinstance(field, _COMPARED) and (any(names) or isinstance(record, Form)):
                stated = _statement(book, field.typed(record), field.label, names)
                entry = book.describe(Place(record, field))
                yield from (stated._replace(entry=entry, label=label) for label in {field.label, field.heading})
            elif isinstance(field, TextField) and isinstance(record, Form) and not field.passage:
                text = book.text(field.typed(record))
                yield Statement(field.label, field.label, (), text, text, part=Part.WORDS)


def _line(book: Book, value: Traced[Any], heading: str) -> Statement:
    names = _row_names(book, value.place.record, value.place.field) if value.place else []
    return _statement(book, value, value.label, [name for name in names if name in heading])


def _in_row(book: Book, table: Table[Any], cells: Sequence[Cell]) -> Iterator[Statement]:
    """A cell is known by those that name its row, and one of those by all the others."""
    texts = [_text(book, cell) for cell in cells]
    for index, (column, cell) in enumerate(zip(table.columns, cells, strict=True)):
        others = [text for text in (*texts[:index], *texts[index + 1 :]) if text]
        if index >= table.lead and any(texts[: table.lead]):
            yield _statement(book, cell, column.heading, texts[: table.lead])
        elif index < table.lead:
            name = _name(column.heading, texts[index], texts[: table.lead])
            yield name if column.field else name._replace(label="")
            if len(others) > 2:
                yield _statement(book, cell, column.heading, others)._replace(part=Part.NAME_BY_VALUES)


def _on_sheets(book: Book, blocks: Iterable[Block], heading: str = "") -> Iterator[Statement]:
    """Each value under the label that today's worksheets give it."""
    for block in blocks:
        match block:
            case Section() if not block.folded:
                yield from _on_sheets(book, block.blocks, f"{heading} {block.title}")
            case Traced():
                yield _line(book, block, heading)
            case Boxes():
                yield from (_line(book, each, heading) for each in block.items if isinstance(each, Traced))
            case Table():
                for column in block.columns[: block.lead]:
                    footer = Statement("", column.heading, (), None, _text(book, column.footer), binding=False)
                    yield from (footer, _name(column.heading, "", [])) if column.field else (footer,)
                for row in block.rows:
                    cells = [column.cell(row) for column in block.columns]
                    yield from _in_row(book, block, cells)


def statements_of(printout: Printout) -> list[Statement]:
    """The entries, the distances measured on the map, and the headline figures of a filing."""
    book = printout.book
    figures: Iterable[Quantity] = printout.report.figures_of(book).values()
    on_sheets = [each for sheet in printout.report.sheets for each in _on_sheets(book, for_export(sheet.blocks(book)))]
    if (subjects := printout.report.subjects) and any(map(subjects.is_total, book)):
        # An annual report embeds its logs as totals, which its pages show only through the figures made from them.
        on_sheets = [each._replace(binding=each.binding or isinstance(each.value, Decimal)) for each in on_sheets]
    return [
        *_entries(book),
        *on_sheets,
        *(Statement(each.label, each.label, (), each.value, each.text) for each in figures if each.value is not None),
    ]
