"""Application items 1 to 8: who applies, and for what."""

import re
from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Block, Section, Table, column, inputs
from core.model.book import Book, has_rows
from core.model.conflicts import reconciled
from core.programs.sheets import Sheet
from core.rules.verdicts import Verdict, complete, when, worst
from core.values.choices import Choice
from core.values.traced import Traced
from worksheets.site.facility import Site
from worksheets.site.people import Applicant, Entity, Owner
from worksheets.siting.animal_units import animal_units
from worksheets.siting.approval import Ordinance, Proposal
from worksheets.siting.law import ApplicationLaw

APPLICANT = Sheet("applicant", "Applicant and facility", "Appendix A, items 1 to 8")
ITEMS = ApplicationLaw.form_items
_ENDINGS = {
    **dict.fromkeys(("inc", "incorporated", "corp", "corporation"), Entity.CORPORATION),
    **dict.fromkeys(("llp", "lp", "partnership"), Entity.PARTNERSHIP),
    "llc": Entity.LLC,
    "cooperative": Entity.COOPERATIVE,
    "trust": Entity.TRUST,
}


def _identity(applicant: Applicant) -> list[Traced[Any]]:
    described = [applicant.other_entity] if applicant.entity.value is Entity.OTHER else []
    return [applicant.legal_name, applicant.entity, *described]


def _entity(book: Book) -> Choice[Entity]:
    """An individual is in conflict with a legal name that ends as a company's does."""
    applicant = book.form(Applicant)
    words = re.findall(r"\w+", applicant.legal_name.text.casefold().replace(".", ""))
    named = _ENDINGS.get(words[-1]) if words and applicant.entity.value is Entity.INDIVIDUAL else None
    return reconciled(book, applicant.entity, Choice(named), "the legal name")


def _address(applicant: Applicant) -> list[Traced[Any]]:
    return [applicant.street, applicant.municipality, applicant.county, applicant.state, applicant.zip]


@APPLICANT.rule("siting.applicant", "ATCP 51.30(1)", "Items 1 to 5: the applicant", rests_on=ITEMS)
def applicant_named(book: Book) -> Verdict:
    applicant = book.form(Applicant)
    return complete(*_identity(applicant), applicant.contact, applicant.phone, *_address(applicant))


@APPLICANT.rule("siting.owners", "ATCP 51.30(1)", "Item 6: principal owners or officers", rests_on=ITEMS)
def owners_listed(book: Book) -> Verdict:
    owners = book.rows(Owner)
    details = (field.of(owner) for owner in owners for field in Owner.fields.values())
    listed = worst(complete(has_rows(Owner, owners)), complete(*details))
    return when(~_entity(book).is_(Entity.INDIVIDUAL), listed, "The applicant is an individual.")


@APPLICANT.rule("siting.facility", "ATCP 51.30(1)", "Item 7: the facility and its location", rests_on=ITEMS)
def facility_located(book: Book) -> Verdict:
    location = inputs(book.form(Site), omit=[Site.name])
    return complete(book.form(Proposal).project, *location, book.form(Ordinance).government)


@APPLICANT.layout
def layout(book: Book) -> Iterator[Block]:
    applicant = book.form(Applicant)
    yield Section("1–3. Applicant", [*_identity(applicant), applicant.other_names])
    yield Section("4. Contact person", [applicant.contact, applicant.phone, applicant.email])
    yield Section("5. Business address", _address(applicant))
    columns = [
        column(Owner.name, width=1.4),
        column(Owner.position),
        column(Owner.phone),
        column(Owner.address, width=2),
    ]
    yield Section(
        "6. Principal owners or officers",
        [Table("Owners", book.rows(Owner), columns, kind=Owner)],
        folded="The applicant is an individual." if applicant.entity.value is Entity.INDIVIDUAL else "",
    )
    yield Section("7. The proposed livestock facility", [book.form(Proposal).project, *inputs(book.form(Site))])
    yield Section("8. Total animal units", [animal_units(book)], citation="From worksheet 1")
