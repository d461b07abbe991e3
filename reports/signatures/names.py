"""Whether the name in a certificate and the name printed under a signature line are one person's."""

import re
import unicodedata

_TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "rev", "hon"}
_CREDENTIALS = {"pe", "pg", "ph", "pls", "rls", "eit", "cca", "cpag", "cpss", "cpesc", "tsp", "phd", "dvm", "esq"}
_GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "'": "", "\u2019": ""})
_DOTTED = re.compile(r"\b(?:p\. ?e|p\.g|p\.l\.s|r\.l\.s|e\.i\.t|c\.c\.a|ph\. ?d|d\.v\.m)\b\.?(?= *(?:,|$))")


def _words(name: str) -> set[str]:
    """The words of a name, without accents, titles, credentials or license numbers."""
    letters = (each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    plain = _DOTTED.sub(" ", "".join(letters).translate(_UNACCENTED))
    return {word for word in re.findall(r"\w+", plain) if word.isalpha()} - _TITLES - _CREDENTIALS


def same_person(one: str, other: str) -> bool:
    """Two names agree if they share a given name and a surname, in any order, and nothing else in them conflicts."""
    first, second = _words(one), _words(other)
    if len({frozenset(generation) for words in (first, second) if (generation := words & _GENERATIONS)}) > 1:
        return False
    first, second = first - _GENERATIONS, second - _GENERATIONS
    if first == second:
        return bool(first)
    if sum(len(word) > 1 for word in first & second) < 2:
        return False
    fewer, more = sorted((first - second, second - first), key=len)
    return all(any(word == each[0] or each == word[0] for each in more) for word in fewer)
