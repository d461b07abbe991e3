"""Entries and answers as running text, for documents that read as reports."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from core.model.book import Book
from core.values.logic import Fact
from core.values.quantities import Quantity
from core.values.traced import Traced, filled
from reports.documents.parts import Box, Bullets, Part, Prose, Tone, Worded, is_entered
from worksheets.shared.site.facility import Site, site_name
from worksheets.shared.site.people import Applicant

Span: TypeAlias = Traced[Any] | Worded | str


def in_a_series(words: Sequence[str]) -> str:
    """The words as “a, b and c”."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def stated(value: Traced[Any], gap: str = "") -> Traced[Any] | Worded:
    """The value, or else a marked gap where it belongs."""
    if is_entered(value):
        return value
    return Worded(gap or f"[{value.label[:1].lower()}{value.label[1:]}]", [value])


def with_its_unit(figure: Quantity, before: str = "") -> Worded:
    """A figure for a column whose units differ."""
    return Worded("Not known" if figure.is_blank else f"{before}{figure}", [figure])


def if_known(*spans: Traced[Any] | str | None) -> list[Traced[Any] | str]:
    """The spans of a sentence, or none while a value in it is missing."""
    known = [each for each in spans if each is not None and (isinstance(each, str) or not each.is_blank)]
    return known if len(known) == len(spans) else []


def fact(value: Traced[Any], label: str | None = None) -> Box:
    """A labelled value that says so if it is blank."""
    return Box(stated(value, "Not given"), label or value.label)


def facts_needed(*values: Traced[Any]) -> list[Box]:
    return [fact(each) for each in values]


def either(answer: Traced[bool], if_yes: str, if_no: str, if_blank: str = "") -> Worded:
    """The words for a yes or a no."""
    if answer.is_blank:
        return Worded(if_blank, [answer])
    return Worded(if_yes, [answer], if_no) if answer.value else Worded(if_no, [answer], if_yes)


def affirmed(*answers: Traced[bool]) -> Bullets:
    """Answers whose labels are sentences, in one list that leaves out the blank ones."""
    return Bullets([Prose(either(each, f"{each.label}.", f"Not so: {each.label}.")) for each in filled(answers)])


def statements(who: str, answers: Sequence[Fact]) -> Iterator[Part]:
    """Answers whose labels are sentences: those that someone affirms, those denied, and those left blank."""
    for value, opening, tone in (
        (True, f"{who} states the following.", Tone.BODY),
        (False, f"{who} answers “No” to the following.", Tone.WARNING),
        (None, f"{who} has not yet answered the following.", Tone.WARNING),
    ):
        if items := [Prose(Worded(f"{each.label}.", [each])) for each in answers if each.value is value]:
            yield from (Prose(opening, tone=tone), Bullets(items))


def facility_name(book: Book) -> Worded:
    site = book.form(Site)
    return Worded(site_name(book), [book.form(Applicant).legal_name if site.name.is_blank else site.name])


def facility_address(book: Book) -> Worded:
    site = book.form(Site)
    county = site.county.text and f"{site.county.text.removesuffix(' County')} County"
    parts = [site.street.text, site.municipality.text, county, site.zip.text and f"Wisconsin {site.zip.text}"]
    return Worded(
        ", ".join(filter(None, parts)) or "Not given", [site.street, site.municipality, site.county, site.zip]
    )


def owner_and_location(book: Book) -> list[Box]:
    """The first facts of a cover."""
    return [fact(book.form(Applicant).legal_name, "Owner or operator"), Box(facility_address(book), "Location")]
