"""The annual report of NR 502.12(15)(b): one calendar year in tons."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from core.values.quantities import Quantity
from reports.documents.common import applicant_certifies, conclusion
from reports.documents.compost.laboratory import sample_table
from reports.documents.entries import columns_of, entered_table
from reports.documents.parts import Box, Column, Cover, Part, Prose, Section, Table, Tone, column
from reports.documents.sentences import facility_name, owner_and_location, stated
from worksheets.compost.calc.duties import ever_owes
from worksheets.compost.calc.expansion import had_plan_in
from worksheets.compost.calc.laboratory import samples_in
from worksheets.compost.calc.production import Tonnage, finished_in, produced, received, tons_received
from worksheets.compost.records.annual import Year
from worksheets.compost.records.logs import Batch
from worksheets.compost.rules.annual import annual_reports, sent_out
from worksheets.compost.terms import Duty
from worksheets.shared.annual_reports import has_ended

TITLE = "Annual compost report"
_CONVERSION = "Tons are the weighed tons, plus cubic yards × bulk density ÷ 2,000 for what was not weighed."


def annual_report(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    name, facts = facility_name(book), owner_and_location(book)
    if ever_owes(book, Duty.ANNUAL_REPORT).is_false:
        yield Cover(TITLE, name, facts, parts=[conclusion(findings, "The site's tier owes DNR no annual report.")])
        return
    if (row := next(iter(annual_reports(book)), None)) is None:
        yield Cover(TITLE, name, facts, parts=[conclusion(findings, "There is no year to report.")])
        return
    year = row.calendar_year
    figures = [
        Box(tons_received(book, year), "Raw material received"),
        Box(produced(book, year).tons, "Compost produced"),
    ]
    met = f"This report gives DNR the facility's quantities and analyses for calendar year {year}."
    is_over = has_ended(book, year)
    so_far = [] if is_over else [Prose(f"The year had not ended on {book.as_of.text}. These are its figures so far.")]
    yield Cover(f"{TITLE} for {year}", name, facts, figures, [conclusion(findings, met), *so_far])
    taken_in = _tons("Material", received(book, year), f"Raw material received in {year}", tons_received(book, year))
    compost = _tons(
        "Compost", [produced(book, year), *sent_out(book, year)], f"Compost produced and sent out in {year}"
    )
    chapters: dict[str, list[Part]] = {
        "Raw material received": [taken_in],
        "Compost produced and sent out": [compost, Prose(_CONVERSION, tone=Tone.NOTE), *_batches(book, year)],
        "Analyses": [sample_table(samples_in(book, year))],
        "What the plan approval asks to be reported": _additions(book, row),
    }
    for number, (title, parts) in enumerate((each for each in chapters.items() if each[1]), 1):
        yield Section(title, parts, number=f"{number}.")
    period = f"{year}" if is_over else f"{year} so far"
    statement = f"I certify that this report for {period} is complete and accurate to the best of my knowledge."
    yield applicant_certifies(book, "annual-report", statement)


def _batches(book: Book, year: int) -> list[Part]:
    made = columns_of([Batch.finished, Batch.tons, Batch.yards])
    return entered_table(finished_in(book, year), [column(Batch.name)], made, f"Batches finished in {year}")


def _additions(book: Book, row: Year) -> list[Part]:
    """Nothing is asked for until the year ends, so an earlier report has no blank to show."""
    is_early = row.additions.is_blank and not has_ended(book, row.calendar_year)
    if is_early or had_plan_in(book, row.calendar_year).is_false:
        return []
    return [Prose(stated(row.additions, "[Not yet written.]"))]


def _tons(heading: str, rows: Sequence[Tonnage], caption: str, whole: Quantity | None = None) -> Table[Tonnage]:
    columns: list[Column[Tonnage]] = [
        Column(heading, lambda row: row.name, width=2.6, footer="" if whole is None else "Total"),
        Column("Weighed (tons)", lambda row: row.weighed, numeric=True),
        Column("By volume (cy)", lambda row: row.yards, numeric=True),
        Column("Bulk density (lb/cy)", lambda row: "" if row.density is None else row.density, numeric=True),
        Column("Tons", lambda row: row.tons, numeric=True, footer="" if whole is None else whole),
    ]
    return Table(rows, columns, caption=caption, empty="Nothing is logged as received.")
