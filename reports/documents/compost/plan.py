"""The plan of operation: its letter, cover and summary, then NR 502.12(13)(a) to (p), and its certifications."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.common import applicant_certifies, engineer_certifies
from reports.documents.compost.paragraphs import calculated_sections, paragraph_sections
from reports.documents.compost.requirements import completeness_table
from reports.documents.compost.standards import locational_criteria, standards
from reports.documents.compost.submittal import Submittal, cover, cover_for_the_file, cover_letter, submittal_of
from reports.documents.compost.summary import milestones, summary
from reports.documents.parts import Column, Part, Prose, Section, Table, Worded, column
from reports.documents.sentences import either
from worksheets.compost.calc.duties import owes
from worksheets.compost.records import plan as entries
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.terms import Duty
from worksheets.shared.site.people import Engineer

_APPLICANT_CERTIFIES = (
    "I certify that I am authorized to submit this plan of operation for the owner or operator, and that the letter, "
    "the plan and its attachments are true and complete to the best of my knowledge."
)
_ENGINEER_CERTIFIES = (
    "I certify that this plan of operation and its drawings were prepared by me or under my direction, and are "
    "correct to the best of my knowledge."
)
_WORDS_WANTED = "[The certification that s. NR 500.05(4)(a) prescribes is not yet entered.]"


def plan_of_operation(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    return _plan(book, submittal_of(book), findings)


def copy_of_the_plan(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    return _plan(book, Submittal.COPY, findings)


def _plan(book: Book, submittal: Submittal, findings: Sequence[Finding]) -> Iterator[Part]:
    opening = Section("Summary", list(summary(book, submittal)), anchor="summary")
    compliance = [
        Section("Locational criteria", list(locational_criteria(book)), citation="NR 502.12(8)", anchor="location"),
        Section("Standards", list(standards(book)), anchor="standards"),
        Section("DNR's approval and conditions", list(_conditions(book)), anchor="conditions"),
    ]
    if owes(book, Duty.PLAN).is_false:
        yield cover_for_the_file(book, findings)
        yield from _numbered([opening, *calculated_sections(book), *compliance])
        return
    body = [
        Section("Plan of operation", paragraph_sections(book), anchor="plan"),
        *(each for each in compliance if each.parts),
        Section("Certifications", list(_certifications(book)), anchor="certifications"),
    ]
    guide = Section("Where each requirement is answered", [completeness_table(findings, body)], anchor="requirements")
    yield cover_letter(book, submittal, body)
    yield cover(book, submittal, findings)
    yield from _numbered([opening, guide, *body])


def _numbered(chapters: Sequence[Section]) -> list[Section]:
    filled = (each for each in chapters if each.parts)
    return [replace(each, number=f"{number}.") for number, each in enumerate(filled, 1)]


def _conditions(book: Book) -> Iterator[Part]:
    if not submittal_of(book).follows_approval:
        return
    yield Prose("DNR's approval is dated ", book.form(Approval).approved, ". ", *milestones(book))
    columns: list[Column[Condition]] = [
        column(Condition.number, width=0.6),
        column(Condition.text, width=5),
        Column("Status", lambda row: either(row.kept, "Complied with", "Not complied with", "Not stated"), width=1.3),
    ]
    if conditions := book.rows(Condition):
        yield Table(conditions, columns, caption="Conditions that stay in force")


def _certifications(book: Book) -> Iterator[Part]:
    yield Prose("What is certified here is the letter, the sections above, and the attachments.")
    yield applicant_certifies(book, "plan", _APPLICANT_CERTIFIES)
    if owes(book, Duty.SEAL).is_true:
        prescribed = book.form(entries.Letter).certification
        statement = Worded(f"{prescribed.text or _WORDS_WANTED}\n\n{_ENGINEER_CERTIFIES}", [prescribed])
        yield engineer_certifies(book.form(Engineer), "plan", statement)
