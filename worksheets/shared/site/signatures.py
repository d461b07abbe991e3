"""Who signs, and what is printed under each line."""

from collections.abc import Iterable
from typing import Any

from core.layout.blocks import Block, Column, Rated, Section, Signature, Table
from core.model.book import Book
from core.rules.findings import Finding
from core.rules.verdicts import Verdict, complete
from core.values.traced import Traced
from worksheets.shared.site.people import Applicant, Engineer, EngineerCredential, Planner, PlannerCredential


def applicant_signs(book: Book, line: str, covers: str) -> Signature:
    applicant = book.form(Applicant)
    return Signature(f"{line}-applicant", "applicant", covers, [applicant.signer, applicant.signer_title])


def planner_details(planner: Planner) -> list[Traced[Any]]:
    described = [planner.other_credential] if planner.credential.value is PlannerCredential.OTHER else []
    return [planner.name, planner.credential, *described, planner.firm, planner.address, planner.phone]


def engineer_details(engineer: Engineer) -> list[Traced[Any]]:
    licensed = [] if engineer.credential.value is EngineerCredential.PRACTITIONER else [engineer.license]
    return [engineer.name, engineer.credential, *licensed, engineer.firm, engineer.address]


def engineer_named(engineer: Engineer) -> Verdict:
    return complete(*engineer_details(engineer))


def engineer_signs(engineer: Engineer, line: str, covers: str) -> list[Block]:
    details = engineer_details(engineer)
    return [
        Section("Engineer", [*details, engineer.checked_by], printed=False),
        Signature(f"{line}-engineer", "engineer", covers, details, checked_by=engineer.checked_by),
    ]


def open_items(findings: Iterable[Finding]) -> Section:
    """What a log's signer is owning up to, set just above the line."""
    columns: list[Column[Finding]] = [
        Column("Entry", lambda each: f"{each.heading} ({each.citation})", width=2.4),
        Column("Status", lambda each: Rated(each.status, each.status_words)),
        Column("Explanation", lambda each: each.explanation.text.text, width=2.6),
    ]
    rows = [each for each in findings if each.status.is_open]
    return Section("Violations and gaps", [Table("Violations and gaps", rows, columns)])
