"""TODO Worksheet 3, part C: the planner's nutrient management checklist."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Note, Section, Signature, Table, column
from core.model.book import Book
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Planner, planner_details
from worksheets.shared.site.signatures import applicant_signs
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.calc.waste_part_b import acres_for_spreading
from worksheets.siting.pages.waste_evidence import records_column
from worksheets.siting.records.waste_part_c import Answer, Question
from worksheets.siting.rules.waste_part_b import files_checklist
from worksheets.siting.rules.waste_part_c import NOT_REQUIRED, answers


def part_c(book: Book) -> Iterator[Block]:
    title = "Part C. Nutrient management checklist"
    if files_checklist(book).is_false:
        yield Section(title, [], citation="ATCP 51.16(1)(c)", folded=NOT_REQUIRED)
        return
    site, planner = book.form(Site), book.form(Planner)
    columns: list[Column[Answer]] = [
        Column("No.", lambda answer: answer.id, width=0.45),
        Column("Question", lambda answer: Question(answer.id).label, width=5.2),
        column(Answer.reply, width=0.85),
        *([records_column(book)] if spreading_records(book).are_kept() else []),
        column(Answer.note, width=1.6),
        column(Answer.evidence, width=1.2),
    ]
    place = f"Town {site.township.text or '—'} N, range {site.range.text or '—'} {site.range_side.value or ''}".strip()
    header = (
        f"Operator: {book.form(Applicant).legal_name.text or '—'}. County: {site.county.text or '—'}. {place}. "
        f"Cropland: {acres_for_spreading(book).text or '—'} acres. Standard: NRCS 590 (September 2005)."
    )
    private = Hint("Notes and evidence are the planner's own substantiation. They are not part of the application.")
    yield Section(
        title,
        [Note(header), private, Table("Checklist", answers(book), columns, kind=Answer), planner.is_operator],
        citation="ATCP 51.16(1)(a)2.",
    )
    yield Section("Planner", planner_details(planner), printed=False)
    covers = "Worksheet 3, part C: the answers, and that the documents behind them are complete and accurate."
    yield Signature("checklist-planner", "planner", covers, planner_details(planner))
    yield applicant_signs(book, "checklist", covers)
