"""Reducing a label to the words that carry its meaning, and measuring how far two labels agree."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz import fuzz, process

from reports.forms.printed import COLUMN_LETTER, ITEM_NUMBER

Words = frozenset[str]

_PHRASES = {
    r"['’]s\b|\(s\)|(?<=\d),(?=\d{3})": "",
    r"\be-?mail( address)?\b": "email",
    r"\bn/a\b|\bnot applicable\b": "na",
    r"\blimited liability (company|co)\b": "llc",
    r"%": " percent ",
    r"\b(zip|postal) code\b": "zip",
    r"\b(tele)?phone (number|no\b\.?|#)": "phone",
    r"\b(city|village|town)(\W+(or )?(city|village|town))+\b": "city",
    r"\bcontact (person|individual)\b(?! \w)": "contact name",
    r"\banimal units?\b": "au",
    r"#|\bno\.(?!$)|(?<=\w) no\.$": " number ",
    r"\bnumber +of (animals|head)\b|\bhead count\b": "head",
    r"\b(worksheet|part) (\d|[a-c]\b)": r"\1\2",
    r"\be(ast)?( or |\s?/\s?)w(est)?\b": "eastwest",
    r"\bavg\b": "average",
    r"¼|\b1/4\b": " quarter ",
    r"\bcubic f(ee|oo)t\b|\bcu\.? ft\b|ft[³3]": "cuft",
    r"\bsquare f(ee|oo)t\b|\bsq\.? ft\b|ft[²2]": "sqft",
}
# fmt: off
_SYNONYMS = {
    "telephone": "phone", "tel": "phone", "street": "address", "addr": "address", "municipality": "city",
    "num": "number", "gallon": "gal", "feet": "ft", "foot": "ft", "pound": "lb", "lbs": "lb", "acre": "ac",
    "mile": "mi", "printed": "print", "identification": "id", "township": "town", "expansion": "expanded",
    "maximum": "max", "most": "max", "yearly": "annual", "individual": "person", "corp": "corporation",
    "coop": "cooperative", "position": "title", "company": "firm", "signing": "signature", "signer": "signature",
    "signed": "signature", "sig": "signature", "aus": "au", "share": "percent", "percentage": "percent",
    "entity": "business", "ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest",
    "currently": "now", "current": "now", "today": "now", "wi": "wisconsin", "useable": "usable",
}
_FILLER = frozenset({
    "a", "an", "the", "of", "for", "or", "and", "in", "on", "to", "at", "by", "is", "are", "be", "it", "this", "that",
    "your", "you", "enter", "please", "if", "any", "all", "check", "one", "here", "list", "as", "with", "from", "each",
    "s", "row", "information", "full", "text", "txt", "box", "chk", "cb", "undefined", "i", "will", "does", "do",
    "has", "have", "which", "whose",
})
GENERIC = frozenset({
    "name", "title", "phone", "email", "address", "city", "town", "county", "state", "zip", "date", "number", "total",
    "type", "id", "description", "describe", "other", "firm", "print", "yes", "no", "na", "amount", "person", "ac",
    "ft", "gal", "day", "field",
})
"""Words that mean nothing until a heading says whose they are."""
UNITS = frozenset({"gal", "ton", "ft", "cuft", "sqft", "ac", "lb", "mi", "percent", "day", "month", "inch", "yard"})
CONTRARIES = (
    {"not", "never", "without"}, {"existing", "now"}, {"previous", "former", "prior", "last"},
    {"min", "minimum"}, {"fax"}, {"mailing"}, {"first"},
)
"""Words that change what is asked for. Two labels agree only if both have one of a set, or neither has."""
# fmt: on
_TOTAL_OF_THE_WHOLE = re.compile(
    r"(?i)(\btotal\b.*) (?:in|for|at) (?:the )?(?:entire|whole|proposed) (?:livestock )?facility"
)
_LIKENESS = 88
"""Out of 100, how near a misspelled or inflected word must be."""


def item_number(label: str) -> str:
    found = ITEM_NUMBER.match(label) or COLUMN_LETTER.match(label)
    return (found[1] or found[2]).lower() if found else ""


def without_number(label: str) -> str:
    found = ITEM_NUMBER.match(label) or COLUMN_LETTER.match(label)
    return label[found.end() :] if found else label


@lru_cache(maxsize=20_000)
def words_of(label: str) -> Words:
    text = without_number(label).casefold().rstrip(": ")
    for pattern, standard in _PHRASES.items():
        text = re.sub(pattern, standard, text)
    found = (_SYNONYMS.get(each, each) for each in re.findall(r"\d+(?:\.\d+)?|[^\W_]+", text))
    singular = (re.sub(r"(?<=\w{3})ies$", "y", re.sub(r"(?<=\w\w[^sui])(?<!ie)s$", "", each)) for each in found)
    return frozenset(_SYNONYMS.get(each, each) for each in singular) - _FILLER


def is_unit(text: str) -> bool:
    return len(text.split()) < 3 and frozenset() < words_of(text) <= UNITS | {"au"} and not text.endswith(":")


def field_name_as_label(name: str) -> str:
    """The words in a field's own name, such as `form1[0].contactPhone_2[0]`."""
    last = re.sub(r"\[\d+\]", "", name).rpartition(".")[2]
    words = re.findall(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])", last)
    return " ".join(words)


def readings(label: str) -> Iterator[tuple[str, float]]:
    """A label whole, and without the instructions that forms add to one, each with how far it is trusted."""
    yield label, 1
    bare = re.sub(r"\([^)]*\)?", " ", without_number(label))
    yield bare, 0.96
    yield re.split(r"(?<=\w{3})[.:?;]\s+\S|\s[–—-]\s|,? (?:from|enter) ", bare)[0], 0.92
    yield re.split(r", (?:if|under|unless) ", bare)[0], 0.9
    yield _TOTAL_OF_THE_WHOLE.sub(r"\1", label), 0.96


def lines_cited(label: str) -> list[str]:
    """The numbered lines that a label works its figure out from, in order."""
    return re.findall(r"\bline (\d+[a-z]?)\b", label.casefold())


class Vocabulary:
    """The words of a report's labels. A rare word weighs more than a common one, and an unknown word most."""

    def __init__(self, labels: Iterable[Words]) -> None:
        counts = Counter(word for words in labels for word in words)
        self._weights = {word: 0.5 + 1 / (1 + math.log(count)) for word, count in counts.items()}
        self._long = [word for word in counts if len(word) > 4 and word.isalpha()]
        self._spellings: dict[str, str] = {}

    def read(self, *labels: str) -> Words:
        """A blank's words, each in the report's own spelling where it has one that is nearly the same."""
        return frozenset(self._spelled(word) for label in labels for word in words_of(label))

    def _spelled(self, word: str) -> str:
        if word in self._weights or len(word) < 5 or not word.isalpha():
            return word
        if word not in self._spellings:
            alike = [each for each in self._long if each[:2] == word[:2]]
            near = process.extractOne(word, alike, scorer=fuzz.ratio, score_cutoff=_LIKENESS)
            self._spellings[word] = near[0] if near else word
        return self._spellings[word]

    def share(self, words: Words, among: Words) -> float:
        """How much of the words' weight is among some others, from 0 to 1."""
        total = sum(self._weights.get(word, 1.5) for word in words)
        return sum(self._weights.get(word, 1.5) for word in words & among) / total if total else 0

    def agreement(
        self, printed: Words, own: Words, printed_near: Words = frozenset(), own_near: Words = frozenset()
    ) -> float:
        """How far a blank's label is one of the report's, from 0 to 1. Words near each may make up what it lacks."""
        if not printed & own or any(_differ(each, printed, own, printed_near, own_near) for each in CONTRARIES):
            return 0
        figures, own_figures = ({word for word in each if word[0].isdigit()} for each in (printed, own))
        if figures and own_figures and not (figures <= own_figures or own_figures <= figures):
            return 0
        explained = 0.15 * self.share(printed, own) + 0.85 * self.share(printed, own | own_near)
        covered = 0.15 * self.share(own, printed) + 0.85 * self.share(own, printed | printed_near)
        return float(explained**0.6 * covered**0.4)


def _differ(contraries: set[str], printed: Words, own: Words, printed_near: Words, own_near: Words) -> bool:
    return bool(
        (contraries & printed and not contraries & (own | own_near))
        or (contraries & own and not contraries & (printed | printed_near))
    )
