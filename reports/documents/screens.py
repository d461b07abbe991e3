"""TRANSITIONAL: a report that has no document of its own yet prints its screens. Delete this with the last of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from core.layout import blocks
from core.layout.charts import Chart
from core.model.book import Book
from core.programs.catalog import catalog_of
from core.programs.sheets import Sheet
from core.rules.findings import Finding
from core.values.traced import Traced
from reports.documents import parts
from reports.documents.common import conclusion


def screens(book: Book, findings: Sequence[Finding], title: str, sheets: Sequence[Sheet]) -> Iterator[parts.Part]:
    yield parts.Cover(title, catalog_of(book).site_name(book), parts=[conclusion(findings, "Nothing is open.")])
    for sheet in sheets:
        if own := list(_parts(sheet.blocks(book))):
            yield parts.Section(sheet.title, own, citation=sheet.citation, anchor=sheet.key)


def _cell_of(column: blocks.Column[Any]) -> Any:
    return lambda row: _cell(column.cell(row))


def _cell(cell: Any) -> parts.Cell:
    return parts.PageOf(str(cell)) if isinstance(cell, blocks.PageOf) else cell


def _parts(shown: Iterable[blocks.Block]) -> Iterator[parts.Part]:
    for are_values, run in groupby(shown, lambda block: isinstance(block, Traced)):
        if are_values:
            yield parts.Facts([parts.Box(each) for each in run if isinstance(each, Traced)])
            continue
        for block in run:
            match block:
                case blocks.Section() if block.printed:
                    own = [parts.Prose(block.folded)] if block.folded else list(_parts(block.blocks))
                    yield parts.Section(block.title, own, citation=block.citation, anchor=block.anchor)
                case blocks.Note() | blocks.Prose():
                    yield parts.Prose(block.text)
                case blocks.Table():
                    columns: list[Any] = [
                        parts.Column(
                            c.heading,
                            _cell_of(c),
                            numeric=c.numeric,
                            width=c.width,
                            footer=c.footer,
                        )
                        for c in block.columns
                        if c.printed
                    ]
                    yield parts.Table(block.rows, columns, lead=block.lead)
                case blocks.Boxes():
                    yield parts.KeyFigures([each if isinstance(each, str) else parts.Box(each) for each in block.items])
                case Chart():
                    yield parts.Figure(block)
                case blocks.Signature():
                    yield parts.Certification(
                        block.line,
                        block.role,
                        block.covers,
                        block.signer,
                        checked_by=block.checked_by,
                        title=block.title,
                    )
