"""The blocks from which a page of the window is composed. The Excel export lays out the same blocks.

A traced value is itself a block: an input becomes an editor, and anything else a computed line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Any, Generic, Self, TypeAlias, TypeVar

from core.layout.charts import Chart
from core.model.fields import Field, NumberField
from core.model.records import Record, Slot
from core.rules.verdicts import Remedy, Status
from core.values.traced import PlaceKey, Traced

Row = TypeVar("Row")
Cell: TypeAlias = Traced[Any] | str


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Hint:
    """Help for filling in the page. It is not exported."""

    text: str


@dataclass(frozen=True)
class Column(Generic[Row]):
    heading: str
    cell: Callable[[Row], Cell]
    _: KW_ONLY
    numeric: bool = False
    width: float = 1
    """Relative to the other columns."""
    help: str = ""
    footer: Cell = ""
    printed: bool = True
    field: Field[Any, Any] | None = None
    """Set where every cell is this field of the row itself, so that a long table is searched without reading it."""
    advice: Callable[[Row], str] | None = None
    """Gives any advice on a row's cell, which the window shows there."""
    applies: Callable[[Row], bool] | None = None
    """Whether a row is asked for this `field`. The window hides it elsewhere, unless it is filled in or marked."""


def column(
    field: Field[Any, Any],
    heading: str = "",
    *,
    width: float = 1,
    footer: Cell = "",
    cell: Callable[[Any], Traced[Any]] | None = None,
    applies: Callable[[Any], bool] | None = None,
) -> Column[Any]:
    """A field of each row. `cell` gives that field with whatever stands in for it while it is empty."""
    numeric = isinstance(field, NumberField)
    return Column(
        heading or field.heading,
        cell or field.of,
        numeric=numeric,
        width=width,
        help=field.help,
        footer=footer,
        printed=not field.private,
        field=field,
        applies=applies,
    )


class Sought:
    """Some places that are looked for on a page."""

    def __init__(self, keys: Iterable[PlaceKey]) -> None:
        self.keys = set(keys)
        self.ids = {id for _, id, _ in self.keys}
        self.names = {name for _, _, name in self.keys if name}


@dataclass(frozen=True)
class Table(Generic[Row]):
    name: str
    rows: Sequence[Row]
    columns: Sequence[Column[Row]]
    _: KW_ONLY
    kind: type[Record] | None = None
    """The records that an import fills. Unless they are slots, the user also adds and deletes rows."""
    empty: str = "None."
    wide: bool = False
    """Its grid scrolls sideways. In an export, columns that are empty in every row are left out."""
    lead: int = 1
    """How many columns name a row. They stay in view."""
    telling: Sequence[Field[Any, Any]] = ()
    """What its short list shows besides a row's name and status, if it is too wide. Else its first columns."""
    grid: bool = False
    """It is read across as well as down, so it is never shown as a list."""
    sparse: bool = False
    """Export only the rows in which something is entered."""

    @property
    def is_open(self) -> bool:
        return self.kind is not None and not issubclass(self.kind, Slot)

    def find(self, key: PlaceKey) -> tuple[int, int] | None:
        """The row and column at which this place is entered."""
        return next((cell for _, cell in self.locate(Sought([key]))), None)

    def locate(self, sought: Sought) -> Iterator[tuple[PlaceKey, tuple[int, int]]]:
        """Each of these places that it has, with its row and column. A table that needs a row offers a free one."""
        if self.kind and (a_row := (self.kind.table, "", "")) in sought.keys:
            first = next((index for index, each in enumerate(self.columns) if each.field), 0)
            yield a_row, (len(self.rows) if self.is_open else 0, first)
        for across, each in enumerate(self.columns if sought.names else ()):
            if each.field is None or each.field.name in sought.names:
                for down, row in enumerate(self.rows):
                    if each.field and isinstance(row, Record) and row.id not in sought.ids:
                        continue
                    if isinstance(cell := each.cell(row), Traced) and cell.place and cell.place.key in sought.keys:
                        yield cell.place.key, (down, across)


@dataclass(frozen=True)
class Daily:
    """A table of one day, under a choice of the day. Its entries are in another table too, so it is not exported."""

    title: str
    """Heads the blank sheet that can be saved from it."""
    table_on: Callable[[date], Table[Any]]
    kind: type[Record]
    """The records that its cells enter."""
    day_of: Callable[[str], date | None]
    """The day of the record with this id."""


@dataclass(frozen=True)
class Boxes:
    """Figures side by side, with any signs between them."""

    items: Sequence[Cell]


@dataclass(frozen=True)
class Prose:
    """Running text in the body's type."""

    text: str


@dataclass(frozen=True)
class Action:
    """A button that makes some entries. It is not exported."""

    remedy: Remedy


@dataclass(frozen=True)
class Command:
    """A button that opens a dialog, which the window lists for it. It is not exported."""

    label: str
    is_main: bool = False


class Rated(str):
    """A cell's words, shown with a status's icon and color."""

    status: Status

    def __new__(cls, status: Status, words: str = "") -> Self:
        cell = super().__new__(cls, words or status.label)
        cell.status = status
        return cell


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    _: KW_ONLY
    citation: str = ""
    folded: str = ""
    """Why the section does not apply. It then shows nothing else."""
    printed: bool = True
    key: str = ""
    """Tells apart sections whose titles may repeat or change, such as one for each structure."""


@dataclass(frozen=True)
class Topic:
    """One part of an outline."""

    section: Section
    status: Status
    """The worst of the findings on it."""
    must_cover: Sequence[str]
    """What it has to say, which is shown beside the editor."""


@dataclass(frozen=True)
class Outline:
    """A document to write. The window lists the topics, and shows one at a time. It is the only block of its page."""

    topics: Sequence[Topic]


Block: TypeAlias = (
    Traced[Any] | Note | Hint | Table[Any] | Daily | Boxes | Chart | Prose | Action | Command | Section | Outline
)


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Section) and not block.folded:
            yield from flattened(block.blocks)
        elif isinstance(block, Outline):
            yield from flattened(topic.section for topic in block.topics)


def grid_cell_for(blocks: Iterable[Block], wanted: Record) -> PlaceKey | None:
    """The first cell of a grid in which typing would make this missing row."""
    grids = (block for block in flattened(blocks) if isinstance(block, Table) and block.grid)
    cells = (column.cell(row) for grid in grids for row in grid.rows for column in grid.columns)
    places = (cell.place for cell in cells if isinstance(cell, Traced) and cell.place)
    of_its_kind = (place for place in places if place.record.table == wanted.table)
    return next((place.key for place in of_its_kind if wanted.values.items() <= place.record.values.items()), None)


def offered(blocks: Iterable[Block], keys: Iterable[PlaceKey]) -> Iterator[PlaceKey]:
    """Those of these places that the user can enter among these blocks. A table is gone through once for them all."""
    sought = Sought(keys)
    for block in flattened(blocks):
        if isinstance(block, Table):
            yield from (key for key, _ in block.locate(sought))
        elif isinstance(block, Traced) and block.place and block.place.key in sought.keys:
            yield block.place.key


def offers(blocks: Iterable[Block], *keys: PlaceKey) -> bool:
    """Whether the user can enter any of these places among these blocks."""
    return any(offered(blocks, keys))
