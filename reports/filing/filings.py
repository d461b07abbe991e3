"""The PDFs that a workbook keeps, their revision numbers, and what has changed since each was issued."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from core.errors import InputError
from core.files.attachments import Attachment, FileReader, digest, inspect_attachment
from core.model.book import Book, Change, Settings
from core.model.edits import Edit
from core.model.filings import Filing, Signing
from core.model.history import Difference, differences
from core.model.passage_changes import changed_figures
from core.programs.catalog import catalog_of
from core.rules.citing import is_clearance
from reports.documents.assembly import Amendment
from reports.documents.definition import Report
from reports.documents.embedded import Embedded, identity_of, parse_embedded
from reports.documents.envelope import FILE_NAME, embedded_source
from reports.documents.printout import Printout

if TYPE_CHECKING:
    from reports.forms.filling import MappedForm


def file_of(filing: Filing) -> Attachment:
    assert filing.pdf.value
    return filing.pdf.value[0]


def issued_data(book: Book, filing: Filing, read_file: FileReader) -> Embedded:
    assert filing.printed.value
    return parse_embedded(catalog_of(book), read_file(filing.printed.value[0].sha256), file_of(filing).name)


def changes_since(book: Book, issued: Embedded) -> list[Difference]:
    """How the same report, on the same date, would differ if it were printed now."""
    now = Printout(book.copy(as_of=issued.book.as_of.value), issued.report)
    old, new = ({(record.table, record.id): record for record in records} for records in (issued.book, now.records))
    changes = (Change(old.get(key), new.get(key)) for key in old | new)
    entries = [
        difference
        for change in changes
        if not (isinstance(change.record, Settings) or change.record.after_filing or is_clearance(change.record))
        for difference in differences(change, issued.book, now.book)
    ]
    entries += dict.fromkeys(_figures_in_prose(issued.book, now))
    printed = {finding.key: finding.status for finding in issued.report.findings_of(issued.book)}
    return entries + [
        Difference("Findings", finding.heading, printed[finding.key].label, finding.status.label)
        for finding in now.findings
        if (then := printed.get(finding.key, finding.status)) is not finding.status
        and (then.is_open or finding.status.is_open)
    ]


def _figures_in_prose(issued: Book, now: Printout) -> Iterator[Difference]:
    for entry in now.passages:
        if (place := entry.place) and place.field and (record := issued.get(type(place.record), place.record.id)):
            for figure in changed_figures(place.field.of(record), entry):
                yield Difference("Figures in the text", *figure)


def filings_of(book: Book, report: Report) -> Sequence[Filing]:
    return [each for each in book.where(Filing, Filing.report, report.name) if each.subject.text == report.subject]


def current_revision(book: Book, report: Report, read_file: FileReader) -> int:
    """The last revision while nothing that it printed has changed, and otherwise the next."""
    if not (filings := filings_of(book, report)):
        return 1
    latest = issued_data(book, max(reversed(filings), key=lambda filing: filing.revision.value or 0), read_file)
    return latest.revision + bool(changes_since(book, latest))


def _keep(book: Book, issued: Embedded, attachment: Attachment, content: bytes, **signatures: object) -> Edit:
    edit = Edit(book, f"Keep revision {issued.revision}: {signatures.get('signed_by') or attachment.name}")
    if any(file_of(filing).sha256 == attachment.sha256 for filing in book.rows(Filing)):
        return edit
    filing = Filing.new(
        report=issued.report.name,
        subject=issued.report.subject or None,
        revision=issued.revision,
        kept=date.today(),
        **signatures,
        pdf=[attachment],
        printed=[Attachment(name=FILE_NAME, kind="json", sha256=digest(issued.source))],
    )
    return edit.put(filing).keep_file(content).keep_file(issued.source)


def keep_pdf(book: Book, name: str, pdf: bytes) -> Edit:
    """Keep a PDF of this workbook's: one just issued or signed, or one that comes back signed by someone else."""
    from reports.filing.verifying import State, verify

    if (source := embedded_source(pdf, name)) is None:
        raise InputError(
            f"{name} does not hold Headland's data. If it is a scan, add it to the revision that was printed."
        )
    issued = parse_embedded(catalog_of(book), source, name)
    if identity_of(issued.book) != identity_of(book):
        raise InputError(f"{name} was made from a different workbook.")
    if issued.draft:
        raise InputError(f"{name} is only a draft.")
    verification = verify(pdf, name)
    if verification.state is State.ALTERED:
        raise InputError(f"{name} was altered after it was signed, so it is not kept as a filing.")
    unsigned = {line.name for line in verification.lines if line.state is State.UNSIGNED}
    return _keep(
        book,
        issued,
        Attachment(name=name, kind="pdf", sha256=digest(pdf)),
        pdf,
        signing=Signing.DIGITAL if verification.signers else Signing.UNSIGNED,
        signed_by=", ".join(verification.signers) or None,
        awaiting=", ".join(dict.fromkeys(role for line, role in issued.lines.items() if line in unsigned)) or None,
    )


def keep_scan(book: Book, printed: Embedded, name: str, scan: bytes) -> Edit:
    """Keep the scan of a revision that was signed in ink."""
    return _keep(book, printed, inspect_attachment(name, scan), scan, signing=Signing.INK)


def out_of_date(book: Book, read_file: FileReader) -> dict[str, list[Difference]]:
    """For each kept filing's id, what has changed since. Copies of one revision are compared once."""
    by_data: dict[object, list[Difference]] = {}
    for filing in book.rows(Filing):
        if filing.printed.value not in by_data:
            by_data[filing.printed.value] = changes_since(book, issued_data(book, filing, read_file))
    return {filing.id: by_data[filing.printed.value] for filing in book.rows(Filing)}


def signed_so_far(book: Book, report: Report, read_file: FileReader) -> Filing | None:
    """The copy that the next digital signature is added to, if signing has begun and it is still up to date."""
    revision = current_revision(book, report, read_file)
    copies = [
        each
        for each in filings_of(book, report)
        if each.revision.value == revision and each.signing.value is not Signing.INK
    ]
    return copies[-1] if copies and copies[-1].signing.value is Signing.DIGITAL else None


def _edition(printout: Printout, read_file: FileReader) -> tuple[Printout, int, Amendment | None]:
    """What to print, as the next or current revision, and what it changes in any that was approved."""
    book, report = printout.whole, printout.report
    revision, approved = current_revision(book, report, read_file), report.amends and report.amends(book)
    amendment = None
    if approved and approved < revision:
        filing = next((each for each in filings_of(book, report) if each.revision.value == approved), None)
        amendment = Amendment(approved, changes_since(book, issued_data(book, filing, read_file))) if filing else None
    first = next((each for each in filings_of(book, report) if each.revision.value == revision), None)
    if first and report.reprint and (words := report.reprint(book, issued_data(book, first, read_file).book, revision)):
        printout = Printout(book, replace(report, document=words))
    return printout, revision, amendment


def word_copy(printout: Printout, read_file: FileReader) -> bytes:
    """The report as a Word file. It is no revision, and the workbook does not keep it."""
    from reports.word.document import render

    printout, _, amendment = _edition(printout, read_file)
    return render(printout, read_file, amendment)


def fresh_pdf(printout: Printout, read_file: FileReader, form: MappedForm | None = None) -> bytes:
    """The report as its next or current revision, on its own pages or on an agency's form."""
    from reports.pdf.document import render

    printout, revision, amendment = _edition(printout, read_file)
    if form:
        from reports.forms.filling import Filling

        return Filling(form, printout).render(revision, read_file, amendment)
    return render(printout, revision, read_file, amendment)
