"""Drawing a sheet's blocks on paper."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import CondPageBreak, Flowable, PageBreak, Spacer

from core.files.attachments import FileReader
from core.layout.blocks import Block, Boxes, Cell, Column, Note, PageOf, Prose, Rated, Section, Signature, Table
from core.layout.charts import Chart
from core.layout.columns import shared_widths
from core.model.fields import ChoicesField, FilesField, TextField
from core.values.numbers import with_unit
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.printout import Printout
from reports.pdf import style
from reports.pdf.flowables import (
    RULED,
    SEAL,
    TO_WRITE_IN,
    Bookmark,
    Drawn,
    PageNumber,
    SealSpace,
    SignatureLines,
    grid,
    listing,
    section_heading,
)
from reports.pdf.style import paragraph

BLANK = "—"
_MOST_COLUMNS = 9
_LONG_ANSWER = 70
_SHORT, _WHOLE_PAGE = 400, 670


class SheetPrinter:
    def __init__(self, printout: Printout, revision: int, read_file: FileReader) -> None:
        self.book, self.revision, self.read_file = printout.book, revision, read_file
        self._is_draft = bool(printout.lacking)
        self._numbers = {each.sha256: number for number, (_, each) in enumerate(printout.attachments, 1)}
        self._kept_entries = {each.conflict.place.key for each in printout.settled}

    def text(self, cell: Cell) -> str:
        if isinstance(cell, str):
            return cell
        if (place := cell.place) and place.field:
            if typed := place.record.unreadable.get(place.field.name):
                return f"“{typed}” (cannot be read)"
            if isinstance(place.field, FilesField):
                return "\n".join(self._attached(each.label, each.sha256) for each in cell.value or ())
        return self.book.text(cell) + self._remark(cell)

    def _remark(self, value: Traced[Any]) -> str:
        return " (kept)" if value.place and value.place.key in self._kept_entries else value.remark

    def with_unit(self, value: Traced[Any]) -> str:
        unit = value.unit if isinstance(value, Quantity) and value.value is not None else ""
        remark = self._remark(value)
        return with_unit(self.text(value).removesuffix(remark), unit) + remark

    def sheet(self, heading: Sequence[Flowable], blocks: Sequence[Block]) -> list[Flowable]:
        """A section stays on one page if it is short or has a chart. A signature stays with what it signs."""
        story: list[Flowable] = []
        group, signed, most = list(heading), False, _SHORT
        for index, block in enumerate(blocks):
            drawn, is_signature = list(self._flowables([block])), isinstance(block, Signature)
            if index and not is_signature:
                story += [*_kept(group, most), *([PageBreak()] if signed else [])]
                group = []
            elif is_signature and not signed and _height(group + drawn) > _WHOLE_PAGE:
                story += _kept(group[:-1], _SHORT)
                group = group[-1:]
            group, signed = group + drawn, is_signature
            most = _WHOLE_PAGE if signed or any(isinstance(each, Drawn) for each in drawn) else _SHORT
        return [*story, *_kept(group, most)]

    def _flowables(self, blocks: Iterable[Block]) -> Iterator[Flowable]:
        for are_values, run in groupby(blocks, lambda block: isinstance(block, Traced) and not _is_passage(block)):
            if are_values:
                yield self._lines([block for block in run if isinstance(block, Traced)])
            else:
                yield from (flowable for block in run for flowable in self._block(block))

    def _attached(self, name: str, sha256: str) -> str:
        return f"Attachment {self._numbers[sha256]}: {name}" if sha256 in self._numbers else name

    def _block(self, block: Block) -> Iterable[Flowable]:
        match block:
            case Section():
                body = [paragraph(block.folded, style.NOTE)] if block.folded else self._flowables(block.blocks)
                return [*section_heading(block.title, block.citation), *anchors([block]), *body]
            case Note():
                return [paragraph(block.text, style.NOTE)]
            case Table():
                return self.table(block)
            case Boxes():
                return boxes(
                    [item if isinstance(item, str) else (item.label, self.with_unit(item)) for item in block.items]
                )
            case Traced():
                return [paragraph(self.text(block) or f"{block.label}: {BLANK}", style.PROSE)]
            case Prose():
                return [paragraph(block.text, style.PROSE)]
            case Chart():
                return [Spacer(0, 4), Drawn(block, self.read_file)]
            case Signature():
                return [Spacer(0, 12), self._signature(block)]
        raise TypeError(block)

    def _lines(self, values: Sequence[Traced[Any]]) -> Flowable:
        rows = []
        for value in values:
            field = value.place.field if value.place else None
            text = self.with_unit(value) or BLANK
            if isinstance(field, ChoicesField):
                ticked = value.value or ()
                text = "\n".join(f"{'☑' if option in ticked else '☐'} {option.label}" for option in field.options)
            rows.append([paragraph(value.label, style.LABEL), paragraph(text, style.BODY if field else style.STRONG)])
        narrative = any(
            isinstance(value.value, str | tuple) and len(self.text(value)) > _LONG_ANSWER for value in values
        )
        return grid(rows, [1, 1.7] if narrative else [1.35, 1], RULED)

    def table(self, table: Table[Any]) -> Iterator[Flowable]:
        if not table.rows:
            yield paragraph(table.empty, style.NOTE)
            return
        for columns in table.parts(_MOST_COLUMNS):
            rows = [[self._cell(column, column.cell(row), style.CELL) for column in columns] for row in table.rows]
            if any(isinstance(column.footer, Traced) for column in columns):
                rows.append([self._cell(column, column.footer, style.CELL_STRONG) for column in columns])
            headings = [self._cell(column, column.heading, style.HEADING_CELL) for column in columns]
            least = [self._least_width(column, table.rows) for column in columns]
            widths = shared_widths(int(style.WIDTH), [column.width for column in columns], least)
            yield from listing(headings, rows, widths, *(TO_WRITE_IN if table.ruled else ()))

    def _least_width(self, column: Column[Any], rows: Sequence[Any]) -> int:
        """Enough that no number, and no ordinary word, is broken across lines."""
        cells = (column.heading, column.footer, *map(column.cell, rows))
        words = {word for cell in cells if not isinstance(cell, PageOf) for word in self.text(cell).split()}
        longest = sorted(words, key=len)[-3:]
        return (
            math.ceil(max((stringWidth(each[:14], style.BOLD, style.CELL.fontSize) for each in longest), default=0)) + 9
        )

    def _cell(self, column: Column[Any], cell: Cell, look: Any) -> Any:
        if isinstance(cell, PageOf):
            return PageNumber(cell)
        if isinstance(cell, Rated):
            return paragraph(cell, style.variant(style.CELL_STRONG, status=cell.status))
        text = self.text(cell)
        return text and paragraph(text, style.variant(look, right=column.numeric))

    def _signature(self, signature: Signature) -> Flowable:
        sealed = signature.checked_by is not None
        name, *details = (self.text(value) or f"{value.label}: {BLANK}" for value in signature.signer)
        if signature.checked_by is not None:
            details = [f"{value.label}: {self.text(value) or BLANK}" for value in signature.signer[1:]]
            details.append(f"{signature.checked_by.label}: {self.text(signature.checked_by) or '_' * 24}")
        words = [
            paragraph(f"{signature.signed_as}'s signature · Revision {self.revision}", style.STRONG),
            paragraph(f"Covers: {signature.covers}", style.NOTE),
            SignatureLines(None if self._is_draft else signature.line),
            paragraph(name, style.STRONG),
            paragraph(("\n" if sealed else " · ").join(details), style.CELL),
        ]
        padding = [(f"{side}PADDING", (0, 0), (-1, -1), 8) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
        frame = ("BOX", (0, 0), (-1, -1), 0.6, style.RULE)
        block = grid([[words, SealSpace() if sealed else ""]], [style.WIDTH - SEAL - 20, SEAL + 20], frame, *padding)
        block.splitInRow = 0
        return block


def _is_passage(value: Traced[Any]) -> bool:
    return value.place is not None and isinstance(value.place.field, TextField) and value.place.field.passage


def _height(flowables: Sequence[Flowable]) -> float:
    """Measuring stops once it is past a page, since a long log would be laid out twice."""
    height = 0.0
    for each in flowables:
        if height <= _WHOLE_PAGE and not isinstance(each, CondPageBreak):
            height += each.wrap(style.WIDTH, _WHOLE_PAGE)[1] + each.getSpaceBefore() + each.getSpaceAfter()
    return height


def _kept(group: Sequence[Flowable], most: float) -> Sequence[Flowable]:
    if (height := _height(group)) > most:
        return [CondPageBreak(_SHORT / 2), *group]
    return [CondPageBreak(height + 1), *(each for each in group if not isinstance(each, CondPageBreak))]


def boxes(items: Sequence[str | tuple[str, str]]) -> list[Flowable]:
    """Labelled figures side by side, with signs between."""
    row: list[Any] = []
    commands: list[Any] = [
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("TOPPADDING", (0, 0), (-1, -1), 6),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 8),
    ]
    widths: list[float] = []
    for item in items:
        if isinstance(item, str) or (widths and widths[-1] == 1):
            row.append(paragraph(item, style.BOX_VALUE) if isinstance(item, str) else "")
            widths.append(0.2 if isinstance(item, str) else 0.08)
        if not isinstance(item, str):
            commands.append(("BACKGROUND", (len(row), 0), (len(row), 0), style.TINT))
            row.append([paragraph(item[0], style.BOX_LABEL), paragraph(item[1] or BLANK, style.BOX_VALUE)])
            widths.append(1)
    return [Spacer(0, 8), grid([row], widths, *commands), Spacer(0, 4)] if row else []


def anchors(blocks: Iterable[Block]) -> list[Bookmark]:
    return [Bookmark(each.anchor, each.title, level=1) for each in blocks if isinstance(each, Section) and each.anchor]
