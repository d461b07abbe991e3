"""The blocks of a page that a spreadsheet shows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from core.layout.blocks import Action, Block, Cell, Column, Command, Daily, Hint, Outline, Section, Table
from core.values.traced import Traced


def for_export(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Section):
            if block.printed:
                yield replace(block, blocks=list(for_export(block.blocks)))
        elif isinstance(block, Outline):
            yield from for_export(topic.section for topic in block.topics)
        elif isinstance(block, Table):
            columns = [column for column in block.columns if column.printed]
            if block.wide:
                columns[block.lead :] = [each for each in columns[block.lead :] if _is_used(each, block.rows)]
            rows = [row for row in block.rows if not block.sparse or any(_is_entered(c.cell(row)) for c in columns)]
            yield replace(block, columns=columns, rows=rows)
        elif not isinstance(block, Hint | Action | Command | Daily):
            yield block


def _is_used(column: Column[Any], rows: Sequence[Any]) -> bool:
    cells = (column.cell(row) for row in rows)
    return column.field is None or any(isinstance(cell, str) or cell.value is not None for cell in cells)


def _is_entered(cell: Cell) -> bool:
    return isinstance(cell, Traced) and cell.place is not None and cell.value is not None
