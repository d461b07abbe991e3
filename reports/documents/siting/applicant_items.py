"""Items 1 to 8 of the application form: the applicant, the facility and its size."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.parts import Box, Form, PageOf, Row, Section, Worded, ticks
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Entity, Owner
from worksheets.siting.records.approval import EarlierApproval, Proposal


def applicant_and_facility(book: Book) -> Section:
    size = Row(
        Box(animal_units(book), "Total animal units: the most for which approval is requested", width=2),
        Box(PageOf("worksheet-1", "See page"), "From worksheet 1"),
        number="8",
    )
    rows = [*_applicant(book.form(Applicant)), *_owners(book), *_facility(book), size]
    return Section("Applicant and facility", [Form(rows)], citation="Items 1 to 8", anchor="applicant")


def _applicant(applicant: Applicant) -> Iterator[Row]:
    yield Row(applicant.legal_name, number="1")
    yield Row(Box(ticks(applicant.entity), applicant.entity.label), number="2")
    if applicant.entity.value is Entity.OTHER:
        yield Row(Box(applicant.other_entity, "Kind of business, if other"))
    others = applicant.other_names
    has_none = others.is_blank and not applicant.legal_name.is_blank
    yield Row(Box(Worded("None", [others]) if has_none else others, others.label), number="3")
    yield Row(
        Box(applicant.contact, width=1.5),
        Box(applicant.phone, "Phone"),
        Box(applicant.email, "Email", width=1.5),
        number="4",
    )
    yield Row(
        Box(applicant.street, width=4),
        Box(applicant.municipality, "City, village or town", width=3),
        Box(applicant.county, "County", width=2),
        Box(applicant.state, "State"),
        Box(applicant.zip, "ZIP code", width=1.4),
        number="5",
    )


def _owners(book: Book) -> Iterator[Row]:
    yield Row(number="6", title="Principal owners or officers")
    for owner in book.rows(Owner):
        yield Row(Box(owner.name, width=1.5), owner.position, owner.phone, Box(owner.address, width=2))
    if book.rows(Owner):
        return
    if book.form(Applicant).entity.value is Entity.INDIVIDUAL:
        yield Row("The applicant is an individual.")
    else:
        yield Row(*(Box(label=field.label) for field in Owner.fields.values()))


def _facility(book: Book) -> Iterator[Row]:
    site = book.form(Site)
    yield Row(
        Box(ticks(book.form(Proposal).project), "New or expanded", width=2),
        Box(site.name, width=2),
        site.premises,
        number="7",
        title="The proposed livestock facility",
    )
    yield Row(
        Box(site.street, width=4),
        Box(site.municipality, "City, village or town", width=3),
        Box(site.county, "County", width=2),
        Box("WI", "State"),
        Box(site.zip, "ZIP code", width=1.4),
    )
    yield Row(site.township, site.range, Box(ticks(site.range_side), site.range_side.label), site.section, site.quarter)
    for approval in book.rows(EarlierApproval):
        under_chapter = Box(ticks(approval.under_chapter), approval.under_chapter.label)
        yield Row(
            Box(approval.name, "Earlier approval", width=2), approval.granted, approval.animal_units, under_chapter
        )
        if approval.copy.value:
            yield Row(Box(approval.copy, "Copy of that approval"))
