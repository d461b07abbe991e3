"""The cover and the certification that the engineer's reports on storage share."""

from collections.abc import Sequence

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.common import EXCEPTIONS_AND_BASIS, engineer_certifies
from reports.documents.parts import Box, Certification, Cover, Part, Worded
from reports.documents.sentences import facility_name, in_a_series, owner_and_location
from reports.documents.storage.notices import as_built_notes
from worksheets.shared.site.people import Engineer
from worksheets.shared.site.structures import Structure


def names_of(book: Book, structures: Sequence[Structure]) -> Worded:
    """The structures as “Pond A, Pond B and Stacking pad”."""
    return Worded(in_a_series([book.name(each) for each in structures]), [each.name for each in structures])


def _name_and_firm(engineer: Engineer) -> Worded:
    entries = [engineer.name, engineer.firm]
    return Worded(", ".join(each.text for each in entries if each.text) or "Not given", entries)


def storage_cover(
    book: Book,
    title: str,
    structures: Sequence[Structure],
    parts: Sequence[Part],
    *,
    facts: Sequence[Box] = (),
) -> Cover:
    """The owner, site, structures and engineer, then any other facts, and then the parts, such as a conclusion."""
    named = [Box(names_of(book, structures), "Structures")] if structures else []
    boxes = [*owner_and_location(book), *named, Box(_name_and_firm(book.form(Engineer)), "Engineer"), *facts]
    notes = as_built_notes(book, *structures) if structures else []
    return Cover(title, facility_name(book), boxes, parts=[*parts, *notes])


def storage_certification(
    book: Book, line: str, structures: Sequence[Structure], findings: Sequence[Finding], *, work: str, claim: str
) -> Certification:
    """The seal under “I certify that this `work` of the structures was prepared by me…, and that `claim`.”

    The claim is withheld while any finding is open.
    """
    names = names_of(book, structures)
    words = f"I certify that this {work} of {names.words} was prepared by me or under my direction"
    if any(each.status.is_open for each in findings):
        words += f". I do not certify that the requirements are met: see “{EXCEPTIONS_AND_BASIS}”."
    else:
        words += f" and that, to the best of my professional knowledge, {claim}."
    return engineer_certifies(book.form(Engineer), line, Worded(words, names.values))
