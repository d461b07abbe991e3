"""Where a filing's wording disagrees with its data: the entries that are printed inside phrases and as check boxes.

Such a phrase has no label. It is found by its words without their figures, ticks and answers, so one that another
version of Headland worded differently is passed over.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from core.values.traced import Traced
from reports.documents.basis import exceptions_and_basis
from reports.documents.parts import ANSWERED_NO, CONTRADICTED, Part, Prose, Ticks, Worded, cells_in, flattened
from reports.documents.printout import Printout
from reports.documents.wording import TICKED, UNTICKED, Wording
from reports.filing.agreement import Disagreement
from reports.filing.page_text import Row
from reports.pdf.style import printable

_VARYING = re.compile(rf"[\d,.]*\d|[{TICKED}{UNTICKED}]|\b(?:Yes|No)\b")
_CLOSING_ZEROS = re.compile(r"(?<=\d)(?:\.|(\.\d*[1-9]))0+(?=\s+ft\b)")
_SENTENCE_END = re.compile(r"(?<=\.)\s+")
_WORDS_AROUND = 7
_FEWEST_LETTERS = 8
"""A shorter phrase, such as a number with its unit, could stand for anything."""


class _Phrase(NamedTuple):
    text: str
    values: Sequence[Traced[Any]]


def _phrases(printout: Printout) -> Iterator[_Phrase]:
    wording = Wording(printout)
    for part in flattened([*printout.parts, *exceptions_and_basis(printout)]):
        if isinstance(part, Prose):
            spans = (
                each.values if isinstance(each, Worded) else [each] for each in part.spans if not isinstance(each, str)
            )
            yield _Phrase(wording.paragraph(part), [value for values in spans for value in values])
        else:
            worded = (cell for cell in cells_in(part) if isinstance(cell, Worded | Ticks))
            yield from (_Phrase(wording.text(cell), cell.values) for cell in worded)


def _fixed_words(text: str) -> str:
    return "".join(_VARYING.sub("#", text.replace(ANSWERED_NO, "").replace(CONTRADICTED, "")).split())


def _plain(text: str) -> str:
    """Without what wrapping may change, or the zeros that close a length: 824.50 ft is 824.5 ft."""
    return "".join(_CLOSING_ZEROS.sub(r"\1", text).split())


def _where_they_differ(printed: str, expected: str) -> tuple[str, str]:
    """Each text's words around the first one that differs."""
    ours, theirs = printed.split(), expected.split()
    first = next((index for index, pair in enumerate(zip(ours, theirs, strict=False)) if len(set(pair)) > 1), 0)
    around = slice(max(first - _WORDS_AROUND, 0), first + _WORDS_AROUND + 1)
    return f"“{' '.join(ours[around])}”", f"“{' '.join(theirs[around])}”"


def phrase_disagreements(
    printout: Printout, pages: Sequence[Sequence[Row]], named: Container[str] = ()
) -> Iterator[Disagreement]:
    """Only a phrase that is made from entries alone binds, since the data need not hold what a result came from.

    One that holds an entry which is `named` in a disagreement already is passed over.
    """
    expected: defaultdict[str, list[_Phrase]] = defaultdict(list)
    for phrase in _phrases(printout):
        expected[_fixed_words(printable(phrase.text))].append(phrase._replace(text=printable(phrase.text)))
    printed: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for number, rows in enumerate(pages, 1):
        for cell in (cell for row in rows for cell in row):
            printed[_fixed_words(cell.text)].append((number, cell.text))
    for words, phrases in expected.items():
        if len(words) < _FEWEST_LETTERS or len(printed[words]) != len(phrases):
            continue
        unprinted = Counter(_plain(each.text) for each in phrases) - Counter(_plain(t) for _, t in printed[words])
        for phrase, (page, text) in zip(phrases, printed[words], strict=True):
            places = [each.place for each in phrase.values if each.place]
            is_binding = places and len(places) == len(phrase.values) and _plain(phrase.text) in unprinted
            if is_binding and _plain(text) != _plain(phrase.text):
                first, *others = entries = list(map(printout.book.describe, places))
                if not any(each in named for each in entries):
                    entry = first + ", or an entry beside it" * bool(others)
                    yield Disagreement(entry, page, *_where_they_differ(text, phrase.text))


def answer_disagreements(printout: Printout, pages: Sequence[Sequence[Row]]) -> Iterator[Disagreement]:
    """A yes or no with words of its own: those are printed too seldom, and the other answer's too often."""
    cells = (cell for part in flattened(printout.parts) for cell in _cells_and_spans(part))
    answers = [each for each in cells if isinstance(each, Worded) and each.otherwise and each.words]
    expected = Counter(_plain(printable(each.words)) for each in answers)
    printed: defaultdict[str, list[int]] = defaultdict(list)
    for number, rows in enumerate(pages, 1):
        for text in (each for row in rows for cell in row for each in {cell.text, *_SENTENCE_END.split(cell.text)}):
            printed[_plain(text).lstrip("•")].append(number)
    for words, alike in groupby(sorted(answers, key=attrgetter("words")), attrgetter("words")):
        first, *others = alike
        own, other = _plain(printable(words)), _plain(printable(first.otherwise))
        is_swapped = len(printed[own]) < expected[own] and len(printed[other]) > expected[other]
        if is_swapped and (place := first.values[0].place):
            entry = printout.book.describe(place) + ", or the same entry of another row" * bool(others)
            yield Disagreement(entry, printed[other][0], f"“{first.otherwise.strip()}”", f"“{words.strip()}”")


def _cells_and_spans(part: Part) -> Iterable[object]:
    return part.spans if isinstance(part, Prose) else cells_in(part)
