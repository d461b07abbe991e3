"""ATCP 51.04: counting animal units, on worksheet 1."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, attest, require
from core.values.logic import Statement, less_than, more_than
from worksheets.shared.site.animal_units import animal_units, animal_units_today
from worksheets.siting.records.application import HerdScope


@rule("siting.animal-units", "ATCP 51.04", "Animal units are counted")
def animal_units_counted(book: Book) -> Verdict:
    """The application must count its animal units: the most head of each type kept on at least
    {ApprovalLaw.counting_days} in a year, times that type's factor.
    """
    units = animal_units(book)
    some = more_than(units, 0).value
    words = f"The application is for {units}." if some else "No livestock is entered."
    return require(Statement(some, parts=(units,), words=words), "Enter the head for which approval is requested.")


@rule("siting.related-facilities", "ATCP 51.01", "Related facilities count as one")
def related_facilities(book: Book) -> Verdict:
    """Facilities under one owner or manager count as one if they are on the same or adjacent parcels, share a structure
    that collects or stores manure, or spread on any of the same land.
    """
    return attest(book.form(HerdScope).includes_related, fix="Add their livestock and structures to this workbook.")


@rule("siting.fewer-than-today", "ATCP 51.04", "The request covers today's herd")
def fewer_than_today(book: Book) -> Verdict | None:
    """Headland's own check points out a request for fewer animal units than are kept today, since the number approved
    becomes the limit.
    """
    fewer = less_than(animal_units(book), animal_units_today(book))
    return advise(fewer, "The approval would allow fewer animal units than are kept today.")
