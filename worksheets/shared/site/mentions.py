"""Entering each of the client's people once, however many entries name them.

A phone or a title that is left empty is taken from another place that names the same person. It follows the name, so it
never stays under somebody else's.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import partial
from typing import Any, TypeAlias

from core.model.book import Book
from core.model.fields import Field, TextField
from core.model.hooks import Contribution, Hook
from core.model.records import Form, Record
from core.model.stand_ins import by_default
from core.values.texts import Text
from core.values.traced import Place, Traced

Entry: TypeAlias = tuple[Record, Field[Any, Any], object]
_ALIKE = 0.75


class Detail(Enum):
    PHONE = auto()
    EMAIL = auto()
    TITLE = auto()
    CERTIFICATE = auto()


@dataclass(frozen=True, eq=False)
class Mention:
    """An entry that names one of the client's people, and those beside it that are about that person."""

    kind: type[Record]
    name: TextField
    details: Mapping[Detail, TextField]

    def rows(self, book: Book) -> list[Record]:
        return [book.form(self.kind)] if issubclass(self.kind, Form) else list(book.rows(self.kind))


MENTIONS = Hook[Mention]()


def mentioned(mention: Mention) -> list[Contribution]:
    """What a program lists so that this entry offers the client's people, and takes their details."""
    defaults = [by_default(field, partial(_known, mention, detail)) for detail, field in mention.details.items()]
    return [MENTIONS.filled_by(mention), *defaults]


def mention_at(book: Book, name: Field[Any, Any] | None) -> Mention | None:
    return next((each for each in book.contributed(MENTIONS) if each.name is name), None)


def same_person(one: str, other: str) -> bool:
    return bool(one) and one.casefold().split() == other.casefold().split()


def is_respelling(before: str, after: str) -> bool:
    """Whether a name was only corrected, shortened or added to, as with “P.E.”, and is still the same person's."""
    old, new = (re.findall(r"\w+", each.casefold()) for each in (before, after))
    fewer, more = sorted((old, new), key=len)
    return all(get_close_matches(word, more, cutoff=_ALIKE) for word in fewer)


def people_named(book: Book) -> list[str]:
    """Each of the client's people, once."""
    names = (each.name.of(row) for each in book.contributed(MENTIONS) for row in each.rows(book))
    return list({name.text.casefold(): name.text for name in names if name.is_answer}.values())


def renaming(book: Book, mention: Mention, row: Record, before: str, name: str) -> list[Entry]:
    """The entries that put another person here. The last one's details move to where that person is still named."""
    entries: list[Entry] = [(row, mention.name, name)]
    if not before or same_person(before, name):
        return entries
    for detail, field in mention.details.items():
        entries.append((row, field, None))
        for other, its_row in _others(book, mention, before, detail):
            if other.name.raw(its_row) and other.details[detail].raw(its_row) is None:
                entries.append((its_row, other.details[detail], field.raw(row)))
    for other in book.contributed(MENTIONS):
        entries += [(each, other.name, before) for each in other.rows(book) if _must_stay(other, each, mention, row)]
    return entries


def _must_stay(follower: Mention, its_row: Record, mention: Mention, row: Record) -> bool:
    """Whether a name only stands in from this one, and would change above details that were typed for it."""
    source = Place(row, mention.name).key
    follows = any(part.place and part.place.key == source for part in follower.name.of(its_row).parts)
    return follows and any(field.raw(its_row) for field in follower.details.values())


def _others(book: Book, mention: Mention, name: str, detail: Detail) -> Iterator[tuple[Mention, Record]]:
    """The other places that name the same person and ask for this detail."""
    for other in book.contributed(MENTIONS) if name else ():
        if other is not mention and detail in other.details:
            yield from ((other, each) for each in other.rows(book) if same_person(name, other.name.of(each).text))


def _known(mention: Mention, detail: Detail, book: Book, row: Record) -> Traced[str] | None:
    for other, its_row in _others(book, mention, mention.name.of(row).text, detail):
        if (typed := other.details[detail].typed(its_row)).is_answer:
            return Text(typed.value, parts=(typed, other.name.of(its_row), mention.name.of(row)))
    return None
