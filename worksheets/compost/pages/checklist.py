"""The plan's completeness checklist: each paragraph of NR 502.12(13), whether it is complete, and its page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.layout.blocks import Block, Column, PageOf, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import Rule
from core.rules.findings import worst_status
from core.rules.verdicts import Status
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.rules import plan, plan_sizes


class Paragraph(NamedTuple):
    """A line of the checklist."""

    number: str
    content: str
    anchor: str
    """The anchor of the section that answers it."""
    rules: Sequence[Rule]


PARAGRAPHS = (
    Paragraph("(13)(a)", "Location", "plan-a", [plan.location]),
    Paragraph("(13)(b)", "The project", "plan-b", [plan.project]),
    Paragraph("(13)(c)", "The facility", "plan-c", [plan.facility]),
    Paragraph("(13)(d)", "Preparing the material", "plan-d", [plan.preparation]),
    Paragraph("(13)(e)", "Raw materials", "plan-e", [plan.raw_material_data, plan.impossible_carbon]),
    Paragraph("(13)(f)", "Mixes", "plan-f", [plan.mix_data]),
    Paragraph(
        "(13)(g)",
        "Largest sizes, and closure cost",
        "plan-g",
        [plan_sizes.pile_sizes, plan_sizes.pile_capacity, plan_sizes.closure_estimate],
    ),
    Paragraph("(13)(h)", "Process control", "plan-h", [plan.process_control]),
    Paragraph("(13)(i)", "Vehicles and equipment", "plan-i", [plan.vehicles_and_equipment]),
    Paragraph("(13)(j)", "Markets", "plan-j", [plan.markets]),
    Paragraph("(13)(k)", "Waste that will not compost", "plan-k", [plan.noncompostable_waste]),
    Paragraph("(13)(L)", "The pad", "plan-l", [plan.pad_design]),
    Paragraph("(13)(m)", "Sampling", "plan-m", [plan.sampling]),
    Paragraph("(13)(n)", "Storm water", "plan-n", [plan.storm_water]),
    Paragraph("(13)(o)", "Zoning and permits", "plan-o", [plan.zoning]),
    Paragraph("(13)(p)", "Amendments", "plan-p", [plan.amendments]),
)


def _is_complete(book: Book, paragraph: Paragraph) -> str:
    """The worst of the paragraph's findings, in a word. A paragraph with no finding is not complete."""
    sheets = (PLAN, RECIPES, SIZING, CLOSURE)
    findings = [each for sheet in sheets for each in sheet.findings(book) if each.rule in paragraph.rules]
    status = worst_status(findings) if findings else Status.NEEDS_INPUT
    return "No" if status.is_open else "Not applicable" if status is Status.NOT_APPLICABLE else "Yes"


def layout(book: Book) -> Iterator[Block]:
    if PLAN.is_waived(book):
        yield Section("Checklist", [], folded="The site needs no plan of operation.")
        return
    complete = {each.number: _is_complete(book, each) for each in PARAGRAPHS}
    columns: list[Column[Paragraph]] = [
        Column("Paragraph", lambda row: row.number),
        Column("Content", lambda row: row.content, width=3.5),
        Column("Complete", lambda row: complete[row.number], width=1.2),
        Column("Page", lambda row: PageOf(row.anchor), numeric=True, width=0.6),
    ]
    yield Table("Checklist", PARAGRAPHS, columns)


CHECKLIST = Sheet("completeness", "Completeness checklist", "NR 502.12(13)", layout=layout)
