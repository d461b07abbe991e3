"""TODO Application items 1 to 8: who applies, and for what."""

import re
from typing import Any

from core.model.book import Book, has_rows
from core.model.conflicts import reconciled
from core.model.records import inputs
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, when, worst
from core.values.choices import Choice
from core.values.traced import Traced
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Entity, Owner
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import Ordinance, Proposal

_ENDINGS = {
    **dict.fromkeys(("inc", "incorporated", "corp", "corporation"), Entity.CORPORATION),
    **dict.fromkeys(("llp", "lp", "partnership"), Entity.PARTNERSHIP),
    "llc": Entity.LLC,
    "cooperative": Entity.COOPERATIVE,
    "trust": Entity.TRUST,
}


def identity(applicant: Applicant) -> list[Traced[Any]]:
    described = [applicant.other_entity] if applicant.entity.is_(Entity.OTHER).is_true else []
    return [applicant.legal_name, applicant.entity, *described]


def _entity(book: Book) -> Choice[Entity]:
    """An individual is in conflict with a legal name that ends as a company's does."""
    applicant = book.form(Applicant)
    words = re.findall(r"\w+", applicant.legal_name.text.casefold().replace(".", ""))
    named = _ENDINGS.get(words[-1]) if words and applicant.entity.is_(Entity.INDIVIDUAL).is_true else None
    return reconciled(book, applicant.entity, Choice(named), "the legal name")


def address(applicant: Applicant) -> list[Traced[Any]]:
    return [applicant.street, applicant.municipality, applicant.county, applicant.state, applicant.zip]


@rule("siting.applicant", "ATCP 51.30(1)", "Items 1 to 5: the applicant", rests_on=ApplicationLaw.form_items)
def applicant_named(book: Book) -> Verdict:
    """The application must give the applicant's legal name, kind of business, contact person, phone and address."""
    applicant = book.form(Applicant)
    return complete(*identity(applicant), applicant.contact, applicant.phone, *address(applicant))


@rule("siting.owners", "ATCP 51.30(1)", "Item 6: principal owners or officers", rests_on=ApplicationLaw.form_items)
def owners_listed(book: Book) -> Verdict:
    """An applicant that is not an individual must list its principal owners or officers, each with a position, phone
    and address.
    """
    owners = book.rows(Owner)
    details = (field.of(owner) for owner in owners for field in Owner.fields.values())
    listed = worst(complete(has_rows(Owner, owners)), complete(*details))
    return when(~_entity(book).is_(Entity.INDIVIDUAL), listed, "The applicant is an individual.")


@rule("siting.facility", "ATCP 51.30(1)", "Item 7: the facility and its location", rests_on=ApplicationLaw.form_items)
def facility_located(book: Book) -> Verdict:
    """The application must say where the facility is, whether it is new or expanded, and which local government is to
    decide.
    """
    location = inputs(book.form(Site), omit=[Site.name])
    return complete(book.form(Proposal).project, *location, book.form(Ordinance).government)
