"""The tables that a workbook can have, and how they are linked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from core.model.fields import Field, LinkField
from core.model.hooks import Contribution, Hook
from core.model.records import Form, Record
from core.values.traced import Traced


class SecondSource(NamedTuple):
    """Another source for an entry, such as the map, with which the entry is reconciled wherever it is read."""

    field: Field[Any, Any]
    reconcile: Callable[[Any, Traced[Any]], Traced[Any]]
    """Takes the book and the entry as it is typed, or as an earlier source has left it."""
    is_default: bool = False
    """A default comes after every source of evidence."""


SECOND_SOURCES = Hook[SecondSource]()


class Schema:
    def __init__(
        self, own: Sequence[type[Record]], others: Iterable[type[Record]], contributions: Iterable[Contribution]
    ) -> None:
        self.tables = {kind.table: kind for kind in (*own, *others)}
        self.own_tables = {kind.table for kind in own}
        """Those in which Headland keeps its own records, whatever the program."""
        self.importable = {
            name: kind
            for name, kind in self.tables.items()
            if not (name in self.own_tables or kind.internal or issubclass(kind, Form))
        }
        self.links_from = {
            name: [field for field in kind.fields.values() if isinstance(field, LinkField)]
            for name, kind in self.tables.items()
        }
        self.contributions: defaultdict[Hook[Any], list[Any]] = defaultdict(list)
        for hook, value in contributions:
            self.contributions[hook].append(value)
        self.second_sources: dict[Field[Any, Any], list[SecondSource]] = {}
        for source in sorted(self.contributions[SECOND_SOURCES], key=lambda source: source.is_default):
            self.second_sources.setdefault(source.field, []).append(source)

    def links_to(self, target: type[Record]) -> list[tuple[type[Record], LinkField[Any]]]:
        links = ((self.tables[name], field) for name, fields in self.links_from.items() for field in fields)
        return [(kind, field) for kind, field in links if field.to is target]
