"""TODO Application items 12 to 14: the employee training, incident response and odor management plans."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section
from core.model.book import Book
from core.model.records import inputs
from core.programs.sheets import Sheet
from worksheets.shared.law import OdorLaw
from worksheets.siting.records.plans import OdorPlan, ResponsePlan, TrainingPlan


def layout(book: Book) -> Iterator[Block]:
    odor = book.form(OdorPlan)
    yield Hint("The applicant decides what each plan says. Headland checks that every topic is answered, not how well.")
    yield Section("12. Employee training plan", inputs(book.form(TrainingPlan)))
    yield Section("13. Environmental incident response plan", inputs(book.form(ResponsePlan)))
    credit = Hint(f"This plan is optional. It adds {OdorLaw.of(book).odor_plan_credit} points to the odor score.")
    yield Section("14. Odor management plan", [credit, *(inputs(odor) if odor.included.is_true else [odor.included])])


PLANS = Sheet(
    "plans",
    "Training, response and odor plans",
    "Appendix A, items 12 to 14",
    short="Plans",
    layout=layout,
    rules=["RULES"],
)
