"""The Standards page: the operator's answers for NR 502.04(1), and for NR 502.12(10) and (11)."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Hint, Section
from core.model.book import Book
from core.rules.declaring import rules_in
from core.values.logic import less_than
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.pad import land_disturbed
from worksheets.compost.law import SiteLaw
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules import design_standards, handling, operating_standards, performance
from worksheets.compost.rules.performance import standards_exemption
from worksheets.compost.rules.questions import drainage_questions, operating_questions, performance_questions
from worksheets.compost.terms import Duty


def _section(book: Book, duty: Duty, title: str, citation: str, questions: Sequence[Block]) -> Section:
    """A section of questions, which folds away with the reason if there are none."""
    return Section(title, list(questions), citation=citation, folded="" if questions else owes(book, duty).reasons()[0])


def _construction(book: Book) -> list[Block]:
    """The permit is asked for once enough land is disturbed to need one."""
    practice = book.form(Practice)
    needed = less_than(land_disturbed(book), SiteLaw.of(book).disturbance).is_false or owes(book, Duty.PAD).is_true
    if needed or practice.storm_permit.value or practice.storm_permitted.value:
        return [practice.disturbed, practice.storm_permit, practice.storm_permitted]
    return [practice.disturbed]


def layout(book: Book) -> Iterator[Block]:
    yield Hint(
        "Answer for how the site is, or will be, run. Time limits, C:N, sizes and room are checked on other pages."
    )
    questions = performance_questions(book)
    yield _section(book, Duty.PERFORMANCE_STANDARDS, "Performance standards", "NR 502.04(1)(a)", questions)
    questions = operating_questions(book)
    yield _section(book, Duty.OPERATING_STANDARDS, "Operating standards", "NR 502.12(10)", questions)
    questions = drainage_questions(book)
    building = _construction(book) if questions else []
    yield _section(book, Duty.DESIGN_STANDARDS, "Design standards", "NR 502.12(11)", [*questions, *building])


STANDARDS = duty_sheet(
    "standards",
    "Standards",
    "NR 502.04(1), 502.12(10), (11)",
    waiver=standards_exemption,
    layout=layout,
    rules=[
        *rules_in(performance),
        operating_standards.source_separation,
        handling.prompt_handling,
        handling.animal_access,
        operating_standards.size_reduction,
        operating_standards.aeration,
        operating_standards.windrows_suit_the_equipment,
        operating_standards.wetting,
        operating_standards.stabilized,
        operating_standards.no_sharp_particles,
        operating_standards.no_toxins_or_pathogens,
        operating_standards.marketing,
        operating_standards.no_nuisance,
        design_standards.runoff_area,
        design_standards.erosion,
        design_standards.ponding,
        design_standards.improvements,
        design_standards.storm_water_permit,
    ],
)
