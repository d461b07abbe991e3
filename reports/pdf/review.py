"""The review sheet: each requirement's status, the rule tables relied on, and inputs from outside the report."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from reportlab.platypus import CondPageBreak, Flowable

from core.layout.blocks import Table
from core.layout.columns import columns_for
from core.model.conflicts import Settlement
from core.model.records import Form
from core.rules.findings import Finding, tally
from core.rules.law import Review, Scope, cell_key, rule_tables, show_value
from reports.documents.printout import Printout
from reports.pdf import style
from reports.pdf.flowables import listing, section_heading, text_listing
from reports.pdf.sheets import SheetPrinter
from reports.pdf.style import paragraph


def _row(finding: Finding, *, titled: bool) -> list[Sequence[Flowable]]:
    words = [paragraph(f"{finding.message} {finding.fix}".strip(), style.CELL)]
    if explanation := finding.explanation.text.value:
        words.append(paragraph(f"Explanation: {explanation}", style.CELL_STRONG))
    status = paragraph(finding.status_words, style.variant(style.CELL_STRONG, status=finding.status))
    requirement = [paragraph(finding.rule.title, style.CELL), paragraph(finding.citation, style.CELL_MUTED)]
    return [requirement if titled else [], [paragraph(finding.subject_name, style.CELL)], [status], words]


def _findings(findings: Sequence[Finding]) -> list[Flowable]:
    """A requirement is named once for a run of subjects."""
    headings = [paragraph(text, style.HEADING_CELL) for text in ("Requirement", "For", "Status", "Basis")]
    runs = groupby(findings, lambda finding: (finding.rule, finding.citation))
    rows = [_row(finding, titled=not index) for _, run in runs for index, finding in enumerate(run)]
    return listing(headings, rows, [2.7, 1.35, 1.75, 4.1])


def _rule_tables(printout: Printout) -> Iterator[Flowable]:
    if printout.unverified:
        yield from section_heading("Unverified rule tables")
        yield paragraph(
            "These tables and provisions were recalled by a language model, and nobody has yet confirmed them in this "
            "workbook against the published rule. Every figure and finding that rests on them is provisional.",
            style.NOTE,
        )
        yield from text_listing(["Table", "Citation"], [(s.title, s.citation) for s in printout.unverified], [1, 1])
    tables, rows = rule_tables(printout.book), []
    for review in (record for record in printout.records if isinstance(record, Review)):
        if table := tables.get(review.rule_table.text):
            shipped, cells = table.shipped, review.cells.value or {}
            changes = [
                f"{shipped.cell_label(*cell)}: {show_value(value)} "
                f"(as shipped: {show_value(shipped.shipped(*cell)) or 'none'})"
                for cell in shipped.cells
                if (value := cells.get(cell_key(*cell))) not in (None, shipped.shipped(*cell))
            ]
            kind = "Local value" if review.scope.value is Scope.LOCAL else "Checked"
            signed = "\n".join(filter(None, [f"{kind}: {review.by.text}, {review.on.text}", review.note.text]))
            rows.append((f"{shipped.title}\n{shipped.citation}", signed, "\n".join(changes) or "As shipped"))
    if rows:
        yield from section_heading("Rule tables checked or changed")
        yield from text_listing(["Table", "By", "Values"], rows, [1, 1, 1.3])


def _settled(printout: Printout) -> Iterator[Flowable]:
    rows = [
        (printout.book.describe(it.place), it.used_text, it.other_with_source, each.reason.text)
        for each in printout.settled
        for it in [each.conflict]
    ]
    if rows:
        yield from section_heading(Settlement.title)
        yield from text_listing(["Entry", "Used", "Not used", "Reason"], rows, [2, 1, 1.6, 3])


def review_sheet(printout: Printout, printer: SheetPrinter) -> Iterator[Flowable]:
    book = printout.book
    if printout.findings:
        yield paragraph(f"Checked as of {book.as_of.text}. {tally(printout.findings)}.", style.NOTE)
    if printout.report.is_packet and (
        unsettled := [finding for finding in printout.findings if finding.status.is_open]
    ):
        yield from section_heading("Open items")
        yield from _findings(sorted(unsettled, key=lambda finding: finding.status.rank))
    for sheet in printout.report.sheets:
        if printout.report.reviewed and (findings := sheet.findings(book)):
            yield from section_heading(sheet.title, sheet.citation)
            yield from _findings(findings)
    if printout.related_findings:
        yield from section_heading("Open on other pages, for the same structures")
        yield from _findings(printout.related_findings)
    yield from _settled(printout)
    yield from _rule_tables(printout)
    yield from _other_inputs(printout, printer)


def _other_inputs(printout: Printout, printer: SheetPrinter) -> Iterator[Flowable]:
    if printout.other_inputs:
        yield from section_heading("Other inputs that these checks used")
    for kind, group in groupby(printout.other_inputs, lambda place: type(place.record)):
        places = list(group)
        if issubclass(kind, Form):
            lines = [
                (place.field.label, printer.with_unit(place.field.of(place.record))) for place in places if place.field
            ]
            yield from text_listing([kind.title, ""], lines, [1.35, 1])
        else:
            used = {place.field for place in places}
            naming = kind.key or tuple(field for field in list(kind.fields.values())[:2] if field in used)
            columns = columns_for([*naming, *(each for each in kind.fields.values() if each in used - {*naming})])
            rows = list(dict.fromkeys(place.record for place in places))
            yield from (CondPageBreak(70), paragraph(kind.title, style.NOTE))
            yield from printer.table(Table(kind.title, rows, columns, lead=len(naming)))
