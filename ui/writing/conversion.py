"""Putting a passage into a Qt text document, and reading it out again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextList,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from core.layout.columns import shared_widths
from core.model.passages import Grid, Paragraph, Passage, PassageBlock, Picture, Span, Spans, joined
from ui import theme
from ui.writing.formats import LIST_STYLES, Shape, blocks_of, parts_in, runs_of, written

_NEW_LINE = Span(text="\n")
_LETTERS_ACROSS, _EMPTY_SHARE, _WIDEST_SHARE = 84, 14, 60
_BULLETS = (QTextListFormat.Style.ListDisc, QTextListFormat.Style.ListCircle, QTextListFormat.Style.ListSquare)


def fill(document: QTextDocument, passage: Passage) -> None:
    document.clear()
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    cursor.setBlockFormat(Shape().format())
    _write(cursor, passage.blocks, fresh=True)
    number_lists(document)
    cursor.endEditBlock()


def insert(cursor: QTextCursor, blocks: Sequence[PassageBlock]) -> None:
    """Put the blocks at the cursor, which ends after them. A table or a picture goes below a table, never into it."""
    if not blocks:
        return
    if table := cursor.currentTable():
        paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
        if len(paragraphs) == len(blocks):
            _write_parts(cursor, as_cell(paragraphs))
            return
        cursor.setPosition(table.lastPosition() + 1)
    first, rest = blocks[0], blocks[1:]
    cursor.beginEditBlock()
    runs_on = isinstance(first, Paragraph) and first.style == "body"
    if (rest or not runs_on) and not cursor.atBlockEnd():
        cursor.insertBlock()
        cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
    if isinstance(first, Paragraph) and runs_on:
        _write_parts(cursor, first.spans)
        _write(cursor, rest, fresh=False)
    else:
        _write(cursor, blocks, fresh=cursor.atBlockStart())
    cursor.endEditBlock()


def as_cell(paragraphs: Iterable[Paragraph]) -> Spans:
    """Paragraphs as the lines of a table's cell, which has no lists."""
    lines = ((_NEW_LINE, Span(text="• " * (each.style in LIST_STYLES)), *each.spans) for each in paragraphs)
    return joined([span for line in lines for span in line][1:])


def _write(cursor: QTextCursor, blocks: Iterable[PassageBlock], *, fresh: bool) -> None:
    """`fresh` says that the cursor's block is empty, and is there to be used."""
    for block in blocks:
        if isinstance(block, Grid):
            if fresh:
                cursor.setBlockFormat(Shape(filler=True).format())
            _write_table(cursor, block)
        else:
            shape = Shape(block.style, block.level) if isinstance(block, Paragraph) else Shape()
            if not fresh:
                cursor.insertBlock(shape.format(), QTextCharFormat())
            cursor.setBlockFormat(shape.format())
            _write_parts(cursor, block.spans if isinstance(block, Paragraph) else [block])
        fresh = isinstance(block, Grid)


def _write_parts(cursor: QTextCursor, parts: Iterable[Span | Picture]) -> None:
    for part in parts:
        cursor.insertText(*written(part))


def _write_table(cursor: QTextCursor, grid: Grid) -> None:
    looks = QTextTableFormat()
    looks.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    looks.setBorder(1)
    looks.setBorderCollapse(True)
    looks.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    looks.setBorderBrush(theme.qcolor("faint"))
    looks.setCellPadding(4)
    looks.setTopMargin(6)
    looks.setBottomMargin(8)
    table = cursor.insertTable(len(grid.rows), len(grid.rows[0]), looks)
    for down, row in enumerate(grid.rows):
        for across, cell in enumerate(row):
            _write_parts(table.cellAt(down, across).firstCursorPosition(), cell)
    share_width(table)
    cursor.setPosition(table.lastPosition() + 1)
    cursor.setBlockFormat(Shape(filler=True).format())


def share_width(table: QTextTable) -> None:
    """Give each column room for its longest word, and share the rest by how much each has to say."""
    columns = [
        [table.cellAt(down, across).firstCursorPosition().block().text() for down in range(table.rows())]
        for across in range(table.columns())
    ]
    shares = [float(min(max(map(len, column)) or _EMPTY_SHARE, _WIDEST_SHARE)) for column in columns]
    least = [max(map(len, " ".join(column).split()), default=_EMPTY_SHARE // 2) + 1 for column in columns]
    # Where some words must break, even columns break long headings and spare the figures.
    widths = shared_widths(_LETTERS_ACROSS, shares, least) if sum(least) <= _LETTERS_ACROSS else [1] * len(least)
    looks, percent = table.format(), QTextLength.Type.PercentageLength
    looks.setColumnWidthConstraints([QTextLength(percent, 100 * each / sum(widths)) for each in widths])
    table.setFormat(looks)


def list_layout(document: QTextDocument) -> list[tuple[Shape, int]]:
    """Something that differs whenever the lists may need numbering again."""
    return [(Shape.of(block), block.blockFormat().objectIndex()) for block in blocks_of(document)]


def number_lists(document: QTextDocument) -> None:
    """Gather the list items into Qt's lists, which draw the bullets and the numbers."""
    running: dict[int, tuple[str, QTextList]] = {}
    for block in blocks_of(document):
        style, level, _ = Shape.of(block)
        if style not in LIST_STYLES:
            running = {}
            continue
        running = {depth: each for depth, each in running.items() if depth <= level}
        if level in running and running[level][0] == style:
            running[level][1].add(block)
        else:
            looks = QTextListFormat()
            looks.setStyle(_BULLETS[level] if style == "bullet" else QTextListFormat.Style.ListDecimal)
            looks.setIndent(level + 1)
            running[level] = style, QTextCursor(block).createList(looks)


def read(document: QTextDocument, *, starter: bool = False) -> Passage:
    """The whole document. It is not yet held against the limits."""
    blocks = _read(document, 0, document.characterCount())
    return Passage.model_construct(blocks=tuple(blocks), starter=starter)


def read_selection(cursor: QTextCursor, *, starter: bool = False) -> Passage:
    start, end, table = cursor.selectionStart(), cursor.selectionEnd(), cursor.currentTable()
    blocks: list[PassageBlock]
    if table and cursor.hasComplexSelection():
        first, last = table.cellAt(start), table.cellAt(end)
        left, right = sorted((first.column(), last.column()))
        blocks = [Grid(rows=tuple(row[left : right + 1] for row in _grid(table).rows[first.row() : last.row() + 1]))]
    elif table and table.firstPosition() <= start and end <= table.lastPosition():
        blocks = [Paragraph(spans=_lines(cursor.document(), start, end))]
    else:
        blocks = list(_read(cursor.document(), start, end))
    return Passage.model_construct(blocks=tuple(blocks), starter=starter)


def _read(document: QTextDocument, start: int, end: int) -> Iterator[PassageBlock]:
    block = document.findBlock(start)
    while block.isValid() and block.position() <= end:
        if table := QTextCursor(block).currentTable():
            yield _grid(table)
            block = document.findBlock(table.lastPosition())
        else:
            yield from _paragraphs(block, start, end)
        block = block.next()


def _paragraphs(block: QTextBlock, start: int, end: int) -> Iterator[Paragraph | Picture]:
    """Text that is typed beside a picture is a paragraph of its own."""
    is_whole = start <= block.position() and block.position() + block.length() - 1 <= end
    style, level, filler = Shape.of(block) if is_whole else Shape()
    if not (parts := _parts(block, start, end)) and not filler:
        yield Paragraph(style=style, level=level)
    for _, group in groupby(parts, type):
        alike = list(group)
        yield from (each for each in alike if isinstance(each, Picture))
        if spans := joined(each for each in alike if isinstance(each, Span)):
            yield Paragraph(style=style, level=level, spans=spans)


def _parts(block: QTextBlock, start: int, end: int) -> list[Span | Picture]:
    parts: list[Span | Picture] = []
    for run in runs_of(block):
        if run.start < end and start < run.end:
            units = run.text.encode("utf-16-le")[2 * max(0, start - run.start) : 2 * (end - run.start)]
            parts += parts_in(units.decode("utf-16-le", "replace"), run.format)
    return parts


def _lines(document: QTextDocument, start: int, end: int) -> Spans:
    lines, block = [], document.findBlock(start)
    while block.isValid() and block.position() <= end:
        lines.append(Paragraph(spans=tuple(each for each in _parts(block, start, end) if isinstance(each, Span))))
        block = block.next()
    return as_cell(lines)


def _grid(table: QTextTable) -> Grid:
    cells = ((table.cellAt(down, across) for across in range(table.columns())) for down in range(table.rows()))
    document = table.document()
    return Grid.model_construct(
        rows=tuple(tuple(_lines(document, cell.firstPosition(), cell.lastPosition()) for cell in row) for row in cells)
    )
