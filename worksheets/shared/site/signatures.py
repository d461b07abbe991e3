"""The signature lines that pages share, and what is printed with them."""

from collections.abc import Iterable

from core.layout.blocks import Block, Column, Rated, Section, Signature, Table
from core.model.book import Book
from core.rules.findings import Finding
from worksheets.shared.site.people import Applicant, Engineer, engineer_details


def applicant_signs(book: Book, line: str, covers: str) -> Signature:
    applicant = book.form(Applicant)
    return Signature(f"{line}-applicant", "applicant", covers, [applicant.signer, applicant.signer_title])


def engineer_signs(engineer: Engineer, line: str, covers: str) -> list[Block]:
    details = engineer_details(engineer)
    return [
        Section("Engineer", [*details, engineer.checked_by], printed=False),
        Signature(f"{line}-engineer", "engineer", covers, details, checked_by=engineer.checked_by),
    ]


def open_items(findings: Iterable[Finding]) -> Section:
    """The open findings that a log's signer acknowledges, set just above the signature line."""
    columns: list[Column[Finding]] = [
        Column("Entry", lambda each: f"{each.heading} ({each.citation})", width=2.4),
        Column("Status", lambda each: Rated(each.status, each.status_words)),
        Column("Explanation", lambda each: each.explanation.text.text, width=2.6),
    ]
    rows = [each for each in findings if each.status.is_open]
    return Section("Violations and gaps", [Table("Violations and gaps", rows, columns)])
