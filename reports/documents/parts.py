"""The parts from which every document is built. A writer, such as the PDF's, draws them and knows nothing else.

A value is given to a part as it is traced, and not as text. That is how a filing knows what it prints, and so what it
must embed. Where a figure would mislead, `Worded` prints words in its place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from core.files.attachments import Attachment
from core.layout.charts import Chart
from core.layout.columns import in_even_parts
from core.model.fields import Field, NumberField, OptionsField
from core.model.writing import Written
from core.rules.verdicts import Status
from core.values.traced import Traced

Line = TypeVar("Line")
_MOST_COLUMNS, _LONGEST_IN_A_LETTERHEAD = 10, 300
ANSWERED_NO = " (answered no)"
"""Follows a statement whose check box is empty because it is denied, and not because it was passed over."""
CONTRADICTED = " (the records say otherwise)"
"""Follows a statement that is affirmed, and whose check box is empty because a record contradicts it."""
NOT_WRITTEN = "[Not yet written.]"
NOT_ACCEPTED = "[Starter text, not yet accepted.]"


class Worded(NamedTuple):
    """Words that stand for some values, such as “none within 2 miles”. The values still count as printed."""

    words: str
    values: Sequence[Traced[Any]]
    otherwise: str = ""
    """For a yes or a no, the words that the other answer would have, by which a reviewer's check knows it."""


class PageOf(NamedTuple):
    """The number of the page on which the section or figure with this anchor begins, after any words."""

    anchor: str
    words: str = ""


class Marked(NamedTuple):
    """Words in a status's color."""

    words: str
    status: Status


class Ticks(NamedTuple):
    """Check boxes, and the values that decide which are ticked."""

    options: Sequence[tuple[str, bool]]
    values: Sequence[Traced[Any]] = ()
    stacked: bool = False
    """Whether each has a line of its own."""


Cell: TypeAlias = Traced[Any] | str | Worded | PageOf | Marked | Ticks


def is_entered(cell: Cell) -> bool:
    """Whether there is anything to print. Text that cannot be read counts."""
    if not isinstance(cell, Traced):
        return cell != ""
    place = cell.place
    return cell.value is not None or bool(place and place.field and place.field.name in place.record.unreadable)


def ticks(answer: Traced[Any], *, stacked: bool = False) -> Ticks:
    """A check box for each option of a choice, or for yes and no. None is ticked while the answer is blank."""
    field = answer.place.field if answer.place else None
    if not isinstance(field, OptionsField):
        return Ticks([("Yes", answer.value is True), ("No", answer.value is False)], [answer], stacked)
    chosen = answer.value if isinstance(answer.value, tuple) else (answer.value,)
    return Ticks([(option.label, option in chosen) for option in field.options], [answer], stacked)


class Tone(Enum):
    BODY = auto()
    NOTE = auto()
    STRONG = auto()
    WARNING = auto()


class Prose:
    """A paragraph across the full width. A traced value among its spans is printed with its unit."""

    def __init__(self, *spans: Traced[Any] | Worded | str, tone: Tone = Tone.BODY) -> None:
        self.spans, self.tone = spans, tone


class Bullets(NamedTuple):
    items: Sequence[Prose]


@dataclass(frozen=True)
class Box:
    """A ruled box with a small label over its value. With no value, it is left empty to write in."""

    value: Cell = ""
    label: str | None = None
    """None takes the label of a traced value."""
    _: KW_ONLY
    width: float = 1
    """Relative to the other boxes of its row."""

    @property
    def caption(self) -> str:
        if self.label is None:
            return self.value.label if isinstance(self.value, Traced) else ""
        return self.label


class Row:
    """Boxes side by side, after any item number. A row with a `title` begins with a shaded band that holds it."""

    def __init__(self, *boxes: Box | Cell, number: str = "", title: str = "") -> None:
        self.boxes = [each if isinstance(each, Box) else Box(each) for each in boxes]
        self.number, self.title = number, title


class Form(NamedTuple):
    """Ruled rows of boxes. An item that takes several rows has its number on the first."""

    rows: Sequence[Row]


class Facts(NamedTuple):
    """Labelled values, one to a line and unruled, as a report states them."""

    boxes: Sequence[Box]


class KeyFigures(NamedTuple):
    """A few figures side by side in large type, with any signs between them."""

    items: Sequence[Box | str]


@dataclass(frozen=True)
class Column(Generic[Line]):
    heading: str
    """It carries the unit, which the cells leave out."""
    cell: Callable[[Line], Cell]
    _: KW_ONLY
    letter: str = ""
    """The letter by which a form knows the column."""
    numeric: bool = False
    width: float = 1
    footer: Cell = ""


def column(field: Field[Any, Any], heading: str = "", *, letter: str = "", width: float = 1) -> Column[Any]:
    """A field of each row."""
    return Column(
        heading or field.heading, field.of, letter=letter, numeric=isinstance(field, NumberField), width=width
    )


@dataclass(frozen=True)
class Table(Generic[Line]):
    rows: Sequence[Line]
    columns: Sequence[Column[Line]]
    _: KW_ONLY
    caption: str = ""
    """A table with a caption and any rows is numbered."""
    lead: int = 1
    """How many columns name a row. They are repeated where a wide table is printed in parts."""
    boxed: bool = False
    """Whether every cell is ruled, as on a form."""
    empty: str = ""
    """A whole sentence that says that there are no rows."""
    sparse: bool = False
    """Whether a part leaves out the rows that have nothing in it but their names."""

    @property
    def in_place_of_rows(self) -> str:
        """What is printed, with no caption over it, for a table with no rows."""
        return self.empty or (f"{self.caption}: none." if self.caption else "None.")

    @cached_property
    def cells(self) -> list[list[Cell]]:
        """Row by row, without the footers."""
        return [[column.cell(row) for column in self.columns] for row in self.rows]

    def in_parts(self) -> Iterator[tuple[list[Column[Line]], list[list[Cell]]]]:
        """The columns and cells of each part in which it is printed. Only a wide table has more than one."""
        for number, part in enumerate(in_even_parts(range(len(self.columns)), self.lead, _MOST_COLUMNS)):
            rows = (row for row in self.cells if not self.sparse or self._is_in_part(row, part, is_first=not number))
            yield [self.columns[at] for at in part], [[row[at] for at in part] for row in rows]

    def _is_in_part(self, row: Sequence[Cell], part: Sequence[int], *, is_first: bool) -> bool:
        """A row that has nothing in any part is named in the first."""
        has_entries = any(is_entered(row[at]) for at in part[self.lead :])
        return has_entries or (is_first and not any(map(is_entered, row[self.lead :])))


@dataclass(frozen=True)
class Figure:
    chart: Chart
    caption: str = ""
    """A figure with a caption is numbered."""
    anchor: str = ""


class Authored(NamedTuple):
    """Prose that the user wrote, with its formatting. It is the only part that can be taken back from a Word file."""

    entry: Written


class Photo(NamedTuple):
    """An entry's pictures, each printed here as a numbered figure. Any PDF in the entry is enclosed at the end."""

    files: Traced[tuple[Attachment, ...]]
    caption: Traced[str] | Worded | str

    @property
    def pictures(self) -> list[Attachment]:
        return [each for each in self.files.value or () if each.kind == "image"]


class Step(NamedTuple):
    label: str
    formula: str
    """How it is worked out, in words or with the numbers put in."""
    result: Cell
    source: str = ""


class Calculation(NamedTuple):
    """Steps in order, of which the last is the result."""

    steps: Sequence[Step]
    title: str = ""
    has_result: bool = True
    """False where the steps stand side by side, such as one for each group of animals."""

    @property
    def widths(self) -> list[float]:
        """Of the label, the formula, the result and, where any step has one, the source."""
        return [2.15, 4.1, 1.1, 1.45] if any(step.source for step in self.steps) else [2.15, 4.1, 1.1]


@dataclass(frozen=True)
class Certification:
    """A statement in the first person over a line to sign. It stays on the page where the part before it ends."""

    line: str
    role: str
    statement: str | Traced[str] | Worded
    """It is traced where the user has entered the words."""
    signer: Sequence[Traced[Any]]
    """The name, and then what is printed under it."""
    _: KW_ONLY
    checked_by: Traced[str] | None = None
    """Given for an engineer's calculations, which also get a clear space for the seal."""
    title: str = ""
    """What the signer is called, where that is not the role's name."""

    @property
    def signed_as(self) -> str:
        return self.title or self.role.capitalize()


class Enclosure(NamedTuple):
    """A line that sends the reader to attached files. Any files that a document prints are enclosed at its end."""

    purpose: str
    files: Traced[Any]


class Letterhead(NamedTuple):
    """The firm that a cover or a letter comes from. A report's is added for it, from the workbook."""

    name: Traced[str]
    contact: Sequence[Traced[str]]
    logo: Traced[tuple[Attachment, ...]]

    @property
    def values(self) -> list[Traced[Any]]:
        return [self.name, *self.contact, self.logo]

    @property
    def picture(self) -> Attachment | None:
        return next((each for each in self.logo.value or () if each.kind == "image"), None)

    @property
    def firm(self) -> str:
        return self.name.text[:_LONGEST_IN_A_LETTERHEAD]

    @property
    def address(self) -> str:
        """It has several lines beside a logo, and otherwise one."""
        lines = (each.text[:_LONGEST_IN_A_LETTERHEAD] for each in self.contact if each.text)
        return ("\n" if self.picture else " · ").join(lines)


@dataclass(frozen=True)
class Cover:
    """Who, where, what is asked for, and the conclusion. Every document begins with one."""

    title: str
    name: Cell
    facts: Sequence[Box] = ()
    figures: Sequence[Box] = ()
    parts: Sequence[Part] = ()
    """The request and the conclusion. Any notice, such as that it is a draft, is added after them."""
    own_page: bool = False
    """Otherwise it heads the first page of a short document."""
    letterhead: Letterhead | None = None


@dataclass(frozen=True)
class Letter:
    """A letter on a page of its own."""

    day: Cell
    to: Sequence[Cell]
    subject: str
    parts: Sequence[Part]
    letterhead: Letterhead | None = None


@dataclass(frozen=True)
class Contents:
    """The sections that have anchors, and the attachments, with their pages."""


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]
    _: KW_ONLY
    number: str = ""
    citation: str = ""
    anchor: str = ""
    """Lists it in the contents, and lets a `PageOf` refer to it."""
    new_page: bool = False

    @property
    def heading(self) -> str:
        return f"{self.number} {self.title}".strip()


Part: TypeAlias = (
    Cover
    | Letter
    | Contents
    | Section
    | Prose
    | Authored
    | Bullets
    | Form
    | Facts
    | KeyFigures
    | Table[Any]
    | Figure
    | Photo
    | Calculation
    | Certification
    | Enclosure
)


def flattened(parts: Iterable[Part]) -> Iterator[Part]:
    """Every part in reading order, each before those inside it."""
    for part in parts:
        yield part
        if isinstance(part, Cover | Letter | Section):
            yield from flattened(part.parts)


def anchored(parts: Iterable[Part], level: int = 0) -> Iterator[tuple[Section, int]]:
    """The sections that the contents list, each with 0 for a chapter or 1 for anything inside one."""
    for section in (part for part in parts if isinstance(part, Section)):
        if section.anchor:
            yield section, level
        yield from anchored(section.parts, 1)


def values_in(part: Part) -> Iterator[Traced[Any]]:
    """The traced values that this part prints itself."""
    for cell in cells_in(part):
        if isinstance(cell, Traced):
            yield cell
        elif isinstance(cell, Worded | Ticks):
            yield from cell.values


def cells_in(part: Part) -> Iterable[Cell | None]:
    """The cells that this part prints itself, in reading order."""
    match part:
        case Cover():
            return [part.name, *(box.value for box in (*part.facts, *part.figures))]
        case Letter():
            return [part.day, *part.to]
        case Prose():
            return part.spans
        case Authored():
            return [part.entry, *part.entry.live.values()]
        case Photo():
            return [part.files, part.caption] if part.files.value else []
        case Bullets():
            return [span for item in part.items for span in item.spans]
        case Form():
            return [box.value for row in part.rows for box in row.boxes]
        case Facts():
            return [box.value for box in part.boxes]
        case KeyFigures():
            return [each.value for each in part.items if isinstance(each, Box)]
        case Table():
            footers = [each.footer for each in part.columns]
            return [*(cell for row in part.cells for cell in row), *footers]
        case Figure():
            return part.chart.values
        case Calculation():
            return [step.result for step in part.steps]
        case Certification():
            return [part.statement, *part.signer, part.checked_by]
        case Enclosure():
            return [part.files]
    return []
