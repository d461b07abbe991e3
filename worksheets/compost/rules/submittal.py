"""TODO NR 500.04 and 500.05: the plan's cover letter, its signatures, and its completeness checklist."""

from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, require, worst
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.plan import Letter
from worksheets.compost.rules.applicability import excused_from, if_owed
from worksheets.compost.terms import Duty
from worksheets.shared.site.people import Applicant, Engineer, EngineerCredential
from worksheets.shared.site.signatures import engineer_named


@rule("compost.letter-exemption", "NR 500.05", "Excused: cover letter")
def letter_exemption(book: Book) -> Verdict | None:
    return excused_from(book, Duty.PLAN)


@rule("compost.cover-letter", "NR 500.05(2)", "Cover letter")
def cover_letter(book: Book) -> Verdict:
    letter, owner = book.form(Letter), book.form(Applicant)
    return complete(
        letter.to, letter.request, owner.legal_name, owner.contact, owner.phone, owner.signer, owner.signer_title
    )


def _approved_first(book: Book) -> Iterator[Objection]:
    steps = book.form(Approval)
    return shown_by(book, steps, steps.approved.before(book.form(Letter).inspected))


@rule("compost.site-inspection", "NR 500.04", "Site inspection before the plan is submitted")
def site_inspection(book: Book) -> Verdict:
    held = upheld(book, has_happened(book, book.form(Letter).inspected), _approved_first)
    done = require(held, "Wait for the inspection before submitting the plan.")
    return if_owed(book, Duty.SITE_INSPECTION, done)


@rule("compost.engineer", "NR 500.05(4)(a)", "A professional engineer's certification")
def engineer(book: Book) -> Verdict:
    person = book.form(Engineer)
    licensed = require(
        person.credential.is_(EngineerCredential.ENGINEER), "The plan needs a professional engineer's seal."
    )
    return if_owed(book, Duty.SEAL, worst(licensed, engineer_named(person), complete(book.form(Letter).certification)))
