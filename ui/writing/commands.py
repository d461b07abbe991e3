"""What the keys and the toolbar do to a passage's document. Each leaves the cursor where typing goes on."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QFont, QTextBlock, QTextCharFormat, QTextCursor, QTextTable

from core.model.excerpts import require_few_columns
from core.model.passages import DEEPEST_LIST_LEVEL, Grid, ParagraphStyle, PassageBlock, Picture
from ui.writing import conversion
from ui.writing.formats import (
    LIST_STYLES,
    PICTURE_OBJECT,
    Shape,
    gaps_in,
    is_bold,
    ordinary,
    picture_in,
    runs_of,
    written,
)

_KEEP = QTextCursor.MoveMode.KeepAnchor


def with_whole_gaps(cursor: QTextCursor) -> QTextCursor:
    """Widen the selection over any gap that it cuts, or that the cursor is inside."""
    document, chosen = cursor.document(), (cursor.selectionStart(), cursor.selectionEnd())
    start, end = chosen
    for first, last in (gap for edge in chosen for gap in gaps_in(document.findBlock(edge))):
        if any(first < edge < last for edge in chosen):
            start, end = min(start, first), max(end, last)
    if (start, end) != chosen:
        cursor.setPosition(start)
        cursor.setPosition(end, _KEEP)
    return cursor


def remove_selection(cursor: QTextCursor) -> None:
    with_whole_gaps(cursor).removeSelectedText()


def replace_selection(cursor: QTextCursor, blocks: Sequence[PassageBlock]) -> None:
    remove_selection(cursor)
    conversion.insert(cursor, blocks)


def add_paragraphs(cursor: QTextCursor, blocks: Sequence[PassageBlock]) -> None:
    """Put the blocks after the cursor's paragraph or table, and take nothing away."""
    if table := cursor.currentTable():
        cursor.setPosition(table.lastPosition() + 1)
    else:
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
    if cursor.block().length() > 1:
        cursor.insertBlock()
        if table:
            cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
    cursor.setBlockFormat(Shape().format())
    conversion.insert(cursor, blocks)


def toggle_bold(cursor: QTextCursor) -> None:
    marks = QTextCharFormat()
    marks.setFontWeight(QFont.Weight.Normal if is_bold(cursor.charFormat()) else QFont.Weight.Bold)
    with_whole_gaps(cursor).mergeCharFormat(marks)


def toggle_italic(cursor: QTextCursor) -> None:
    marks = QTextCharFormat()
    marks.setFontItalic(not cursor.charFormat().fontItalic())
    with_whole_gaps(cursor).mergeCharFormat(marks)


def _chosen_blocks(cursor: QTextCursor) -> Iterator[QTextBlock]:
    """The paragraphs that the selection touches. A table's cells have no style."""
    block = cursor.document().findBlock(cursor.selectionStart())
    while block.isValid() and block.position() < cursor.selectionEnd() + (not cursor.hasSelection()):
        if not QTextCursor(block).currentTable():
            yield block
        block = block.next()


def _reshape(block: QTextBlock, shape: Shape) -> None:
    QTextCursor(block).setBlockFormat(shape.format())


def toggle_style(cursor: QTextCursor, style: ParagraphStyle) -> None:
    blocks = list(_chosen_blocks(cursor))
    wanted = "body" if all(Shape.of(block).style == style for block in blocks) else style
    for block in blocks:
        _reshape(block, Shape(wanted, Shape.of(block).level if wanted in LIST_STYLES else 0))


def can_nest(shape: Shape, by: int) -> bool:
    return shape.style in LIST_STYLES and 0 <= shape.level + by <= DEEPEST_LIST_LEVEL


def nest(cursor: QTextCursor, by: int) -> None:
    for block in _chosen_blocks(cursor):
        if can_nest(shape := Shape.of(block), by):
            _reshape(block, Shape(shape.style, shape.level + by))


def is_at_marker(cursor: QTextCursor) -> bool:
    """Whether the cursor is just after a list item's bullet or number."""
    return cursor.atBlockStart() and not cursor.hasSelection() and Shape.of(cursor.block()).style in LIST_STYLES


def remove_marker(cursor: QTextCursor) -> None:
    shape = Shape.of(cursor.block())
    _reshape(cursor.block(), Shape(shape.style, shape.level - 1) if shape.level else Shape())


def end_paragraph(cursor: QTextCursor) -> None:
    """As in Word, Enter on an empty item leaves the list, and what follows a subheading is body text."""
    if is_at_marker(cursor) and cursor.atBlockEnd():
        remove_marker(cursor)
        return
    remove_selection(cursor)
    if cursor.currentTable():
        cursor.insertBlock(cursor.blockFormat(), ordinary(cursor.charFormat()))
        return
    shape = Shape.of(cursor.block())._replace(filler=False)
    _reshape(cursor.block(), shape)
    following = Shape() if shape.style == "subheading" and cursor.atBlockEnd() else shape
    cursor.insertBlock(following.format(), ordinary(cursor.charFormat()))


def picture_at(cursor: QTextCursor) -> tuple[int, Picture] | None:
    """The picture in the cursor's paragraph that is nearest to it, with its position."""
    runs = (run for run in runs_of(cursor.block()) if run.format.objectType() == PICTURE_OBJECT)
    nearest = min(runs, key=lambda run: abs(run.start - cursor.selectionStart()), default=None)
    return (nearest.start, picture_in(nearest.format)) if nearest else None


def replace_picture(cursor: QTextCursor, position: int, picture: Picture) -> None:
    cursor.setPosition(position)
    cursor.setPosition(position + 1, _KEEP)
    cursor.insertText(*written(picture))


def cell_of(cursor: QTextCursor) -> int | None:
    """Where the cursor's cell starts, if it is in a table."""
    table = cursor.currentTable()
    return table.cellAt(cursor).firstPosition() if table else None


def add_table(cursor: QTextCursor) -> None:
    cursor.setPosition(with_whole_gaps(cursor).selectionEnd())
    conversion.insert(cursor, [Grid(rows=(((),) * 3,) * 3)])
    cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)
    cursor.setPosition(cursor.currentTable().firstPosition())


def step_cell(cursor: QTextCursor, by: int) -> None:
    """Select the next cell's text, or the one before. Past the last cell there is a new row."""
    table = cursor.currentTable()
    here = table.cellAt(cursor)
    down, across = divmod(max(0, here.row() * table.columns() + here.column() + by), table.columns())
    if down == table.rows():
        table.appendRows(1)
    cursor.setPosition(table.cellAt(down, across).firstPosition())
    cursor.setPosition(table.cellAt(down, across).lastPosition(), _KEEP)


def is_at_end_of_tabs(cursor: QTextCursor, by: int) -> bool:
    """Whether Tab has nowhere to go in the table: back from the first cell, or on from a last row that is empty."""
    table = cursor.currentTable()
    here = table.cellAt(cursor)
    if by < 0:
        return here.row() == here.column() == 0
    return (here.row() + 1, here.column() + 1) == (table.rows(), table.columns()) and _is_empty(table, here.row())


def remove_spare_row(cursor: QTextCursor) -> None:
    """Take back the empty row that Tab added under a filled one."""
    table = cursor.currentTable()
    if table.rows() > 2 and not _is_empty(table, table.rows() - 2):
        remove_row(cursor)


def _is_empty(table: QTextTable, down: int) -> bool:
    cells = (table.cellAt(down, across) for across in range(table.columns()))
    return all(cell.firstPosition() == cell.lastPosition() for cell in cells)


def add_row(cursor: QTextCursor, *, after: bool) -> None:
    table = cursor.currentTable()
    table.insertRows(table.cellAt(cursor).row() + after, 1)


def add_column(cursor: QTextCursor, *, after: bool) -> None:
    table = cursor.currentTable()
    require_few_columns(table.columns() + 1)
    table.insertColumns(table.cellAt(cursor).column() + after, 1)
    conversion.share_width(table)


def remove_row(cursor: QTextCursor) -> None:
    table = cursor.currentTable()
    here = table.cellAt(cursor)
    down, across, left = here.row(), here.column(), table.rows() - 1
    table.removeRows(down, 1)
    if left:
        cursor.setPosition(table.cellAt(min(down, left - 1), across).firstPosition())


def remove_column(cursor: QTextCursor) -> None:
    table = cursor.currentTable()
    here = table.cellAt(cursor)
    down, across, left = here.row(), here.column(), table.columns() - 1
    table.removeColumns(across, 1)
    if left:
        cursor.setPosition(table.cellAt(down, min(across, left - 1)).firstPosition())
        conversion.share_width(table)


def remove_table(cursor: QTextCursor) -> None:
    table = cursor.currentTable()
    table.removeRows(0, table.rows())
