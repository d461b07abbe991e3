"""A layout's table as a Qt model. Cells are worked out only when looked at, and repainted only when they change."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from core.files import faults
from core.layout.blocks import Cell, Rated, Table
from core.model.edits import Edit, why_unreadable
from core.model.fields import FilesField, LinkField, OptionsField, YesNoField
from core.model.records import Record
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.traced import Place, PlaceKey, Traced
from ui.session import Session
from ui.widgets.basics import tip
from ui.widgets.entries import editable_text, entered_text, stand_in_note

Index = QModelIndex | QPersistentModelIndex
Marks = Mapping[PlaceKey, Finding]
"""The worst finding on each entry, which may be another page's."""
Role = Qt.ItemDataRole

_ROOT = QModelIndex()
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TYPED = _SHOWN | Qt.ItemFlag.ItemIsEditable
_FOOTER = object()
_MOST_CELLS_KEPT = 3000
MOST_ROWS_READ = 100
"""A longer table is read only where it is in view, and its rows do not wrap."""


class Look(NamedTuple):
    text: str
    is_input: bool = False
    is_listed: bool = False
    """Chosen from a menu, not typed."""
    faint: bool = False
    bold: bool = False
    mark: Status | None = None
    problem: str = ""
    icon: Status | None = None
    headline: str = ""
    """Of the finding that marks it."""
    key: PlaceKey | None = None
    """The place that is entered in it."""
    advice: str = ""


class TableModel(QAbstractTableModel):
    reshaped = Signal()
    """Rows or long texts have changed, so heights may have."""

    def __init__(self, session: Session, table: Table[Any], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session, self.table = session, table
        self.rows: list[Any] = []
        self.cursor: tuple[int, int] | None = None
        """The row and column of the view's current cell."""
        self._marks: Marks = {}
        self._looks: dict[tuple[int, int], Look] = {}
        self._new_row: Record | None = None
        self._order: dict[object, int] = {}
        self._hidden: set[object] = set()
        self._identities: list[object] = []
        self._newest_id = ""
        self.show(table, {})

    def show(self, table: Table[Any], marks: Marks) -> None:
        headings = [column.heading for column in self.table.columns]
        self._marks = marks
        rows = self._arranged(table)
        same = len(rows) == len(self._identities) and all(map(operator.is_, rows, self.rows))
        identities = self._identities if same else [_identity(index, each) for index, each in enumerate(rows)]
        before = len(self._identities)
        moved = _fields(table) != _fields(self.table) or identities[:before] != self._identities
        entry = self._cell_being_entered()
        if entry and (moved or _key(self._cell_of(table, rows[entry[0]], entry[1])) != self.session.entering):
            self.hold_still()
            return
        if moved:
            self._reset(table, rows)
            return
        if grown := len(rows) > before:
            self.beginInsertRows(_ROOT, before, len(rows) - 1)
        self.table, self.rows, self._identities = table, rows, identities
        if grown:
            self.endInsertRows()
        renamed = headings != [column.heading for column in table.columns]
        if renamed:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)
        if self._repaint_changed() or grown or renamed:
            self.reshaped.emit()

    def hold_still(self) -> None:
        """Keep the present rows and columns, with their values up to date, until the entry in one of them ends."""
        self.session.postpone_layout()
        if self.table.kind and self.table.is_open and isinstance(last := self.rows[-1], Record):
            # The entry may have made a row of the blank one.
            self.rows[-1] = self.session.book.get(self.table.kind, last.id) or last
        self._repaint_changed()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """As in a spreadsheet, rows are sorted once and then stay put while they are edited."""
        rows = list(enumerate(self.table.rows))
        if column >= 0:
            cell = self.table.columns[column].cell
            rows.sort(key=lambda each: self._sort_key(cell(each[1])), reverse=order == Qt.SortOrder.DescendingOrder)
        self._order = {_identity(*each): rank for rank, each in enumerate(rows)} if column >= 0 else {}
        self._rearrange()

    def filter(self, text: str) -> None:
        def matches(each: Any) -> bool:
            return any(text.casefold() in self._text(column.cell(each)).casefold() for column in self.table.columns)

        self._hidden = {_identity(*each) for each in enumerate(self.table.rows) if text and not matches(each[1])}
        self._rearrange()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.table.columns):
            if role == Role.DisplayRole:
                return self.table.columns[section].heading
            if role == Role.ToolTipRole:
                return tip(self.table.columns[section].help)
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self.look(index.row(), index.column()).text
        if role == Role.EditRole:
            cell = self.cell(index.row(), index.column())
            return (
                editable_text(self.session.book, cell) if isinstance(cell, Traced) and cell.place else self._text(cell)
            )
        if role == Role.ToolTipRole:
            look = self.look(index.row(), index.column())
            cell = self.cell(index.row(), index.column())
            source = stand_in_note(self.session.book, cell) if isinstance(cell, Traced) else ""
            said = look.problem or look.advice or look.headline
            return tip(said) + tip(source) + tip(self.table.columns[index.column()].help)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        look = self.look(index.row(), index.column())
        return _TYPED if look.is_input and not look.is_listed and self.session.editable else _SHOWN

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        place = self.place(index.row(), index.column()) if index.isValid() else None
        if place is None or (self.is_new_row(index.row()) and not str(value).strip()):
            return False
        return self.session.type(place, str(value))

    def cell(self, down: int, across: int) -> Cell:
        return self._cell_of(self.table, self.rows[down], across)

    def _cell_of(self, table: Table[Any], each: Any, across: int) -> Cell:
        column = table.columns[across]
        if each is self._new_row and column.field is None and not isinstance(column.cell(each), Traced):
            return ""
        return column.footer if each is _FOOTER else column.cell(each)

    def place(self, down: int, across: int) -> Place | None:
        cell = self.cell(down, across)
        return cell.place if isinstance(cell, Traced) else None

    def look(self, down: int, across: int) -> Look:
        if (down, across) not in self._looks:
            try:
                self._looks[down, across] = self._advised(self._work_out(down, across), down, across)
            except Exception as error:
                # Qt asks for a cell while it paints, where the page could not catch this.
                problem = faults.explained(error, "in this column")
                self._looks[down, across] = Look("Error", mark=Status.NOT_MET, problem=problem)
        return self._looks[down, across]

    @property
    def existing(self) -> int:
        return sum(each is not self._new_row and each is not _FOOTER for each in self.rows)

    def problems(self) -> list[str]:
        """Why the text in some cells is no value, for the cells that have been in view."""
        if len(self.rows) <= MOST_ROWS_READ:
            for down in range(len(self.rows)):
                for across in range(len(self.table.columns)):
                    self.look(down, across)
        reasons = (
            f"{self.table.columns[across].heading}: {look.problem}"
            for (_, across), look in self._looks.items()
            if look.problem
        )
        return list(dict.fromkeys(reasons))[:3]

    def advice(self) -> list[str]:
        """The advice on the cells, once for a row that has it twice. Half of a number is not yet a mistake."""
        advised = [across for across, each in enumerate(self.table.columns) if each.advice]
        looks = [
            (down, self.look(down, across)) for down in range(len(self.rows) if advised else 0) for across in advised
        ]
        lines = []
        for down, look in looks:
            if look.key and look.key == self.session.entering:
                self.session.postpone_layout()
            elif look.advice:
                lines.append(f"{Status.ADVICE.label} for {self.look(down, 0).text}: {look.advice}")
        return list(dict.fromkeys(lines))

    def is_new_row(self, down: int) -> bool:
        return self.rows[down] is self._new_row

    def is_footer(self, down: int) -> bool:
        return self.rows[down] is _FOOTER

    def identity(self, down: int) -> object:
        """What a row is known by while others come and go."""
        return self._identities[down]

    def row_of(self, identity: object) -> int | None:
        return self._identities.index(identity) if identity in self._identities else None

    def worst_mark(self, down: int) -> Status | None:
        marks = (self.look(down, across).mark for across in range(len(self.table.columns)))
        return min(filter(None, marks), key=lambda mark: mark.rank, default=None)

    def position_of(self, key: PlaceKey) -> QModelIndex | None:
        if (found := self.table.find(key)) is None:
            return None
        down, across = found
        wanted = _identity(down, self.table.rows[down]) if down < len(self.table.rows) else self._identities[-1]
        return self.index(self._identities.index(wanted), across) if wanted in self._identities else None

    def write(self, description: str, cells: Iterable[tuple[int, int, str]]) -> None:
        """Enter many cells as one edit. Rows past the end are added where the table allows it."""
        self.session.workbook.require_writable()
        edit, kind = Edit(self.session.book, description), self.table.kind
        added: dict[int, Record] = {}
        existing, places = self.existing, []
        for down, across, text in cells:
            if down < existing:
                cell = self.cell(down, across)
            elif not text.strip():
                continue
            else:
                assert kind
                cell = self.table.columns[across].cell(added.setdefault(down, kind.of({})))
            place = cell.place if isinstance(cell, Traced) else None
            if place and place.field and not isinstance(place.field, FilesField):
                edit.enter(place.record, place.field, text)
                places.append(place)
        self.session.apply(edit.tidy(*places))

    def records(self, rows: Iterable[int]) -> list[Record]:
        return [self.rows[down] for down in rows if isinstance(self.rows[down], Record) and not self.is_new_row(down)]

    def _cell_being_entered(self) -> tuple[int, int] | None:
        if (entering := self.session.entering) is None or self.cursor is None:
            return None
        # In a row's form, the entry need not be in the cursor's column.
        in_row = ((self.cursor[0], across) for across in range(len(self.table.columns)))
        return next((cell for cell in in_row if self.look(*cell).key == entering), None)

    def _rearrange(self) -> None:
        self._reset(self.table, self._arranged(self.table))

    def _reset(self, table: Table[Any], rows: list[Any]) -> None:
        self.beginResetModel()
        self.table, self.rows, self._looks, self.cursor = table, rows, {}, None
        self._identities = [_identity(index, each) for index, each in enumerate(rows)]
        self.endResetModel()
        self.reshaped.emit()

    def _arranged(self, table: Table[Any]) -> list[Any]:
        rows: Sequence[Any] = table.rows
        if self._order or self._hidden:
            kept = [each for each in enumerate(rows) if _identity(*each) not in self._hidden]
            rows = [
                each for _, each in sorted(kept, key=lambda each: self._order.get(_identity(*each), len(self._order)))
            ]
        if table.kind and table.is_open and self.session.editable:
            # Rows stand in the order of their ids, so the new one's must be made after any other row's.
            newest = "".join(each.id for each in self.session.book.rows(table.kind)[-1:])
            if (
                self._new_row is None
                or (newest != self._newest_id and newest >= self._new_row.id)
                or self._is_saved(self._new_row)
            ):
                self._new_row = table.kind.of({})
            self._newest_id = newest
            return [*rows, self._new_row]
        return (
            [*rows, _FOOTER] if rows and any(isinstance(each.footer, Traced) for each in table.columns) else list(rows)
        )

    def _is_saved(self, row: Record) -> bool:
        return self.session.book.get(type(row), row.id) is not None

    def _repaint_changed(self) -> bool:
        """Whether a text that may wrap has changed."""
        old, self._looks = self._looks, {}
        if len(old) > _MOST_CELLS_KEPT:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(self.table.columns) - 1))
            return False
        changed = [position for position, look in old.items() if self.look(*position) != look]
        for position in changed:
            self.dataChanged.emit(self.index(*position), self.index(*position))
        return any(
            not self.table.columns[across].numeric or old[down, across].problem or self.look(down, across).problem
            for down, across in changed
        )

    def _work_out(self, down: int, across: int) -> Look:
        cell = self.cell(down, across)
        if not (isinstance(cell, Traced) and (place := cell.place)):
            icon = cell.status if isinstance(cell, Rated) else None
            return Look(self._text(cell), bold=self.rows[down] is _FOOTER, icon=icon)
        book, listed = self.session.book, isinstance(place.field, OptionsField | LinkField | YesNoField | FilesField)
        finding = self._finding_on(place, down, across)
        status, headline = (finding.status, finding.headline) if finding else (None, "")
        if self.is_new_row(down):
            return Look(
                "Add a row…" if across == 0 else "", True, listed, True, mark=status, headline=headline, key=place.key
            )
        entered, problem = entered_text(book, cell), why_unreadable(book, place)
        text, mark = entered or book.text(cell) + cell.remark, Status.NOT_MET if problem else status
        return Look(text, True, listed, not entered, mark=mark, problem=problem, headline=headline, key=place.key)

    def _advised(self, look: Look, down: int, across: int) -> Look:
        advise = self.table.columns[across].advice
        advice = advise(self.rows[down]) if advise else ""
        return look._replace(icon=Status.ADVICE, advice=advice) if advice else look

    def _finding_on(self, place: Place, down: int, across: int) -> Finding | None:
        if self.is_new_row(down):
            return self._marks.get((place.record.table, "", "")) if across == 0 else None
        return self._marks.get(place.key)

    def _text(self, cell: Cell) -> str:
        return cell if isinstance(cell, str) else self.session.book.text(cell)

    def _sort_key(self, cell: Cell) -> tuple[int, Any]:
        if isinstance(cell, Traced) and isinstance(cell.value, Decimal | date):
            return isinstance(cell.value, date), cell.value
        text = self._text(cell)
        return 2 if text else 3, text.casefold()


def _fields(table: Table[Any]) -> list[object]:
    return [column.field for column in table.columns]


def _key(cell: Cell) -> PlaceKey | None:
    return cell.place.key if isinstance(cell, Traced) and cell.place else None


def _identity(index: int, each: object) -> object:
    return each.id if isinstance(each, Record) else each if each is _FOOTER else index
