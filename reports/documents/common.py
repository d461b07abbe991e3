"""Parts that several documents share."""

from collections.abc import Sequence
from dataclasses import replace

from core.model.book import Book
from core.rules.findings import Finding, tally
from reports.documents.parts import Certification, Column, Letterhead, Marked, Prose, Section, Table, Tone, Worded
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Engineer, Planner, engineer_details, planner_details
from worksheets.shared.site.practice import Firm

EXCEPTIONS_AND_BASIS = "Exceptions and basis"
VIOLATIONS_AND_GAPS = "Violations and gaps"
SOME_UNCHECKED = "Some of its figures have not been checked against the published rule. They are listed at the end."


def letterhead_of(firm: Firm) -> Letterhead | None:
    return None if firm.is_blank else Letterhead(firm.name, [firm.address, firm.phone], firm.logo)


def survey_range(site: Site) -> Worded:
    """The range with its side, as in “24 E”."""
    return Worded(f"{site.range.text} {site.range_side.value or ''}".strip(), [site.range, site.range_side])


def applicant_certifies(book: Book, line: str, statement: str) -> Certification:
    applicant = book.form(Applicant)
    return Certification(f"{line}-applicant", "applicant", statement, [applicant.signer, applicant.signer_title])


def planner_certifies(book: Book, line: str, statement: str) -> Certification:
    return Certification(f"{line}-planner", "planner", statement, planner_details(book.form(Planner)))


def engineer_certifies(engineer: Engineer, line: str, statement: str | Worded) -> Certification:
    details = engineer_details(engineer)
    return Certification(f"{line}-engineer", "engineer", statement, details, checked_by=engineer.checked_by)


def conclusion(findings: Sequence[Finding], if_none_is_open: str, listed_under: str = EXCEPTIONS_AND_BASIS) -> Prose:
    """The document's conclusion, which claims nothing while any finding is open."""
    if unsettled := [each for each in findings if each.status.is_open]:
        words = f"Not every requirement is shown to be met: {tally(unsettled)}. See “{listed_under}”."
        return Prose(words, tone=Tone.WARNING)
    return Prose(if_none_is_open, tone=Tone.STRONG)


def violations_and_gaps(findings: Sequence[Finding]) -> Section:
    """The open findings that a log's signer acknowledges. The closing section does not list them again."""
    unsettled = sorted((each for each in findings if each.status.is_open), key=lambda each: each.status.rank)
    listed = findings_table(unsettled) if unsettled else Prose("The checks found no violation or gap in this log.")
    return Section(VIOLATIONS_AND_GAPS, [listed], anchor="violations")


def findings_table(findings: Sequence[Finding]) -> Table[Finding]:
    """Each finding with its citation, status and reasons, and the user's explanation.

    Where none is about a row of its own, the reasons take the room of that column.
    """
    columns: list[Column[Finding]] = [
        Column("Requirement", lambda each: f"{each.rule.title}\n{each.citation}", width=2.7),
        Column("For", lambda each: each.heading.removeprefix(each.rule.title).removeprefix(" · "), width=1.35),
        Column("Status", lambda each: Marked(each.status_words, each.status), width=1.5),
        Column("Basis", _basis, width=4.3),
    ]
    if any(columns[1].cell(each) for each in findings):
        return Table(findings, columns, lead=2)
    requirement, _, status, basis = columns
    return Table(findings, [requirement, status, replace(basis, width=9)])


def _basis(finding: Finding) -> str:
    explanation = finding.explanation.text.value
    return f"{finding.message} {finding.fix}".strip() + (f"\nExplanation: {explanation}" if explanation else "")
