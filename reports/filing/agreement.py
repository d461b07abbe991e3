"""Where a filing's pages disagree with its embedded data.

A printed value is identified by its label, beside it or at the head of its column, and by the names in its row or in a
heading above it. One that cannot be identified is passed over, so that a different layout raises no false alarm.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from core.layout.blocks import Signature
from core.rules.findings import Finding
from core.rules.verdicts import Status
from reports.filing.page_text import Cell, Row
from reports.filing.statements import Statement

_ITEM_NUMBER = re.compile(r"^(?:box )?(?:\d{1,2}[a-z]?|[a-z])\. ")
_REMARK = re.compile(r"\s*\((?:map|kept)\)$")
_NUMBER = re.compile(r"(-?\d[\d,]*(?:\.\d+)?) ?(?:[^\d\s,.:/-][^\d]{0,20})?")
_DATE = re.compile(r"[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}|\d{1,2}/\d{1,2}/\d{4}|\d{4}-\d\d-\d\d")
_NOT_MET = re.compile(r"not met\b", re.IGNORECASE)
_ASCII = re.compile(r"[ -~]+")
_BLANK = "—"
_HEADINGS_IN_REACH = 12


class Disagreement(NamedTuple):
    entry: str
    page: int | None
    printed: str
    embedded: str

    def __str__(self) -> str:
        if self.page is None:
            return f"{self.entry}: the data gives {self.embedded}, which no page prints."
        return f"{self.entry}: page {self.page} prints {self.printed}, but the data gives {self.embedded}."


class _Reading(NamedTuple):
    """A printed value, with the keys of the words around it."""

    page: int
    text: str
    label: str
    row: frozenset[str]
    headings: tuple[str, ...]
    in_table: bool


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    """Text without what wrapping, capitals and item numbers may change."""
    return re.sub(r"[\W_]+", "", _ITEM_NUMBER.sub("", _REMARK.sub("", text.casefold())))


def _agrees(statement: Statement, printed: str) -> bool | None:
    """Whether the printed text is the statement's value, or None if it is no value of that kind."""
    text, value = _REMARK.sub("", printed).replace("\u2212", "-"), statement.value
    if text == statement.text:
        return True
    if text == _BLANK:
        return value is None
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


def _column_heading(cell: Cell, header: Row) -> Cell | None:
    above = [each for each in header if each.shares_column_with(cell)]
    return above[0] if len(above) == 1 else None


def _readings(pages: Sequence[Sequence[Row]], labels: Container[str]) -> Iterator[_Reading]:
    headings: tuple[str, ...] = ()
    for number, rows in enumerate(pages, 1):
        header: Row = []
        sizes = Counter(cell.size for row in rows for cell in row)
        for row in rows:
            keys = [_key(cell.text) for cell in row]
            is_figure = any(_NUMBER.fullmatch(_REMARK.sub("", cell.text)) for cell in row)
            if len(row) <= 2 and not _NUMBER.fullmatch(row[0].text) and row[0].size > sizes.most_common(1)[0][0] + 1:
                headings, header = (row[0].text, *headings[:_HEADINGS_IN_REACH]), []
            elif len(row) == 2 and keys[0] in labels and keys[1] not in labels and len(header) != 2:
                yield _Reading(number, row[1].text, keys[0], frozenset(), headings, in_table=False)
            elif (
                not is_figure
                and any(key in labels for key in keys)
                and (not header or sum(key in labels for key in keys) * 2 >= len(row))
            ):
                header = row
            elif header and all(any(map(cell.shares_column_with, header)) for cell in row if _key(cell.text)):
                is_box = row[0].size > header[0].size + 1
                for cell in row:
                    if above := _column_heading(cell, header):
                        yield _Reading(number, cell.text, _key(above.text), frozenset(keys), headings, not is_box)
                header = [] if is_box else header
            elif len(row) > 1 or row[0].right - row[0].left > 300:
                header = []
                if len(row) == 2:
                    yield _Reading(number, row[1].text, keys[0], frozenset(), headings, in_table=False)


class _Index:
    """The statements, by label and by the first name of their row."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.by_label: defaultdict[str, defaultdict[str, list[Statement]]] = defaultdict(lambda: defaultdict(list))
        for each in statements:
            if label := _key(each.label):
                self.by_label[label][_key(each.row_names[0]) if each.row_names else ""].append(each)

    def candidates(self, reading: _Reading) -> list[Statement]:
        """The statements that a printed value may be."""
        by_name = self.by_label.get(reading.label) or defaultdict(list)
        if reading.in_table:
            named = (each for key in sorted(reading.row) if key for each in by_name.get(key, ()))
            return [each for each in named if reading.row.issuperset(map(_key, each.row_names))]
        named_at_all = [each for key, group in by_name.items() if key for each in group]
        for heading in reading.headings:
            if found := [each for each in named_at_all if all(_key(name) in _key(heading) for name in each.row_names)]:
                return [*found, *by_name.get("", ())]
        unnamed = by_name.get("", [])
        return [*unnamed, *(each._replace(binding=False) for each in named_at_all)] if unnamed else []


def value_disagreements(statements: Iterable[Statement], pages: Sequence[Sequence[Row]]) -> list[Disagreement]:
    """Printed values that the data does not hold, and values in the data that are not printed where they belong."""
    index, found = _Index(statements), []
    groups: defaultdict[tuple[Statement, ...], list[_Reading]] = defaultdict(list)
    for reading in _readings(pages, index.by_label):
        groups[tuple(index.candidates(reading))].append(reading)
    for candidates, readings in groups.items():
        binding = {(each.entry, each.text): each for each in candidates if each.binding}.values()
        unprinted = [each for each in binding if not any(_agrees(each, reading.text) for reading in readings)]
        all_binding = all(each.binding or any(each.text == one.text for one in binding) for each in candidates)
        for reading in readings if all_binding else ():
            holders = sum(bool(_agrees(each, reading.text)) for each in binding)
            repeats = sum(each.text == reading.text for each in readings)
            if holders and not (unprinted and repeats > holders and len(readings) >= len(binding)):
                continue
            if other := next((each for each in (*unprinted, *binding) if _agrees(each, reading.text) is False), None):
                found.append(Disagreement(other.entry, reading.page, reading.text, other.text))
    return sorted(set(found), key=lambda each: (each.page, each.entry))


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


def name_disagreements(signatures: Iterable[Signature], pages: Sequence[Sequence[Row]]) -> list[Disagreement]:
    """Signers whom the data names and no page does. Letters that a font may lack are not looked for."""
    printed = "".join(_key(cell.text) for rows in pages for row in rows for cell in row)
    names = {(f"{each.signed_as}'s name", each.signer[0].text) for each in signatures}
    return [
        Disagreement(entry, None, "", name)
        for entry, name in sorted(names)
        if not all(_key(part) in printed for part in _ASCII.findall(name))
    ]
