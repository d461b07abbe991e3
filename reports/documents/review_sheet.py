"""The review sheet: every rule of a workbook and how it stands, for the user's own file or for a reviewer."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.catalog import catalog_of
from core.programs.sheets import Sheet
from core.rules.findings import Finding, tally
from reports.documents.common import conclusion, findings_table
from reports.documents.parts import Box, Cover, Part, Section


def review_sheet(sheets: Sequence[Sheet], book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    yield Cover(
        "Review sheet",
        catalog_of(book).site_name(book),
        [Box(tally(findings), "Findings")],
        parts=[conclusion(findings, "No requirement is open.")],
    )
    for sheet in sheets:
        if own := sheet.findings(book):
            yield Section(sheet.title, [findings_table(own)], citation=sheet.citation, anchor=sheet.key)
