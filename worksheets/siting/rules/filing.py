"""TODO Application items 15 and 16, the WPDES exemption from worksheets 3 to 5, and the applicant's signature."""

from collections.abc import Iterator

from core.model.book import Book, derived
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, complete, exemption
from core.values.logic import Fact, Statement, all_of, answered, any_of, at_least, more_than
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Permit, Regime
from worksheets.shared.site.people import Applicant
from worksheets.siting.calc.approval import is_granted
from worksheets.siting.calc.timeline import filing_date
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import Ordinance


def _no_permit_held(book: Book) -> Iterator[Objection]:
    regime = book.form(Regime)
    return shown_by(book, regime, ~regime.permitted)


@derived
def permit_covers(book: Book) -> Fact:
    def covers(permit: Permit) -> Fact:
        large_enough = at_least(permit.animal_units, animal_units(book))
        held = upheld(book, permit.in_force, _no_permit_held) & is_granted(book, permit.issued, filing_date(book))
        return all_of(large_enough, held, permit.same_facility, answered(permit.number, permit.copy))

    permits = book.rows(Permit)
    return any_of(*map(covers, permits)) if permits else Statement(False, "No WPDES permit is on record.")


def permit_exemption(covers: Fact, worksheet: str) -> Verdict:
    return exemption(covers, f"The WPDES permit stands in for {worksheet}.", f"{worksheet.capitalize()} is required.")


@rule("siting.signer", "ATCP 51.30(1)", "The person who signs", rests_on=ApplicationLaw.form_items)
def signer_named(book: Book) -> Verdict:
    """The application must give the name and title of the person who signs for the applicant."""
    applicant = book.form(Applicant)
    return complete(applicant.signer, applicant.signer_title)


@rule("siting.fee", "ATCP 51.30(4)", "Application fee")
def fee(book: Book) -> Verdict | None:
    """A local government may charge no more than ${ApprovalLaw.most_fee.text} for an application."""
    too_high = more_than(book.form(Ordinance).fee, ApprovalLaw.of(book).most_fee)
    return advise(too_high, "The local government may not charge this much.")


@rule("siting.duplicates", "ATCP 51.30(3)", "Duplicate copies")
def duplicates(book: Book) -> Verdict | None:
    """A local government may ask for no more than {ApprovalLaw.most_duplicates} duplicates of the application."""
    too_many = more_than(book.form(Ordinance).duplicates, ApprovalLaw.of(book).most_duplicates)
    return advise(too_many, "The local government may not require this many.")
