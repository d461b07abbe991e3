"""Matching what a user types against things that can be found, and ranking them."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import cached_property
from operator import itemgetter

from core.programs.jobs import Job
from core.values.traced import PlaceKey

_WORD = re.compile(r"\d+(?:[./:]\d+)*|[^\W\d_]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_CITATION_PART = re.compile(r"\d+|[a-z]+")
_BEFORE_A_CITATION = re.compile(r"^\W*(?:(?:wis|admin?|code|ss?|sec|section|ch)\b\W*)+")


class Kind(Enum):
    """Of two equal matches, the kind that is listed first comes first."""

    PAGE = "Page"
    COMMAND = "Command"
    REPORT = "Report"
    ENTRY = "Entry"
    SECTION = "Section"
    ROW = "Row"
    RULE = "Rule"
    RESULT = "Result"
    RULE_TABLE = "Rule table"
    LOGGED = "Log row"


_PRECEDENCE = {kind: index for index, kind in enumerate(Kind)}
_GIVES_WAY = {Kind.PAGE: -1, Kind.LOGGED: 2, Kind.RULE_TABLE: 1}
"""A page leads to all that is on it. A log repeats a name hundreds of times, and a rule is wanted before its table."""


def _words(text: str) -> str:
    """With a space on each side of every word, so that `in` finds a word or its beginning."""
    return f" {' '.join(_WORD.findall(_THOUSANDS.sub('', text.casefold())))} "


def _citation(text: str) -> str:
    """The same for "s. ATCP 51.18 (5)" and "atcp51.18(5)"."""
    return f" {' '.join(_CITATION_PART.findall(_BEFORE_A_CITATION.sub('', text.casefold())))} "


def _without_code(cited: str) -> str:
    """A list of citations names its code only once, and a user may not name it at all."""
    return re.sub(r"^ (?:atcp|nr) ", " ", cited)


@dataclass(frozen=True, eq=False)
class Hit:
    kind: Kind
    title: str
    where: str = ""
    _: KW_ONLY
    page: str = ""
    place: PlaceKey | None = None
    target: object = None
    """The rule, report, command or rule table's id that it stands for."""
    citation: str = ""
    aliases: Sequence[str] = ()
    """Its other names, such as an old label."""
    about: str = ""
    """More words to find it by, such as its help."""
    out_of_view: str = ""
    """Why its page is not shown, and what would show it."""
    job: Job | None = None
    """The job to take on in order to see it."""

    @cached_property
    def names(self) -> list[str]:
        return [_words(name) for name in (self.title, *self.aliases)]

    @cached_property
    def words(self) -> str:
        return "".join([*self.names, _words(f"{self.where} {self.about}")])

    @cached_property
    def cited(self) -> str:
        return _citation(self.citation)


class _Query:
    def __init__(self, text: str) -> None:
        self.phrase = _words(text)
        self.beginnings = [f" {word}" for word in self.phrase.split()]
        cited = _citation(text)
        self.cited = cited if len(cited.split()) > 1 and any(map(str.isdigit, cited)) else ""

    def distance(self, hit: Hit) -> int | None:
        """0 for the closest match, and None for no match."""
        by_citation = self._from_citation(hit.cited) if self.cited and hit.citation else None
        return self._from_words(hit) if by_citation is None else by_citation

    def _from_citation(self, cited: str) -> int | None:
        if self.cited in cited:
            return 0 if cited.endswith(self.cited) else 1
        if len((asked := _without_code(self.cited)).split()) > 1 and asked in cited:
            return 2
        if self.cited.rstrip() in cited:
            return 5
        holder = _without_code(cited)
        return 6 if len(holder.split()) > 1 and holder in self.cited else None

    def _from_words(self, hit: Hit) -> int | None:
        if not all(map(hit.words.__contains__, self.beginnings)):
            return None
        if self.phrase in hit.names:
            return 0
        if any(name.startswith(self.phrase.rstrip()) for name in hit.names):
            return 1
        if any(all(map(name.__contains__, self.beginnings)) for name in hit.names):
            return 2
        return 3 if any(map(hit.names[0].__contains__, self.beginnings)) else 4


def search(hits: Iterable[Hit], text: str, most: int = 50) -> list[Hit]:
    """The best matches, of which each has the beginning of every word typed. With nothing typed, the pages in view."""
    if not text.strip():
        return [hit for hit in hits if hit.kind is Kind.PAGE and not hit.out_of_view][:most]
    if not (query := _Query(text)).beginnings:
        return []
    ranked = (
        ((distance + _GIVES_WAY.get(hit.kind, 0), bool(hit.out_of_view), _PRECEDENCE[hit.kind]), hit)
        for hit in hits
        if (distance := query.distance(hit)) is not None
    )
    return [hit for _, hit in heapq.nsmallest(most, ranked, key=itemgetter(0))]
