"""Where a filing's pages disagree with its embedded data.

A printed value is identified by its label, beside it or at the head of its column, and by the names in its row or in a
heading above it. One that cannot be identified is passed over, so that a different layout raises no false alarm.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

from dateutil import parser

from core.rules.findings import Finding
from core.rules.verdicts import Status
from reports.documents.parts import Certification
from reports.documents.wording import TICKED, UNTICKED
from reports.filing.page_text import Cell, Row, page_count_in
from reports.filing.statements import Part, Statement
from reports.pdf.style import printable

_ITEM_NUMBER = re.compile(r"^(?:box )?(?:\d{1,2}[a-z]?|[a-z])\. ")
_REMARK = re.compile(r"\s*\((?:map|kept)\)$")
_NUMBER = re.compile(r"(-?\d[\d,]*(?:\.\d+)?) ?(?:[^\d\s,.:/-][^\d]{0,20})?")
_DATE = re.compile(r"[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}|\d{1,2}/\d{1,2}/\d{4}|\d{4}-\d\d-\d\d")
_NOT_MET = re.compile(r"not met\b", re.IGNORECASE)
_ASCII = re.compile(r"[ -~]+")
_TICK = re.compile(f"[{TICKED}{UNTICKED}]")
_BLANK = "—"
_NO_SUCH_ROW = "no such row"
_HEADINGS_IN_REACH, _TEXTS_KEPT = 12, 2**15
_LARGEST_NUMBERED_HEADING = 13
"""In points. A number in larger type is a figure in a box, not the name of a field or structure."""


class Disagreement(NamedTuple):
    entry: str
    page: int | None
    printed: str
    embedded: str

    def __str__(self) -> str:
        if self.page is None and self.printed:
            return f"{self.entry}: the file has {self.printed}, but was made with {self.embedded}."
        if self.page is None:
            return f"{self.entry}: the data gives {self.embedded}, which no page prints."
        return f"{self.entry}: page {self.page} prints {self.printed}, but the data gives {self.embedded}."


class _Reading(NamedTuple):
    """A printed value, with the keys of the words around it."""

    page: int
    text: str
    label: str
    headings: tuple[str, ...]
    row: tuple[tuple[str, str], ...] = ()
    """In a table, each cell's column label and text. Otherwise it is empty."""


@lru_cache(maxsize=_TEXTS_KEPT)
def _key(text: str) -> str:
    """Text without what wrapping, capitals and item numbers may change."""
    return re.sub(r"[\W_]+", "", _ITEM_NUMBER.sub("", _REMARK.sub("", text.casefold())))


@lru_cache(maxsize=_TEXTS_KEPT)
def _name_key(text: str) -> str:
    """A name as it is printed, without what wrapping may change. Fields 1-1, 1.1 and 11 stay distinct."""
    return "".join(printable(_REMARK.sub("", text)).casefold().split())


@lru_cache(maxsize=_TEXTS_KEPT)
def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_REMARK.sub("", text)))


@lru_cache(maxsize=_TEXTS_KEPT)
def _mentions(heading: str, name: str) -> bool:
    """Whether a heading has the name as whole words. A number must stand alone: “Worksheet 4” is not pond 4."""
    words = r"\s*".join(map(re.escape, _name_key(name)))
    before = "(?:^|: )" if _is_number(name) else r"(?<!\w)"
    return bool(re.search(rf"{before}{words}(?!\w|[.-]\w)", heading.casefold()))


def agrees(statement: Statement, printed: str) -> bool | None:
    """Whether the printed text is the statement's value, or None if it is no value of that kind."""
    text, value = _REMARK.sub("", printed).replace("\u2212", "-"), statement.value
    if text == statement.text:
        return True
    if boxes := _TICK.findall(statement.text):
        return boxes == _TICK.findall(text) if _key(text) == _key(statement.text) else None
    if text == _BLANK:
        return value is None
    if statement.part is Part.WORDS:
        return _name_key(text) == _name_key(statement.text)
    if isinstance(value, Decimal | int) and not isinstance(value, bool):
        if not (found := _NUMBER.fullmatch(text)):
            return None
        number = Decimal(found[1].replace(",", ""))
        return abs(number - value) * 2 <= Decimal(10) ** -len(found[1].partition(".")[2]) or found[1] == statement.text
    if isinstance(value, date):
        try:
            return parser.parse(text).date() == value if _DATE.fullmatch(text) else None
        except ValueError:
            return False
    if _key(text) == _key(statement.text):
        return True
    return False if _key(text) in map(_key, statement.alternatives) else None


def _column_label(cell: Cell, header: Row) -> str:
    above = [each for each in header if each.shares_column_with(cell)]
    return _key(above[0].text) if len(above) == 1 else ""


def _readings(pages: Sequence[Sequence[Row]], labels: Container[str]) -> Iterator[_Reading]:
    headings: tuple[str, ...] = ()
    for number, rows in enumerate(pages, 1):
        header: Row = []
        sizes = Counter(cell.size for row in rows for cell in row)
        for above, row in zip([[], *rows], rows, strict=False):
            if page_count_in(row):
                continue
            if labelled := [cell for cell in row if cell.label]:
                yield from (_Reading(number, cell.text, _key(cell.label), headings) for cell in labelled)
                header = []
                continue
            if len(row) > 1 and _TICK.match(row[-1].text) and not header:
                yield _Reading(number, row[-1].text, _key(row[-2].text), headings)
                continue
            keys = [_key(cell.text) for cell in row]
            is_figure = any(_is_number(cell.text) for cell in row)
            is_large = row[0].size > sizes.most_common(1)[0][0] + 1
            is_box = is_large and row[0].size > _LARGEST_NUMBERED_HEADING and _is_number(row[0].text)
            if len(row) <= 2 and is_large and not is_box:
                headings, header = (row[0].text, *headings[:_HEADINGS_IN_REACH]), []
            elif is_box and above is not header:
                header = []
            elif len(row) == 2 and keys[0] in labels and keys[1] not in labels:
                yield _Reading(number, row[1].text, keys[0], headings)
            elif (
                not is_figure
                and any(key in labels for key in keys)
                and (not header or sum(key in labels for key in keys) * 2 >= len(row))
            ):
                header = row
            elif header and all(any(map(cell.shares_column_with, header)) for cell in row if _key(cell.text)):
                is_box = is_box or row[0].size > header[0].size + 1
                cells = tuple((_column_label(cell, header), cell.text) for cell in row)
                for label, text in cells:
                    if label:
                        yield _Reading(number, text, label, headings, () if is_box else cells)
                header = [] if is_box else header
            elif len(row) > 1 or row[0].right - row[0].left > 300:
                header = []
                if len(row) == 2:
                    yield _Reading(number, row[1].text, keys[0], headings)


_ByName: TypeAlias = Mapping[str, Mapping[str, list[int]]]
"""The numbers of some statements, by the first name of their row and then by its last."""


class _Row(NamedTuple):
    """The keys of a printed row's cells."""

    cells: frozenset[str]
    names: frozenset[str]
    """Those that may name it. A slope of 3 does not make a row field 3's."""


class _Index:
    """The statements, by label and by the first and last names of their row."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.statements = list(statements)
        self.by_label: defaultdict[str, _ByName] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        self.name_labels: set[str] = set()
        self.entry_labels: set[str] = set()
        self._row_keys = cache(self._keys_of)
        self._names = cache(lambda names: frozenset(map(_name_key, names)))
        texts: set[str] = set()
        for number, each in enumerate(self.statements):
            texts.update((each.label, each.text), each.row_names)
            if (label := _key(each.label)) and label != "no":  # A column headed “No.” is not the answer No.
                first, last = (_name_key(each.row_names[end]) if each.row_names else "" for end in (0, -1))
                self.by_label[label][first][last].append(number)
                if each.part is Part.NAME:
                    self.name_labels.add(label)
                elif each.binding:
                    self.entry_labels.add(label)
        self.texts = set(map(_name_key, texts))

    def candidates(self, reading: _Reading) -> tuple[Statement, ...]:
        """The statements that a printed value may be."""
        by_name = self.by_label.get(reading.label, {})
        return tuple(self._in_table(reading, by_name) if reading.row else self._under_headings(reading, by_name))

    def is_unknown_row(self, reading: _Reading) -> bool:
        """Whether the text names a row of entries, and is nowhere in the data. A row of results need not be."""
        opens_row = reading.row[:1] == ((reading.label, reading.text),) and reading.label in self.name_labels
        if not opens_row or _name_key(reading.text) in self.texts:
            return False
        return sum(label in self.entry_labels for label, _ in reading.row[1:]) > 1

    def _keys_of(self, row: tuple[tuple[str, str], ...]) -> _Row:
        naming = (
            text for at, (label, text) in enumerate(row) if not at or label in self.name_labels or not _is_number(text)
        )
        return _Row(frozenset(_name_key(text) for _, text in row), frozenset(map(_name_key, naming)))

    def _in_table(self, reading: _Reading, by_name: _ByName) -> list[Statement]:
        cells, names = self._row_keys(reading.row)
        near = (
            self.statements[number]
            for first in sorted((by_name.keys() & cells) - {""})
            for number in sorted(each for last in by_name[first].keys() & cells for each in by_name[first][last])
        )
        found = [
            (each, keys)
            for each in near
            if (keys := self._names(each.row_names)) <= (cells if each.part is Part.NAME_BY_VALUES else names)
        ]
        own = [each for each, _ in found if each.part is Part.NAME]
        is_known = _name_key(reading.text) in (_name_key(each.text) for each in own)
        unwanted = (Part.NAME, Part.NAME_BY_VALUES) if is_known else (Part.NAME,)
        found = [(each, keys) for each, keys in found if each.part not in unwanted]
        # An application is named by its date and field, so its acres are not the field's.
        namings = {keys for _, keys in found}
        return [each for each, keys in found if not (each.binding and any(keys < others for others in namings))]

    def _under_headings(self, reading: _Reading, by_name: _ByName) -> list[Statement]:
        def values(by_last: Mapping[str, list[int]]) -> list[Statement]:
            in_order = (self.statements[each] for each in sorted(chain.from_iterable(by_last.values())))
            return [each for each in in_order if each.part is not Part.NAME]

        named = [each for key, group in by_name.items() if key for each in values(group)]
        unnamed = values(by_name.get("", {}))
        for heading in reading.headings:
            if found := [each for each in named if all(_mentions(heading, name) for name in each.row_names)]:
                longest = max(len("".join(each.row_names)) for each in found)
                return [*(each for each in found if len("".join(each.row_names)) == longest), *unnamed]
        return [*unnamed, *(each._replace(binding=False) for each in named)] if unnamed else []


def value_disagreements(statements: Iterable[Statement], pages: Sequence[Sequence[Row]]) -> list[Disagreement]:
    """Printed values that the data does not hold, and values in the data that are not printed where they belong."""
    index, found = _Index(statements), list[Disagreement]()
    groups: defaultdict[tuple[Statement, ...], list[_Reading]] = defaultdict(list)
    for reading in _readings(pages, index.by_label):
        groups[index.candidates(reading)].append(reading)
    for candidates, readings in groups.items():
        found += _disagreements_among(candidates, readings)
    explained = {(each.page, each.printed) for each in found}
    found += [
        Disagreement("A row", each.page, each.text, _NO_SUCH_ROW)
        for readings in groups.values()
        for each in readings
        if index.is_unknown_row(each) and (each.page, each.text) not in explained
    ]
    return sorted(set(found), key=lambda each: (each.page, each.entry))


def _disagreements_among(candidates: Sequence[Statement], readings: Sequence[_Reading]) -> Iterator[Disagreement]:
    """Where readings that may each be any of these statements do not fit them."""
    binding = {(each.entry, each.text): each for each in candidates if each.binding}.values()
    texts = {each.text for each in binding}
    if not binding or not all(each.text in texts for each in candidates):
        return
    repeats = Counter(reading.text for reading in readings)
    unprinted = [each for each in binding if not any(agrees(each, text) for text in repeats)]
    belied: dict[str, Statement | None] = {}
    for text, count in repeats.items():
        holders = sum(bool(agrees(each, text)) for each in binding)
        if not holders or (unprinted and count > holders and len(readings) >= len(binding)):
            belied[text] = next((each for each in (*unprinted, *binding) if agrees(each, text) is False), None)
    for reading in readings:
        if other := belied.get(reading.text):
            yield Disagreement(other.entry, reading.page, reading.text, other.text)


def status_disagreements(findings: Sequence[Finding], pages: Sequence[Sequence[Row]]) -> list[Disagreement]:
    """Requirements that a page says are not met although the data meets them.

    The opposite case is no disagreement: the rules may be stricter now, and the finding is open in any event.
    """
    by_title: defaultdict[str, list[Finding]] = defaultdict(list)
    for each in findings:
        for words in (each.rule.title, f"{each.rule.title} {each.citation}"):
            by_title[_key(words)].append(each)
    found = []
    for number, rows in enumerate(pages, 1):
        title: Cell | None = None
        for row in rows:
            # A requirement may be named once for a run of rows, which then leave its column empty.
            carried: Cell | None = title if title and row[0].left > title.right else None
            title = next((cell for cell in row if _key(cell.text) in by_title), carried)
            if title and any(_NOT_MET.match(cell.text) for cell in row):
                subjects = {"", *(_key(cell.text) for cell in row)}
                meant = [each for each in by_title[_key(title.text)] if _key(each.subject_name) in subjects]
                if meant and all(each.status is Status.MET for each in meant):
                    found.append(Disagreement(meant[0].heading, number, Status.NOT_MET.label, Status.MET.label))
    return found


def missing_pages(pages: Sequence[Sequence[Row]]) -> list[Disagreement]:
    """A page that was added, such as a county's cover sheet, takes nothing from the filing."""
    stated = next(filter(None, (page_count_in(rows[-1]) for rows in pages if rows)), 0)
    return [Disagreement("Number of pages", None, str(len(pages)), str(stated))] if len(pages) < stated else []


def name_disagreements(signatures: Iterable[Certification], pages: Sequence[Sequence[Row]]) -> list[Disagreement]:
    """Signers whom the data names and no page does. Letters that a font may lack are not looked for."""
    printed = "".join(_key(cell.text) for rows in pages for row in rows for cell in row)
    names = {(f"{each.signed_as}'s name", each.signer[0].text) for each in signatures}
    return [
        Disagreement(entry, None, "", name)
        for entry, name in sorted(names)
        if not all(_key(part) in printed for part in _ASCII.findall(name))
    ]
