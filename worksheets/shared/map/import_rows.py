"""Deciding which row of the workbook each imported shape belongs to. A shape's position in its file never decides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import shapely
from shapely.geometry.base import BaseGeometry

from core.errors import quoted
from core.gis.features import Feature
from core.gis.naming import holdings
from core.gis.outlines import Outline, together
from core.model.book import Book, folded
from core.model.records import Record
from worksheets.shared.map.records import LINKS, Layer, footprint

SAME_PLACE_FEET = 0.5
"""Projecting a shape out and back moves it a little."""
_SAME_BUILDING_FEET = 100
_MOST, _SOME, _SLIVER = 0.5, 0.2, 0.05
"""Shares of a field's area."""


@dataclass(eq=False)
class Piece:
    """A feature of the file, as it would lie on the map."""

    feature: Feature
    part: str
    layer: Layer
    name: str
    outlines: list[Outline]
    row: Record | None = None
    """The existing row that the piece belongs to. With none, it adds a row called `name`."""

    @cached_property
    def ground(self) -> BaseGeometry:
        return together(each.geometry for each in self.outlines)

    @property
    def is_headlands(self) -> bool:
        """Whether the feature names its layer, as those in Headland's own files do."""
        return self.feature.get("layer") == self.layer.value


def same_place(one: BaseGeometry, other: BaseGeometry, feet: float = SAME_PLACE_FEET) -> bool:
    """Whether every point of each geometry is within `feet` of the other."""
    near = all(abs(a - b) < feet for a, b in zip(one.bounds, other.bounds, strict=True))
    return near and one.buffer(feet).covers(other) and other.buffer(feet).covers(one)


def _overlap(one: BaseGeometry, other: BaseGeometry) -> bool:
    return one.intersection(other).area > _SLIVER * min(one.area, other.area)


class RowMatcher:
    """Gives each piece on one layer an existing row, or a name that no row has, and notes what the user should know."""

    def __init__(self, book: Book, layer: Layer, pieces: Sequence[Piece]) -> None:
        self.book, self.layer, self.pieces, self.kind = book, layer, pieces, LINKS[layer].to
        self.notes: list[str] = []
        self.drawn = [(row, ground) for row in book.rows(self.kind) if (ground := footprint(book, row)) is not None]
        self._tree = shapely.STRtree([ground for _, ground in self.drawn])
        self._taken: dict[str, Piece] = {}

    def match(self, stem: str) -> list[str]:
        """Match every piece, and return the notes. New rows that have no name are named after `stem`."""
        names_in_file = [each.name for each in self.pieces]
        clashing = self._tell_apart()
        self._match_by_ground(dict(zip(self.pieces, names_in_file, strict=True)))
        for piece in self.pieces:
            if piece.row is None and piece not in clashing:
                self._match_by_name(piece)
        self._name_new_rows(stem)
        self._note_shared_names(names_in_file)
        if self.layer is Layer.FIELD:
            self._note_other_fields()
            self._note_overlaps()
        else:
            self._note_moves()
        return self.notes

    def _called(self, piece: Piece) -> str:
        return self.book.name(piece.row) if piece.row else piece.name

    def _near(self, piece: Piece, feet: float = 0) -> list[tuple[Record, BaseGeometry]]:
        return [self.drawn[index] for index in sorted(self._tree.query(piece.ground, "dwithin", feet))]

    def _by_name(self, names: Sequence[str]) -> list[list[Piece]]:
        """The groups of pieces that share a name."""
        groups = defaultdict[str, list[Piece]](list)
        for piece, name in zip(self.pieces, names, strict=True):
            groups[folded(name)].append(piece)
        return [group for name, group in groups.items() if name and len(group) > 1]

    def _tell_apart(self) -> set[Piece]:
        """Add the farm or folder to names that are shared, and return the pieces whose names still are."""
        clashing = set()
        for group in self._by_name([each.name for each in self.pieces]):
            folders = [each.part.rpartition("/")[2] for each in group]
            apart = holdings([each.feature for each in group]) or folders
            if len(set(apart)) < len(group):
                clashing.update(group)
                continue
            for piece, holding in zip(group, apart, strict=True):
                piece.name = f"{piece.name} ({holding})"
        return clashing

    def _claims(self, names: dict[Piece, str]) -> Iterator[tuple[tuple[int, float], Piece, Record]]:
        """Each row that a piece could be by where it lies, with the strength of the claim."""
        overlaps = [
            (piece, row, ground, piece.ground.intersection(ground).area)
            for piece in self.pieces
            for row, ground in self._near(piece, _SAME_BUILDING_FEET)
        ]
        covered = defaultdict[str, float](float)
        for _, row, _, shared in overlaps:
            covered[row.id] += shared
        for piece, row, ground, shared in overlaps:
            named = folded(self.book.name(row)) in (folded(piece.name), folded(names[piece]))
            smaller = min(piece.ground.area, ground.area)
            same_ground = shared > _MOST * piece.ground.area and covered[row.id] > _MOST * ground.area
            if self.layer is not Layer.FIELD:
                # A barn and the pit under it share their ground, so a name that differs is another thing.
                numbered = bool(piece.name) and self.book.name(row).startswith(f"{names[piece]} (")
                in_place = same_ground or same_place(piece.ground, ground)
                if named or numbered or (in_place and not piece.name):
                    yield (in_place, -piece.ground.distance(ground)), piece, row
            elif named and shared > _MOST * smaller:
                yield (2, shared), piece, row
            elif same_ground or (named and shared > _SOME * smaller):
                yield (same_ground, shared), piece, row

    def _match_by_ground(self, names: dict[Piece, str]) -> None:
        # Ties go to the piece that lies farthest west, so that the file's order decides nothing.
        claims = sorted(self._claims(names), key=lambda each: each[1].ground.bounds)
        for _, piece, row in sorted(claims, key=lambda each: each[0], reverse=True):
            holder = self._taken.get(row.id)
            # A field that is drawn in several parts may come as several features of one name.
            is_part = self.layer is Layer.FIELD and holder and piece.name and holder.name == piece.name
            if piece.row is None and (holder is None or is_part):
                piece.row = row
                self._taken.setdefault(row.id, piece)
                if piece.name and folded(self.book.name(row)) != folded(piece.name) and self.layer is Layer.FIELD:
                    self.notes.append(
                        f"{quoted(piece.name)} in the file is the ground of {quoted(self.book.name(row))}, "
                        "which keeps its name and its records."
                    )

    def _match_by_name(self, piece: Piece) -> None:
        """A structure or pile may be moved by its name. A field or a neighbor elsewhere is another one."""
        row = next((each for each in self.book.called(self.kind, piece.name) if each.id not in self._taken), None)
        if row is None or not piece.name:
            return
        movable = self.layer is not Layer.FIELD and (self.layer is not Layer.NEIGHBOR or piece.is_headlands)
        if movable or footprint(self.book, row) is None:
            piece.row, self._taken[row.id] = row, piece

    def _name_new_rows(self, stem: str) -> None:
        used = {folded(self.book.name(each)) for each in self.book.rows(self.kind)}
        new = [each for each in self.pieces if each.row is None]
        wanted = {folded(each.name) for each in new}
        numbers = defaultdict[str, Iterator[int]](lambda: count(2), {"": count(1)})
        for piece in new:
            if not (given := piece.name) or folded(given) in used:
                names = (f"{given} ({each})" if given else f"{stem} {each}" for each in numbers[folded(given)])
                piece.name = next(each for each in names if folded(each) not in used and folded(each) not in wanted)
                if given and self.book.called(self.kind, given):
                    self.notes.append(
                        f"{quoted(given)} in the file is not known to be the workbook's {quoted(given)}, "
                        f"which keeps its records. It is added as {quoted(piece.name, 60)}."
                    )
            used.add(folded(piece.name))

    def _note_shared_names(self, names_in_file: Sequence[str]) -> None:
        name_of = dict(zip(self.pieces, names_in_file, strict=True))
        for group in self._by_name(names_in_file):
            rows = list(dict.fromkeys(quoted(self._called(each), 60) for each in group))
            outcome = f"are kept apart as {listed(rows)}" if len(rows) > 1 else f"are all parts of {rows[0]}"
            self.notes.append(f"{len(group):,} shapes are named {quoted(name_of[group[0]])}. They {outcome}.")

    def _note_moves(self) -> None:
        for piece in self.pieces:
            former = footprint(self.book, piece.row) if piece.row else None
            if former and (feet := former.centroid.distance(piece.ground.centroid)) >= 1:
                self.notes.append(f"{quoted(self._called(piece))} moves {feet:,.0f} ft.")

    def _note_overlaps(self) -> None:
        tree = shapely.STRtree([each.ground for each in self.pieces])
        for index, piece in enumerate(self.pieces):
            earlier = (self.pieces[each] for each in sorted(tree.query(piece.ground)) if each < index)
            if other := next((each for each in earlier if _overlap(each.ground, piece.ground)), None):
                self.notes.append(f"{quoted(self._called(piece))} overlaps {quoted(self._called(other))} in the file.")

    def _note_other_fields(self) -> None:
        for piece in self.pieces:
            for row, ground in self._near(piece):
                if (piece.row and piece.row.id == row.id) or not _overlap(piece.ground, ground):
                    continue
                own, other = quoted(self._called(piece)), quoted(self.book.name(row))
                self.notes.append(
                    f"{own} takes ground from {other}, whose soil tests and other records stay with {other}."
                    if row.id in self._taken
                    else f"{own} overlaps {other}, which stays on the map. Erase or redraw one of them."
                )
        if absent := [quoted(self.book.name(row)) for row, _ in self.drawn if row.id not in self._taken]:
            self.notes.append(f"On the map but not in this file, and kept: {listed(absent)}.")


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
