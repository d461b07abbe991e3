"""What a reviewer sends: the letter on completeness, and the notice to neighbors of ATCP 51's Appendix C."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from core.errors import InputError
from core.files.irreplaceable import PDF_CREATOR
from core.model.fields import DateField, TextField
from core.model.records import Form
from core.rules.verdicts import Status
from core.values.traced import Traced
from reports.documents.catalog import line_title
from reports.filing.rechecking import Recheck
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.siting.records.approval import Ordinance

_TO_WRITE_IN = "_" * 28
Part = str | tuple[str, Sequence[str]]
"""A paragraph, or a heading with its list."""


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


def _completeness(review: Recheck) -> Iterator[Part]:
    filing, missing = review.filing, what_is_missing(review)
    yield f"To: {_or_line(review.book.form(Applicant).legal_name)}"
    yield f"About: {filing.report.title}, revision {filing.revision}, as of {review.book.as_of.text}"
    if missing:
        yield "We have looked over this filing, and it is not yet complete. Please send what is listed here."
        yield "What is missing", missing
    else:
        yield "We have looked over this filing, and it is complete. That is not an approval."
    others = [str(each) for each in review.findings if each.status in (Status.NOT_MET, Status.NEEDS_APPROVAL)]
    if others:
        yield "Requirements that it does not show to be met", others
    if overridden := review.map_differences:
        yield "Typed values that differ from the map: please correct either, or say why", overridden
    if changed := review.changed_values:
        yield (
            "Rule values that differ from ours",
            [f"{each.where}, {each.what}: you used {each.new}; ours is {each.old}." for each in changed],
        )


def _notice(review: Recheck, own: Reviewer) -> Iterator[Part]:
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


def _render(title: str, citation: str, own: Reviewer, parts: Iterator[Part], note: str) -> bytes:
    from reportlab.platypus import Flowable, SimpleDocTemplate, Spacer

    from reports.pdf import style
    from reports.pdf.flowables import chapter_heading, section_heading, text_listing

    story: list[Flowable] = [chapter_heading(title, citation)]
    story.append(
        style.paragraph(
            "\n".join(filter(None, [own.office.text, own.address.text, f"Date: {_or_line(own.dated)}"])), style.PROSE
        )
    )
    for part in parts:
        if isinstance(part, str):
            story.append(style.paragraph(part, style.PROSE))
        else:
            numbered = [(str(number), each) for number, each in enumerate(part[1], 1)]
            story += [*section_heading(part[0]), *text_listing(["No.", "Item"], numbered, [1, 16])]
    story += [
        Spacer(0, 30),
        style.paragraph(f"{_TO_WRITE_IN}\n{own.name.text}", style.PROSE),
        style.paragraph(note, style.NOTE),
    ]
    margins: dict[str, Any] = dict.fromkeys(
        ("leftMargin", "rightMargin", "topMargin", "bottomMargin"), style.MARGIN - 6
    )
    SimpleDocTemplate(
        output := BytesIO(),
        pagesize=style.PAGE,
        title=title,
        creator=PDF_CREATOR,
        initialFontName=style.REGULAR,
        **margins,
    ).build(story)
    return output.getvalue()


def completeness_letter(review: Recheck, own: Reviewer) -> bytes:
    citation = "ATCP 51.30(5)" if review.filing.report.program == "siting" else ""
    note = "Headland checks that each item is there, not what an attachment shows."
    return _render("Review for completeness", citation, own, _completeness(review), note)


def gives_notice(review: Recheck) -> bool:
    return review.filing.report.name == "application"


def neighbor_notice(review: Recheck, own: Reviewer) -> bytes:
    if not gives_notice(review):
        raise InputError(f"{review.name} is not a siting application, so it has no notice to neighbors.")
    note = "This has the content of Appendix C in its own words. It is not the State's printed form."
    return _render("Notice to adjacent property owners", "ATCP 51.30(6), Appendix C", own, _notice(review, own), note)
