"""Long logs in stretches, which one process can check and hand to another that holds the same workbook.

Rules and rows travel by their ids. A finding travels as its rule and row, and is worked out again on arrival.
"""

import io
import pickle
from contextlib import suppress
from typing import Any

from core.book import Book
from core.findings import Rule
from core.logs import STRETCH, Log
from core.memo import OutOfTime
from core.programs import sheets_of
from core.records import Record
from core.tallies import Flagged


class Stretches:
    def __init__(self, book: Book) -> None:
        self.book = book
        self._rules = {rule.id: rule for sheet in sheets_of(book) for rule in sheet.rules if rule.log}
        logs = dict.fromkeys(rule.log for rule in self._rules.values() if rule.log)
        self._lengths = {log: length for log in logs if (length := len(log.groups(book))) > STRETCH}
        self.starts = range(0, max(self._lengths.values(), default=0), STRETCH)
        """A stretch takes in every long log, because those that go by field have work in common."""

    def _logs(self, start: int) -> list[Log[Any]]:
        return [log for log, length in self._lengths.items() if start < length]

    def check_the_rest(self) -> None:
        """The sheets that need no long log."""
        self.book.memo.put_off = self._lengths
        try:
            for sheet in sheets_of(self.book):
                with suppress(OutOfTime):
                    sheet.findings(self.book)
        finally:
            self.book.memo.put_off = ()

    def check(self, start: int) -> None:
        for log in self._logs(start):
            log.stretch(self.book, start)

    def packed(self, start: int) -> bytes:
        stream = io.BytesIO()
        _Packer(stream).dump([log.stretch(self.book, start) for log in self._logs(start)])
        return stream.getvalue()

    def accept(self, start: int, packed: bytes) -> None:
        """Only for what a process of our own has packed: unpacking can run any code."""
        tallies = _Unpacker(packed, self.book, self._rules).load()
        for log, tally in zip(self._logs(start), tallies, strict=True):
            log.accept(self.book, start, tally)


class _Packer(pickle.Pickler):
    def persistent_id(self, value: object) -> tuple[object, ...] | None:
        match value:
            case Rule(id=id):
                return "rule", id
            case Record(table=table, id=id):
                return "row", table, id
            case Flagged(rows, group, first, kind):
                return "flagged", rows, group, first.rule, first.subject, kind
        return None


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, book: Book, rules: dict[str, Rule]) -> None:
        super().__init__(io.BytesIO(packed))
        self._book, self._rules = book, rules

    def persistent_load(self, reference: Any) -> object:
        book = self._book
        match reference:
            case "rule", id:
                return self._rules[id]
            case "row", table, id if row := book.get(book.catalog.tables[table], id):
                return row
            case "flagged", rows, group, rule, row, kind:
                return Flagged(rows, group, rule.log.finding(book, rule, group, row), kind)
        raise pickle.UnpicklingError(f"This workbook has no {reference}.")
