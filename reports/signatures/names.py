"""Whether the name in a certificate and the name printed under a signature line are one person's."""

import re
import unicodedata

ROLES = ("applicant", "planner", "engineer", "driver")
"""The name of each signature line ends with the role that signs it."""

_TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "rev", "hon"}
_CREDENTIALS = {"pe", "pg", "ph", "pls", "rls", "eit", "cca", "cpag", "cpss", "cpesc", "tsp", "phd", "dvm", "esq"}
_OFFICES = {
    "owner",
    "member",
    "managing",
    "manager",
    "partner",
    "president",
    "vice",
    "secretary",
    "treasurer",
    "trustee",
}
_GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}
_PARTICLES = {"van", "vande", "vanden", "vander", "von", "de", "del", "den", "der", "la", "mc", "st"}
_BUSINESSES = {"llc", "llp", "inc", "corp", "corporation", "company", "ltd", "farms", "dairy", "trust", "cooperative"}
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "'": "", "\u2019": ""})
_DOTTED = re.compile(r"(?<=\s)(?:p\. ?e|p\.g|p\.l\.s|r\.l\.s|e\.i\.t|c\.c\.a|ph\. ?d|d\.v\.m)\b\.?(?!\.? ?[a-z]{2})")
_ASIDE = re.compile(r"\(.*?\)|@.*")
_ABBREVIATION = re.compile(r"(?:[A-Z]\.){2,}|[A-Z]{2,4}\b.*|.*\d.*")


def _without_qualifications(name: str) -> str:
    """The name without what follows it after commas, such as “, S.E.” or “, Member”. “Surname, Given” is kept."""
    first, *rest = (part.strip() for part in _ASIDE.sub(" ", name).split(","))
    if " " in first:
        rest = [part for part in rest if not set(part.casefold().split()) <= _OFFICES]
        if not first.isupper():
            kept = _GENERATIONS | _BUSINESSES
            rest = [
                part for part in rest if re.sub(r"\W", "", part.casefold()) in kept or not _ABBREVIATION.fullmatch(part)
            ]
    return " ".join([first, *rest])


def _words(name: str) -> list[str]:
    """The words of a name, without accents, titles, credentials or license numbers."""
    decomposed = unicodedata.normalize("NFKD", _without_qualifications(name).casefold())
    plain = "".join(each for each in decomposed if not unicodedata.combining(each)).translate(_UNACCENTED)
    words = re.findall(r"\w+", _DOTTED.sub(" ", plain))
    return [word for word in words if word.isalpha() and word not in _TITLES | _CREDENTIALS]


def _is_initials_and_surname(short: list[str], full: set[str]) -> bool:
    """Whether a name such as “J. R. Person” can stand for the other one."""
    *initials, surname = short
    given = {word[0] for word in full - {surname}}
    return (
        len(surname) > 1
        and surname in full
        and bool(initials)
        and set(map(len, initials)) == {1}
        and initials[0] in given
    )


def same_person(one: str, other: str) -> bool:
    """Two names agree if they share a given name and a surname, in any order, and nothing else in them conflicts."""
    names = _words(one), _words(other)
    if len({frozenset(generation) for words in names if (generation := _GENERATIONS.intersection(words))}) > 1:
        return False
    ones, others = ([word for word in words if word not in _GENERATIONS] for words in names)
    first, second = set(ones), set(others)
    if not (first and second):
        return False
    if first == second or "".join(ones) == "".join(others):
        return True
    if (first ^ second) & _BUSINESSES:
        return False
    shared = sum(len(word) > 1 for word in (first & second) - _PARTICLES)
    if shared < 2 and not (_is_initials_and_surname(ones, second) or _is_initials_and_surname(others, first)):
        return False
    fewer, more = sorted((first - second, second - first), key=len)
    return all(any(word == each[0] or each == word[0] for each in more) for word in fewer)
