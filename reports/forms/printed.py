"""What is printed on a page of a blank: its phrases, its ruled cells, and the places that it leaves to write in."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import shapely
from pypdfium2 import PdfMatrix, raw

from reports.forms.maps import Kind, Rect

ITEM_NUMBER = re.compile(r"\(?(\d{1,2}[a-z]?|[A-Za-z])[.)](?:\s+|$)|(\d{1,2}[a-z]?)(?:\s+(?=[A-Z])|$)")
COLUMN_LETTER = re.compile(r"(?:Col(?:umn|\.) )?([A-H])[.:]?\s+(?=[A-Z(])|(?i:column) ([A-H])\b")
_BOX_GLYPHS = "☐□❏❐❑❒◻▢\uf06f\uf071\uf072\uf0a8"
"""The last four are the empty squares of Wingdings."""
_LEADER = re.compile(r"(?:\s*\.){3,}")
_THICKEST_RULE, _REACH = 2.5, 1.5
"""In points. Rules that stop within `_REACH` of each other are taken to meet."""
_MOST_RULES = 4000
"""A page with more is a drawing, and is not searched for cells."""
_LINE_HEIGHT, _LARGEST_CHECK_BOX = 14, 16


class Phrase(NamedTuple):
    text: str
    rect: Rect
    size: float
    bold: bool


class PrintedPage(NamedTuple):
    phrases: list[Phrase]
    cells: list[Rect]
    gaps: list[tuple[Rect, Kind]]
    """The empty cells, lines and squares, which stand in for fields on a page that has none."""
    percent_signs: list[Phrase]


def to_reading(page: Any, unit: float) -> PdfMatrix:
    """The matrix from a page's own coordinates to points from its top left, as it is shown."""
    left, bottom, right, top = page.get_bbox()
    turns = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return PdfMatrix(*turns[page.get_rotation()]).scale(unit, unit)


def read_page(page: Any, matrix: PdfMatrix) -> PrintedPage:
    phrases, gaps, percent_signs = list[Phrase](), list[tuple[Rect, Kind]](), list[Phrase]()
    for run in _runs(page, matrix):
        rect = run.rect
        if run.text.startswith("___"):
            gaps.append((rect._replace(top=min(rect.top, rect.bottom - 12)), Kind.TEXT))
        elif run.text in _BOX_GLYPHS:
            gaps.append((rect, Kind.CHECK))
        elif run.text == "%":
            percent_signs.append(run)
        elif any(map(str.isalnum, run.text)):
            phrases.append(run._replace(text=" ".join(_LEADER.sub(" ", run.text).split())))
    across, down = _rules(page, matrix)
    cells = _cells(across, down)
    gaps += [*_empty_cells(cells, phrases, [rect for rect, _ in gaps]), *_empty_lines(across, cells, phrases)]
    return PrintedPage(phrases, cells, gaps, percent_signs)


def _runs(page: Any, matrix: PdfMatrix) -> Iterator[Phrase]:
    """Characters that follow one another on a line. A blank of underscores, or a square, is a run of its own."""
    text_page, font = page.get_textpage(), ctypes.create_string_buffer(128)
    run, space = None, ""
    for index in range(text_page.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text_page, index), 0xFFFF))
        if character.isspace() or not (character.isprintable() or character in _BOX_GLYPHS):
            space = " "
            continue
        rect = Rect(*matrix.on_rect(*text_page.get_charbox(index, loose=True)))
        if (
            run
            and run.rect.is_level_with(rect)
            and -run.size / 2 < rect.left - run.rect.right < run.size * 0.7
            and (character == "_") == run.text.endswith("_")
            and not {character, run.text} & {*_BOX_GLYPHS}
        ):
            run = run._replace(text=run.text + space + character, rect=run.rect.joined(rect))
        else:
            if run:
                yield run
            raw.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
            run = Phrase(character, rect, rect.height, bool(re.search(rb"(?i)bold|black|-bd", font.value)))
        space = ""
    if run:
        yield run


def _strokes(page: Any, matrix: PdfMatrix) -> Iterator[Rect]:
    """The bounds of each straight piece of each path. A thin filled bar counts as one piece."""
    placed, x, y = {0: matrix}, ctypes.c_float(), ctypes.c_float()
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    for each in page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_FORM], max_depth=4):
        own = each.get_matrix().multiply(placed[each.level])
        if each.type == raw.FPDF_PAGEOBJ_FORM:
            placed[each.level + 1] = own
            continue
        raw.FPDFPath_GetDrawMode(each, fill, stroked)
        paths: list[list[tuple[float, float]]] = [[]]
        for index in range(raw.FPDFPath_CountSegments(each)):
            segment = raw.FPDFPath_GetPathSegment(each, index)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            if raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
                paths.append([])
            paths[-1].append(own.on_point(x.value, y.value))
        for points in filter(None, paths):
            for piece in pairwise(points) if stroked.value else [points]:
                xs, ys = zip(*piece, strict=True)
                yield Rect(min(xs), min(ys), max(xs), max(ys))


def _rules(page: Any, matrix: PdfMatrix) -> tuple[list[Rect], list[Rect]]:
    strokes = list(dict.fromkeys(each.rounded() for each in _strokes(page, matrix)))
    across = [each for each in strokes if each.height <= _THICKEST_RULE and each.width > 4]
    down = [each for each in strokes if each.width <= _THICKEST_RULE and each.height > 4]
    return (across, down) if len(across) + len(down) <= _MOST_RULES else ([], [])


def _cells(across: Sequence[Rect], down: Sequence[Rect]) -> list[Rect]:
    lines = [[(each.left - _REACH, each.center[1]), (each.right + _REACH, each.center[1])] for each in across]
    lines += [[(each.center[0], each.top - _REACH), (each.center[0], each.bottom + _REACH)] for each in down]
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(list(map(shapely.LineString, lines)))]))
    cells = ((Rect(*face.bounds), face.area) for face in faces)
    return [cell for cell, area in cells if min(cell.width, cell.height) > 5 and area > 0.8 * cell.width * cell.height]


def _empty_cells(
    cells: Sequence[Rect], phrases: Sequence[Phrase], taken: Sequence[Rect]
) -> Iterator[tuple[Rect, Kind]]:
    """Each square, each empty cell, and the room under a small label at the top of a cell."""
    for cell in cells:
        if any(other != cell and cell.holds(*other.center) and other.width < cell.width for other in (*cells, *taken)):
            continue
        inside = [each.rect for each in phrases if cell.holds(*each.rect.center)]
        room = cell._replace(top=max((each.bottom for each in inside), default=cell.top))
        if not inside and max(cell.width, cell.height) <= _LARGEST_CHECK_BOX:
            yield cell, Kind.CHECK
        elif inside and (min(each.left for each in inside) - cell.left > 10 or _heads_a_column(cell, cells, phrases)):
            continue
        elif room.height >= 9 and room.width > _LARGEST_CHECK_BOX and room.top - cell.top < room.height + 2:
            yield room, Kind.TEXT


def _heads_a_column(cell: Rect, cells: Sequence[Rect], phrases: Sequence[Phrase]) -> bool:
    below = (each for each in cells if each.is_aligned_with(cell) and abs(each.top - cell.bottom) < _THICKEST_RULE)
    return any(not any(each.holds(*phrase.rect.center) for phrase in phrases) for each in below)


def _empty_lines(
    across: Sequence[Rect], cells: Sequence[Rect], phrases: Sequence[Phrase]
) -> Iterator[tuple[Rect, Kind]]:
    """Each line to write on: one that bounds no cell, and has nothing printed on it."""
    for line in across:
        room = Rect(line.left, line.top - _LINE_HEIGHT, line.right, line.top)
        edges = (edge for cell in cells if cell.shared_width(line) > 2 for edge in (cell.top, cell.bottom))
        is_edge = any(abs(edge - line.top) < _THICKEST_RULE for edge in edges)
        is_used = any(each.rect.shared_width(room) > 2 and each.rect.shared_height(room) > 4 for each in phrases)
        if line.width > 24 and not is_edge and not is_used:
            yield room, Kind.TEXT
