"""NR 500.04 and 500.05: the site inspection, cover letter and engineer's seal that go with a plan of operation."""

from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, require, worst
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.plan import Letter
from worksheets.compost.rules.applicability import excused_from, if_owed
from worksheets.compost.rules.approvals import unless_left_from_before
from worksheets.compost.terms import Duty
from worksheets.shared.site.people import Applicant, Engineer, EngineerCredential, engineer_named


def _approved_first(book: Book) -> Iterator[Objection]:
    steps = book.form(Approval)
    return shown_by(book, steps, steps.approved.before(book.form(Letter).inspected))


@rule("compost.site-inspection", "NR 500.04", "Site inspection before the plan is submitted")
def site_inspection(book: Book) -> Verdict:
    """DNR must finish its initial inspection of the site before the plan of operation is submitted."""
    day = book.form(Letter).inspected
    held = upheld(book, has_happened(book, day), _approved_first)
    verdict = require(held, "Wait for the inspection before submitting the plan.")
    return if_owed(book, Duty.SITE_INSPECTION, unless_left_from_before(book, verdict, day))


@rule("compost.letter-exemption", "NR 500.05", "Excused: cover letter")
def letter_exemption(book: Book) -> Verdict | None:
    """A site that owes no plan of operation needs no cover letter for one."""
    return excused_from(book, Duty.PLAN)


@rule("compost.cover-letter", "NR 500.05(2)", "Cover letter")
def cover_letter(book: Book) -> Verdict:
    """The plan must come with a cover letter that says what the applicant wants DNR to do. Headland also asks whom it
    is to, who signs it, and how to reach the applicant.
    """
    letter, owner = book.form(Letter), book.form(Applicant)
    return complete(
        letter.to, letter.request, owner.legal_name, owner.contact, owner.phone, owner.signer, owner.signer_title
    )


@rule("compost.engineer", "NR 500.05(4)(a)", "A professional engineer's certification")
def engineers_certification(book: Book) -> Verdict:
    """A nonexempt site's plan must be sealed and certified by a licensed professional engineer."""
    engineer = book.form(Engineer)
    licensed = require(
        engineer.credential.is_(EngineerCredential.ENGINEER), "The plan needs a professional engineer's seal."
    )
    certified = complete(book.form(Letter).certification)
    return if_owed(book, Duty.SEAL, worst(licensed, engineer_named(engineer), certified))
