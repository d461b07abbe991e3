"""What a reviewer sends: the letter on completeness, and the notice to neighbors of ATCP 51's Appendix C."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.errors import InputError
from core.model.fields import DateField, TextField
from core.model.records import Form
from core.rules.verdicts import Status
from core.values.traced import Traced
from reports.documents.basis import text_table
from reports.documents.catalog import line_title
from reports.documents.common import letterhead_of
from reports.documents.parts import Letter, Part, Prose, Section, Tone
from reports.documents.wording import Wording
from reports.filing.practice import Practice
from reports.filing.rechecking import Recheck
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.practice import Firm
from worksheets.siting.records.approval import Ordinance

_TO_WRITE_IN = "_" * 28


class Reviewer(Form, table="reviewer", title="Reviewer"):
    """What the filing cannot say. An entry left empty prints as a line to write on."""

    office = TextField("Office")
    name = TextField("Reviewer")
    address = TextField("Address")
    dated = DateField("Date")
    complete = DateField("Applicant told it was complete")
    comments = DateField("Comments due")


def _or_line(entry: Traced[Any]) -> str:
    return entry.text or _TO_WRITE_IN


def what_is_missing(review: Recheck) -> list[str]:
    from reports.filing.verifying import State

    book, lines = review.book, review.verification.lines
    missing = [
        f"{finding.heading} ({finding.citation}): {'; '.join(map(book.describe, finding.missing)) or finding.message}"
        for finding in review.findings
        if finding.status is Status.NEEDS_INPUT
    ]
    missing += [f"A copy whose pages agree with its embedded data. {each}" for each in review.disagreements]
    missing += [f"The signature of the person named. {each}" for each in review.wrong_signers]
    if review.verification.state is State.ALTERED:
        altered = ["A copy as it was signed: this one was altered afterward.", *review.verification.changes]
        return [*missing, " ".join(altered)]
    signed = {line.name for line in lines if line.state is not State.UNSIGNED}
    unsigned = ((line, role) for line, role in review.filing.lines.items() if line not in signed)
    return [
        *missing,
        *(f"The {role}'s signature ({line_title(line)}), unless given in ink." for line, role in unsigned),
    ]


def _numbered(heading: str, items: Sequence[str]) -> Section:
    rows = [(str(number), each) for number, each in enumerate(items, 1)]
    return Section(heading, [text_table({"No.": 1, "Item": 16}, rows)])


def _completeness(review: Recheck) -> Iterator[Part]:
    filing, missing = review.filing, what_is_missing(review)
    which = f"this filing ({filing.report.title}, revision {filing.revision}, as of {review.book.as_of.text})"
    if missing:
        yield Prose(f"We have looked over {which}, and it is not yet complete. Please send what is listed here.")
        yield _numbered("What is missing", missing)
    else:
        yield Prose(f"We have looked over {which}, and it is complete. That is not an approval.")
    others = [str(each) for each in review.findings if each.status in (Status.NOT_MET, Status.NEEDS_APPROVAL)]
    if others:
        yield _numbered("Requirements that it does not show to be met", others)
    if overridden := review.map_differences:
        yield _numbered("Typed values that differ from the map: please correct either, or say why", overridden)
    if changed := review.changed_values:
        differing = [f"{each.where}, {each.what}: you used {each.new}; ours is {each.old}." for each in changed]
        yield _numbered("Rule values that differ from ours", differing)


def _notice(review: Recheck, own: Reviewer) -> Iterator[str]:
    book, site = review.book, review.book.form(Site)
    office, law = _or_line(own.office.otherwise(book.form(Ordinance).government)), ApprovalLaw.of(book)
    place = ", ".join(
        filter(None, [site.street.text, site.municipality.text, site.county.text and f"{site.county.text} County"])
    )
    period = law.clocks.number("decision")
    due = f", which is {own.complete.plus(period).text}" if own.complete.value else ""
    yield (
        f"{office} has received an application from {_or_line(book.form(Applicant).legal_name)} for a new or "
        f"expanded livestock facility at {place or _TO_WRITE_IN}. You own land next to it."
    )
    yield (
        "The forms filed cover odor, setbacks from property lines and roads, the management and storage of manure, "
        "and runoff. Anyone may read them."
    )
    yield (
        f"The applicant was told on {_or_line(own.complete)} that the application is complete. A decision is "
        f"normally due {period} after that{due}."
    )
    yield (
        "State law requires approval unless clear and convincing evidence shows that the facility would not meet "
        "the State's standards. As a rule, nothing else may be weighed."
    )
    yield (
        f"You may comment in writing until {_or_line(own.comments)}. There may also be a public hearing, which "
        "would be announced in the usual way."
    )
    yield (
        f"The applicant, and anyone who lives or owns land within {law.appeal_reach} of the facility, may appeal "
        "the decision to the Livestock Facility Siting Review Board."
    )
    yield f"To read the application, or to send comments: {_or_line(own.address)}"


def _sender(own: Reviewer, practice: Practice) -> Firm:
    """The reviewer's practice, unless the letter is written for some other office."""
    if own.office.value in (None, practice.firm.name.value):
        return practice.firm.with_value(Firm.address, own.address.value or practice.firm.address.value)
    return Firm.new(name=own.office.value, address=own.address.value)


def _closing(own: Reviewer, note: str) -> list[Part]:
    return [Prose(f"Sincerely,\n\n\n{_TO_WRITE_IN}\n", own.name), Prose(note, tone=Tone.NOTE)]


def _render(
    review: Recheck, own: Reviewer, practice: Practice, to: Sequence[str], subject: str, parts: Sequence[Part]
) -> bytes:
    from reports.pdf.letter import render_letter

    day = own.dated.text or f"Date: {_TO_WRITE_IN}"
    letter = Letter(day, to, subject, parts, letterhead_of(_sender(own, practice)))
    return render_letter(letter, Wording(review.filing.printout), practice.files.__getitem__)


def completeness_letter(review: Recheck, own: Reviewer, practice: Practice) -> bytes:
    applicant = review.book.form(Applicant)
    town = ", ".join(
        filter(None, [applicant.municipality.text, f"{applicant.state.text} {applicant.zip.text}".strip()])
    )
    to = [applicant.legal_name.text or f"To: {_TO_WRITE_IN}", applicant.street.text, town]
    subject = "Review for completeness" + ", under ATCP 51.30(5)" * (review.filing.report.program == "siting")
    closing = _closing(own, "Headland checks that each item is there, not what an attachment shows.")
    return _render(review, own, practice, to, subject, [*_completeness(review), *closing])


def gives_notice(review: Recheck) -> bool:
    return review.filing.report.name == "application"


def neighbor_notice(review: Recheck, own: Reviewer, practice: Practice) -> bytes:
    if not gives_notice(review):
        raise InputError(f"{review.name} is not a siting application, so it has no notice to neighbors.")
    subject = "Notice to adjacent property owners, under ATCP 51.30(6)"
    closing = _closing(own, "This has the content of Appendix C in its own words. It is not the State's printed form.")
    return _render(review, own, practice, [], subject, [*map(Prose, _notice(review, own)), *closing])
