"""A form map: which value goes in which box of one blank. It holds no client's data, so it can be passed on."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import pydantic

from core.errors import InputError, quoted
from core.files.disk import data_folder, read_file, write_user_file
from core.limits import MEGABYTE
from core.storage.exchange import invalid
from core.storage.json_text import read_json

FORMAT = "headland-form-map"
_MOST_BYTES = 20 * MEGABYTE


class Rect(NamedTuple):
    """A rectangle in points from the top left of a page, as the page is read."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def shared_width(self, other: Rect) -> float:
        """Negative, it is the gap between the two."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: Rect) -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def is_level_with(self, other: Rect) -> bool:
        return self.shared_height(other) > min(self.height, other.height) / 2

    def is_aligned_with(self, other: Rect) -> bool:
        return abs(self.left - other.left) < 4 and abs(self.right - other.right) < 4

    def joined(self, other: Rect) -> Rect:
        return Rect(min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3]))

    def rounded(self) -> Rect:
        return Rect(*(round(each, 1) for each in self))


class Kind(StrEnum):
    TEXT = "text"
    CHECK = "check"
    SIGNATURE = "signature"


class Spot(pydantic.BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """A box on the blank, and the value that goes in it."""

    page: pydantic.PositiveInt
    rect: Rect
    kind: Kind = Kind.TEXT
    field: str = ""
    label: str = ""
    """The words printed beside it, for whoever reads the map."""
    max_length: pydantic.PositiveInt | None = None
    comb: bool = False
    """Whether each character has a cell of its own."""
    unit: str = ""
    """A unit that the blank prints after it, which is not written again."""
    value: str | None = None
    """The key of an `Offer`, or None to leave the box empty."""
    row: pydantic.PositiveInt | str | None = None
    """For a value that is repeated, the row's number or name."""

    def holding(self, value: str | None, row: int | str | None = None) -> Spot:
        return self.model_copy(update={"value": value, "row": row})

    @property
    def description(self) -> str:
        words = f"“{self.label}”" if self.label else "a box with no label"
        return f"Page {self.page}: {words}{f' ({self.field})' * bool(self.field)}"


class FormMap(pydantic.BaseModel, frozen=True):
    format: str = FORMAT
    version: int = 1
    report: str
    blank: str
    sha256: str = pydantic.Field(pattern="^[0-9a-f]{64}$")
    boxes: list[Spot]

    def as_json(self) -> bytes:
        """Each box has a line of its own, for editing by hand."""
        head = self.model_dump_json(indent=1, exclude={"boxes"}).removesuffix("\n}")
        lines = (
            each.model_dump_json(
                exclude={name for name in ("field", "max_length", "comb", "unit", "row") if not getattr(each, name)}
            )
            for each in self.boxes
        )
        boxes = ",\n  ".join(lines)
        return f'{head},\n "boxes": [\n  {boxes}\n ]\n}}\n'.encode()


def read_map(path: Path, sha256: str, report: str) -> FormMap:
    """Read a map, which must have been made for this blank and this report."""
    try:
        found = FormMap.model_validate(read_json(read_file(path, _MOST_BYTES), path.name, FORMAT, "a form map"))
    except pydantic.ValidationError as error:
        raise invalid(path.name, "", error) from error
    if found.sha256 != sha256:
        raise InputError(
            f"{path.name} was made for another blank, or another edition of it ({found.blank}). "
            "Its boxes may be elsewhere on this one, so match this blank afresh."
        )
    if found.report != report:
        raise InputError(f"{path.name} is for the report {quoted(found.report)}, not {quoted(report)}.")
    return found


def _remembered_path(sha256: str, report: str) -> Path:
    return data_folder() / "forms" / f"{report}-{sha256[:32]}.json"


def remembered_map(sha256: str, report: str) -> FormMap | None:
    path = _remembered_path(sha256, report)
    return read_map(path, sha256, report) if path.exists() else None


def remember_map(form_map: FormMap) -> None:
    """Keep the map for its blank. A different one that it replaces is kept beside it."""
    path, content = _remembered_path(form_map.sha256, form_map.report), form_map.as_json()
    if path.exists() and (earlier := read_file(path, _MOST_BYTES)) != content:
        write_user_file(path.with_suffix(".earlier.json"), earlier)
    write_user_file(path, content)


def boxes_below(spot: Spot, boxes: Sequence[Spot]) -> list[int]:
    """The positions of the boxes that continue a box's column, down to its end or to a row for the total."""
    below, last = [], spot.rect
    for index, each in sorted(enumerate(boxes), key=lambda numbered: numbered[1].rect.top):
        if each.page == spot.page and each.rect.top > last.top and each.rect.is_aligned_with(last):
            if each.rect.top - last.bottom > 1.5 * last.height or re.match(r"(?i)total.* · ", each.label):
                break
            below.append(index)
            last = each.rect
    return below
