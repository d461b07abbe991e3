"""The review sheet: each rule that another report answers to, for the user's own file or for a reviewer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from core.model.book import Book
from core.programs.catalog import catalog_of
from core.rules.findings import Finding, tally
from reports.documents.common import conclusion, findings_table
from reports.documents.definition import Report
from reports.documents.parts import Box, Cover, Part, Section

REVIEW_SHEET = "review-sheet"


def review_sheet_of(reviewed: Report) -> Report:
    """Its subject is the other report's name, followed by that report's own subject."""
    subject, subjects = f"{reviewed.name} {reviewed.subject}".strip(), reviewed.subjects
    if own := subjects:
        subjects = own._replace(
            listed=lambda book: {subject: f"{reviewed.name} {reviewed.subject_name(book)}"},
            records=lambda book, _: own.records(book, reviewed.subject),
        )
    return replace(
        reviewed,
        name=REVIEW_SHEET,
        title="Review sheet",
        notice="This is Headland's own working. It is not part of what is filed.",
        subject=subject,
        subjects=subjects,
        amends=None,
        reprint=None,
        entered_on=(),
        document=partial(_document, reviewed),
    )


def _document(reviewed: Report, book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    yield Cover(
        "Review sheet",
        catalog_of(book).site_name(book),
        [Box(reviewed.heading(book), "For"), Box(tally(findings), "Findings")],
        [Box(figure) for figure in reviewed.figures_of(book).values()],
        [conclusion(findings, "No requirement is open.")],
    )
    for sheet in reviewed.sheets:
        if own := sheet.findings(book):
            yield Section(sheet.title, [findings_table(own)], citation=sheet.citation, anchor=sheet.key)
