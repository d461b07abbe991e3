"""A filing as its reviewer sees it: who signed, and its data checked again under the reviewer's own rule tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from core.model.book import Book
from core.model.history import Difference
from core.programs.catalog import Catalog
from core.programs.comparing import finding_differences
from core.rules.findings import Finding
from core.rules.law import Check, Review, Scope, rule_tables, show_value
from core.storage.workbook import adopt_checks
from reports.documents.catalog import line_title
from reports.documents.embedded import Embedded, read_embedded
from reports.documents.printout import Printout
from reports.filing.results import Results
from worksheets.catalog import CATALOG, JOINS
from worksheets.shared.map.rules import typed_values_agree

if TYPE_CHECKING:
    from reports.filing.agreement import Disagreement
    from reports.filing.verifying import Verification


PAGES_DISAGREE = "The pages and the embedded data disagree, so what was checked is not what is printed."


class WrongSigner(NamedTuple):
    line: str
    role: str
    signer: str
    named: str

    def __str__(self) -> str:
        return (
            f"The {self.role}'s line ({line_title(self.line)}) names {self.named or 'nobody'}, "
            f"but was signed by {self.signer or 'a certificate with no name'}."
        )


class Recheck(NamedTuple):
    name: str
    pdf: bytes
    filing: Embedded
    verification: Verification
    book: Book
    """The filing's data, without the applicant's checks and changes of the rule tables."""
    disagreements: Sequence[Disagreement]
    """Where the pages print something other than the data."""

    @property
    def wrong_signers(self) -> list[WrongSigner]:
        """The lines that were signed by someone other than the person named under them."""
        return [
            WrongSigner(line.name, self.filing.lines.get(line.name, "signer"), line.signer, named)
            for line in self.verification.lines
            if line.fingerprint
            for named in self.filing.other_names([line.name], line.signer)
        ]

    @property
    def has_objections(self) -> bool:
        """Whether anything other than a finding stands against the filing."""
        return bool(not self.verification.is_sound or self.disagreements or self.wrong_signers or self.changed_values)

    @property
    def findings(self) -> Sequence[Finding]:
        return Results(self.book, self.filing.report).findings

    @property
    def changed_values(self) -> list[Difference]:
        """The reviewer's value, and the applicant's."""
        return list(_changed_values(self.book, self.filing.book))

    @property
    def changed_findings(self) -> list[Difference]:
        """As filed, and as rechecked."""
        return finding_differences(Results(self.filing.book, self.filing.report).findings, self.findings)

    @property
    def map_differences(self) -> list[str]:
        """They are only advice, yet a typed distance can be what made a requirement pass."""
        return [f"{each.subject_name}. {each.message}" for each in self.findings if each.rule is typed_values_agree]

    @property
    def catalog(self) -> Catalog:
        """One in which the filing's program has only the filing's pages."""
        report = self.filing.report
        own = CATALOG.programs[report.program_in(self.filing.book) or report.program]
        figures = {key: own.figures[key] for key in report.figures}
        cut = replace(own, sheets=report.sheets, figures=figures, deadlines=lambda book: ())
        return Catalog([cut if each is own else each for each in CATALOG.programs.values()], CATALOG.site_name, JOINS)


def _changed_values(ours: Book, theirs: Book) -> Iterator[Difference]:
    own = rule_tables(ours)
    for id, table in rule_tables(theirs).items():
        shipped = table.shipped
        for cell in shipped.cells:
            if (voucher := table.voucher(*cell)) and table.value(*cell) != own[id].value(*cell):
                scope = Scope.LOCAL if voucher is table.local else Scope.CHECKED
                said = f"{show_value(table.value(*cell))} ({scope.label.lower()}: {voucher.by.text})"
                where = f"{shipped.title} ({shipped.citation})"
                yield Difference(where, shipped.cell_label(*cell), show_value(own[id].value(*cell)), said)


def page_disagreements(filing: Embedded, pdf: bytes, name: str) -> list[Disagreement]:
    """The pages are compared with the data under the applicant's own rule values, as they were printed.

    Reading a page is guesswork where rows have like names. So whatever is found is looked for again in a fresh print of
    the same data. What turns up there too is a misreading, and is dropped.
    """
    if found := read_disagreements(filing, pdf, name):
        again = read_disagreements(replace(filing, form=None), _reprint(filing), name)
        misread = {each._replace(page=None) for each in again}
        return [each for each in found if each._replace(page=None) not in misread]
    return []


def read_disagreements(filing: Embedded, pdf: bytes, name: str) -> list[Disagreement]:
    """What one reading of the pages finds, misreadings included."""
    from reports.filing import agreement
    from reports.filing.form_entries import read_form
    from reports.filing.other_entries import other_entry_disagreements
    from reports.filing.page_text import read_lines, read_pages
    from reports.filing.phrases import answer_disagreements, phrase_disagreements
    from reports.filing.prose import prose_disagreements
    from reports.filing.statements import statements_of

    pages, printout = read_pages(pdf, name), filing.printout
    on_the_form, laid_out = read_form(filing, pdf, name, pages)
    listed = list(other_entry_disagreements(filing.book, laid_out))
    return [
        *agreement.missing_pages(pages),
        *on_the_form,
        *agreement.value_disagreements(statements_of(printout), laid_out),
        *listed,
        *phrase_disagreements(printout, laid_out, {each.entry for each in listed}),
        *answer_disagreements(printout, laid_out),
        *(prose_disagreements(printout.passages, read_lines(pdf, name)) if printout.passages else ()),
        *agreement.status_disagreements(printout.findings, laid_out),
        *agreement.name_disagreements((each for each in printout.signatures if each.line in filing.lines), pages),
    ]


def _reprint(filing: Embedded) -> bytes:
    """The filing's own pages. Its data holds no files, so it has no attachments, and maps have no background."""
    from PIL import Image

    from reports.forms.continuation import continued
    from reports.pdf.document import render

    Image.new("RGB", (1, 1), "white").save(blank := BytesIO(), "PNG")
    printout = Printout(filing.book, filing.report)
    printout.attachments = []
    printout = continued(printout, filing.form) if filing.form else printout
    return render(printout, filing.revision, lambda _: blank.getvalue())


def _under_own_tables(filed: Book) -> Book:
    """The filing's data with the reviewer's checks of the rule tables, in place of the applicant's."""
    data = [record for record in filed if not isinstance(record, Review | Check)]
    book = adopt_checks(filed.draft(records=data)).frozen()
    is_the_same = not any(each.rows(kind) for each in (filed, book) for kind in (Review, Check))
    return filed if is_the_same else book


def recheck(name: str, pdf: bytes, trusted: Sequence[object] = ()) -> Recheck:
    from reports.filing.verifying import verify

    filing = read_embedded(CATALOG, pdf, name)
    verification, book = verify(pdf, name, trusted), _under_own_tables(filing.book)
    return Recheck(name, pdf, filing, verification, book, page_disagreements(filing, pdf, name))
