"""The values that a document offers to a form, under keys that are the same in every workbook.

A key is made of the section, the item number, and the entry's table and field or else its label. What is printed for
each of several records is one offer with rows, so that no key holds a record's name.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from core.model import records
from core.model.fields import OptionsField, YesNoField
from core.values.quantities import Quantity
from core.values.traced import Place, Traced
from reports.documents import parts
from reports.documents.parts import Box, Cell, Certification, PageOf, Part, Ticks, Worded, flattened, values_in
from reports.documents.printout import Printout
from reports.documents.wording import KEPT, Wording
from reports.forms.maps import Kind

TOTAL = "Total"
"""The name of a table's last row."""
TICK = "X"
_JOIN = " / "
_ROWS_OFFERED, _MOST_ROWS = 30, 1000
_LONGEST_NUMBER = 3
"""A row whose name is no longer than this, such as “1a”, is known by the words in its next column."""

Where = tuple[int, int, int]
"""A cell of a document: the identity of its part, then its row and its position in the row."""


RowKey = int | str | None
"""A row's number or name, or None for a value that is not repeated."""


class Value(NamedTuple):
    text: str
    cell: Cell
    where: Where
    figure: str = ""
    """Its text without its unit."""

    @property
    def identity(self) -> Hashable:
        """It is the same for an entry or a result that is printed in several places."""
        if place := place_of(self.cell):
            return place.key
        return id(self.cell.parts) if isinstance(self.cell, Traced) and self.cell.parts else self.where


@dataclass
class Offer:
    key: str
    kind: Kind
    labels: list[str]
    """The document's own label, and then any others by which the value is known."""
    headings: list[str]
    """The titles of its item or table, and of the records that it comes from."""
    sections: tuple[str, ...]
    number: str = ""
    option: str = ""
    unit: str = ""
    role: str = ""
    """For a signature, or what is printed under one, the role that signs."""
    group: str = ""
    """What its rows are rows of, or nothing for a value that is not repeated."""
    values: dict[RowKey, Value] = field(default_factory=dict)
    row_words: dict[str, str] = field(default_factory=dict)
    """For each row that is the same in every workbook, its name and the words that it prints."""
    naming: dict[RowKey, list[Where]] = field(default_factory=dict)
    """For each named row, the cells that a form prints already if it has a row of that name."""
    needs_names: bool = False
    """Whether it is a column that means nothing without the one that names its rows."""
    spans_lines: bool = False
    """Whether its table gives several lines to one record, and this column only the first."""
    is_joined: bool = False
    """Whether it is two entries in one, which the continuation pages still print apart."""

    @property
    def title(self) -> str:
        label = f"{self.number} {self.labels[0]}".strip()
        return ": ".join(filter(None, [label, self.option if self.option != self.labels[0] else ""]))


class _Scope(NamedTuple):
    path: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    number: str = ""
    heading: str = ""
    row: int | None = None
    """Which of several records this part of the document is about."""


def place_of(cell: Cell) -> Place | None:
    if isinstance(cell, Worded | Ticks):
        return cell.values[0].place if len(cell.values) == 1 else None
    return cell.place if isinstance(cell, Traced) else None


def subject_of(cells: Iterable[Cell]) -> records.Record | None:
    """The first of the user's own rows that these cells come from."""
    places = filter(None, map(place_of, cells))
    return next((each.record for each in places if not isinstance(each.record, records.Form)), None)


def entry_row(number: int) -> str:
    """The name of a record's first line, in a table that gives a record several lines."""
    return f"entry {number}"


def leads_filled_down(rows: Sequence[Sequence[Cell]], lead: int) -> list[list[Cell]]:
    """The cells that name each row. A table leaves out those that are the same as in the row above."""
    filled: list[list[Cell]] = []
    for row in rows:
        above = filled[-1] if filled else row
        filled.append([above[n] if all(each == "" for each in row[: n + 1]) else row[n] for n in range(lead)])
    return filled


def is_question(box: Box) -> bool:
    """Whether a box holds only the document's own words, which the next box answers."""
    return isinstance(box.value, str) and not box.caption


def _as_ticks(cell: Cell) -> Ticks | None:
    if isinstance(cell, Traced):
        is_chosen = cell.place and isinstance(cell.place.field, OptionsField | YesNoField)
        return parts.ticks(cell) if is_chosen or isinstance(cell.value, bool) else None
    return cell if isinstance(cell, Ticks) else None


def offers_of(printout: Printout) -> dict[str, Offer]:
    """Every offer by its key, in the document's order."""
    collector = _Collector(printout)
    collector.collect(printout.parts, _Scope(sections=(printout.report.title,)))
    return collector.offers


class _Collector:
    def __init__(self, printout: Printout) -> None:
        self.offers: dict[str, Offer] = {}
        self._wording, self._book = Wording(printout), printout.book
        self._subjects: defaultdict[Hashable, list[str]] = defaultdict(list)
        self._seen = Counter[Hashable]()

    def collect(self, run: Iterable[Part], scope: _Scope) -> None:
        for part in run:
            match part:
                case parts.Cover():
                    cover = scope._replace(path=("cover",))
                    self._boxes(part, [Box(part.name), *part.facts, *part.figures], cover)
                    self.collect(part.parts, cover)
                case parts.Section():
                    self.collect(part.parts, self._inside(part, scope))
                case parts.Form():
                    scope = self._form(part, scope)
                case parts.Facts():
                    self._boxes(part, part.boxes, self._about(subject_of(box.value for box in part.boxes), scope))
                case parts.KeyFigures():
                    self._boxes(part, [each for each in part.items if isinstance(each, Box)], scope)
                case parts.Calculation():
                    steps = [Box(step.result, step.label) for step in part.steps]
                    self._boxes(part, steps, scope._replace(heading=part.title))
                case parts.Prose():
                    self._boxes(part, [Box(each) for each in part.spans if isinstance(each, Traced)], scope)
                case parts.Enclosure():
                    self._boxes(part, [Box(part.files, part.purpose)], scope)
                case parts.Table():
                    self._table(part, scope)
                case parts.Certification():
                    self._certification(part, scope)

    def _about(self, subject: records.Record | None, scope: _Scope) -> _Scope:
        if subject is None or scope.row:
            return scope
        known = self._subjects[scope.path, scope.number]
        if subject.id not in known:
            known.append(subject.id)
        return scope._replace(row=known.index(subject.id) + 1)

    def _named_in(self, title: str, cells: Iterable[Cell]) -> records.Record | None:
        """The record whose name is in a title, if the title's part of the document is about that record."""
        for place in filter(None, map(place_of, cells)):
            record = place.record
            names = [] if isinstance(record, records.Form) else [each.typed(record) for each in record.naming()]
            if any((name := self._book.text(each)) and name in title for each in names):
                return record
        return None

    def _inside(self, section: parts.Section, scope: _Scope) -> _Scope:
        scope = scope._replace(number="", heading="")
        values = (value for part in flattened(section.parts) for value in values_in(part))
        # A structure may be called “1”, or “Storage”, which is in a worksheet's own title.
        is_fixed = section.anchor and not scope.path
        if not is_fixed and (subject := self._named_in(section.title, list(values)[:3])):
            return self._about(subject, scope)
        path = (section.anchor,) if section.anchor else (*scope.path, section.title)
        return scope._replace(path=path, sections=(*scope.sections, section.heading))

    def _form(self, form: parts.Form, outer: _Scope) -> _Scope:
        """Gives the scope for what follows, since a table may belong to the form's last item."""
        item = scope = outer
        for index, row in enumerate(form.rows):
            cells = [box.value for box in row.boxes]
            if row.number or row.title:
                item = scope = outer._replace(number=row.number.rstrip(".") or item.number, heading=row.title)
            if subject := subject_of(cells):
                scope = self._about(subject, item)
            elif any(map(place_of, cells)):
                scope = item
            self._boxes(form, row.boxes, scope, index)
        return item if form.rows and not form.rows[-1].boxes else outer._replace(number="", heading="")

    def _boxes(self, part: Part, boxes: Sequence[Box], scope: _Scope, row: int = 0) -> None:
        question = ""
        for index, box in enumerate(boxes):
            if is_question(box):
                question = str(box.value)
                continue
            place = place_of(box.value)
            label = box.caption or question or scope.heading or (place.field.label if place and place.field else "")
            name = f"{place.record.table}.{place.field.name}" if place and place.field else label
            key = _JOIN.join(filter(None, [*scope.path, scope.number, name]))
            group = _JOIN.join([*scope.path, scope.number]) if scope.row else ""
            offer = Offer(key, Kind.TEXT, [label], [scope.heading], scope.sections, scope.number, group=group)
            self._add(offer, box.value, (id(part), row, index), [scope.row if group else None], unit=True)
            if index and name.endswith(".range_side"):
                self._range(offer, boxes[index - 1].value, box.value, (id(part), row, -1), scope.row)

    def _range(self, offer: Offer, number: Cell, side: Cell, where: Where, row: RowKey) -> None:
        """Offer a survey range with its side, as in “24 E”, since most forms have one box for both."""
        values = [each for cell in (number, side) for each in (cell.values if isinstance(cell, Ticks) else [cell])]
        entries = [each for each in values if isinstance(each, Traced)]
        words = " ".join(str(each.value) for each in entries if each.value is not None)
        joined = replace(offer, key=f"{offer.key} with range", labels=["Range number, east or west"], is_joined=True)
        self._add(joined, Worded(words, entries), where, [row], unit=True)

    def _unique(self, key: str, row: RowKey) -> str:
        self._seen[key, row] += 1
        return key if self._seen[key, row] == 1 else f"{key} ({self._seen[key, row]})"

    def _add(self, offer: Offer, cell: Cell, where: Where, rows: Sequence[RowKey], *, unit: bool) -> list[Offer]:
        """Offer a cell as text, and as a tick for each of its options."""
        if isinstance(cell, PageOf):
            return []
        text, ticks, place = self._wording.text(cell, unit=unit), _as_ticks(cell), place_of(cell)
        if isinstance(cell, Ticks):
            text = ", ".join(option for option, ticked in cell.options if ticked)
        made = [(offer, text)] + [
            (replace(offer, key=f"{offer.key} = {option}", kind=Kind.CHECK, option=option), TICK * ticked)
            for option, ticked in (ticks.options if ticks and not text.endswith(KEPT) else ())
        ]
        added = []
        # Several statements in one cell have no text of their own.
        for each, shown in made[1:] if isinstance(cell, Ticks) and len(cell.values) != 1 else made:
            each = replace(each, key=self._unique(each.key, rows[0]))
            if each.key not in self.offers:
                labels = [*each.labels, *([place.field.label] if place and place.field else [])]
                self.offers[each.key] = replace(
                    each,
                    labels=list(dict.fromkeys([*labels, *([cell.label] if isinstance(cell, Traced) else [])])),
                    headings=[*each.headings, *([place.record.title] if place else [])],
                    unit=cell.unit if isinstance(cell, Quantity) else "",
                    values={},
                    naming={},
                )
            added.append(self.offers[each.key])
            added[-1].values.update(
                dict.fromkeys(rows, Value(shown, cell, where, self._wording.text(cell, unit=False)))
            )
        return added

    def _table(self, table: parts.Table[Any], scope: _Scope) -> None:
        title = table.caption or ", ".join(each.heading for each in table.columns[:2])
        group = self._unique(_JOIN.join([*scope.path, *([f"#{scope.row}"] if scope.row else []), title]), None)
        cells = table.cells
        leads = leads_filled_down(cells, min(table.lead, len(table.columns)))
        names = [" ".join(map(self._wording.text, lead)).strip() for lead in leads]
        own_words = [n for n in range(table.lead, len(table.columns)) if all(_is_own_words(row[n]) for row in cells)]
        counts = Counter([*names, "", TOTAL])
        words = {
            name: " ".join(str(row[n]) for n in own_words[:1] if len(name) <= _LONGEST_NUMBER) or name
            for name, lead, row in zip(names, leads, cells, strict=True)
            if counts[name] == 1 and not any(map(_is_typed, lead))
        }
        further = [row for row in cells if table.lead and all(each == "" for each in row[: table.lead])]
        keys: list[list[RowKey]] = []
        entries = 0
        for index, (row, name) in enumerate(zip(cells, names, strict=True), 1):
            is_first = not any(row is each for each in further)
            entries += is_first
            keys.append([index, *[name] * (name in words), *[entry_row(entries)] * is_first])
        for position, column in enumerate(table.columns):
            key = self._unique(_JOIN.join([group, f"{column.letter} {column.heading}".strip()]), None)
            offer = Offer(
                key, Kind.TEXT, [column.heading], [scope.heading, table.caption], scope.sections, column.letter
            )
            offer.group, offer.row_words, offer.needs_names = group, words, position >= table.lead > 0
            offer.spans_lines = bool(further) and all(row[position] == "" for row in further)
            for index, (row, name) in enumerate(zip(cells, names, strict=True)):
                printed = [*range(table.lead), *(own_words[:1] if len(name) <= _LONGEST_NUMBER else [])]
                for added in self._add(offer, row[position], (id(table), index, position), keys[index], unit=False):
                    added.naming[name] = [(id(table), index, n) for n in printed]
            if not cells:
                self.offers[key] = offer
            if column.footer != "" and position >= table.lead:
                self._add(offer, column.footer, (id(table), len(cells), position), [TOTAL], unit=False)

    def _certification(self, part: Certification, scope: _Scope) -> None:
        key, headings = f"signature{_JOIN}{part.line}", [f"{part.role} {part.signed_as} signature certification"]
        sections = (*scope.sections, part.line.rpartition("-")[0].replace("-", " "))
        signature = Offer(key, Kind.SIGNATURE, [f"{part.signed_as}'s signature"], headings, sections, role=part.role)
        signature.values[None] = Value(part.line, part.role, (id(part), -1, 0))
        self.offers[key] = signature
        for index, value in enumerate(signer_details(part)):
            place = value.place
            name = f"{place.record.table}.{place.field.name}" if place and place.field else value.label
            also = ["Print name", "Name"] if index == 0 else ["Title"] if "title" in name else []
            offer = Offer(f"{key}{_JOIN}{name}", Kind.TEXT, [value.label, *also], headings, sections, role=part.role)
            self._add(offer, value, (id(part), 0, index), [None], unit=True)


def signer_details(certification: Certification) -> list[Traced[Any]]:
    return [*certification.signer, *([] if certification.checked_by is None else [certification.checked_by])]


def _is_typed(cell: Cell) -> bool:
    """Whether a cell is the user's own text, such as a name."""
    return place_of(cell) is not None and _as_ticks(cell) is None


def _is_own_words(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(cell)


def rows_of(offer: Offer, chosen: RowKey = None) -> dict[RowKey, str]:
    """The rows that a box can take, each with words for it. A form may have more rows than this workbook."""
    if not offer.group:
        return {}
    numbers = range(1, max(_ROWS_OFFERED, sum(isinstance(key, int) for key in offer.values)) + 1)
    rows: dict[RowKey, str] = {**offer.row_words}  # type: ignore[dict-item]
    rows |= {entry_row(n): f"Entry {n}" for n in numbers if offer.spans_lines}
    rows |= {n: f"Row {n}" for n in numbers}
    rows |= {key: str(key) for key in (chosen, *[TOTAL] * (TOTAL in offer.values)) if key and key not in rows}
    return {
        key: ": ".join(filter(None, [words, offer.values[key].text[:40] if key in offer.values else ""]))
        for key, words in rows.items()
    }


def rows_after(offer: Offer, row: RowKey) -> list[RowKey]:
    """The rows that follow one, of the same sort: named, numbered, or entries."""
    numbers = range(1, _MOST_ROWS)
    sorts: list[list[RowKey]] = [list(offer.row_words), list(numbers), list(map(entry_row, numbers))]
    return next((each[each.index(row) + 1 :] for each in sorts if row in each), [])
