"""Who signs, and what is printed under each line."""

from typing import Any

from core.book import Book
from core.layout import Block, Section, Signature
from core.traced import Traced
from core.verdicts import Verdict, complete
from worksheets.site.people import Applicant, Engineer, EngineerCredential, Planner, PlannerCredential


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
