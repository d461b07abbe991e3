"""TODO Application items 12 to 14: the employee training, incident response and odor management plans."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require, when
from worksheets.siting.calc.plans import odor_plan_is_whole, response_plan_is_whole, training_plan_is_whole
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.plans import OdorPlan

TOPICS = ApplicationLaw.plan_topics


@rule("siting.training-plan", "ATCP 51.30(1)", "Item 12: employee training plan", rests_on=TOPICS)
def training_plan(book: Book) -> Verdict:
    return require(training_plan_is_whole(book), "Hold the training more often.")


@rule("siting.response-plan", "ATCP 51.30(1)", "Item 13: incident response plan", rests_on=TOPICS)
def response_plan(book: Book) -> Verdict:
    return require(response_plan_is_whole(book))


@rule("siting.odor-plan", "ATCP 51.30(1)", "Item 14: odor management plan", rests_on=TOPICS)
def odor_plan(book: Book) -> Verdict:
    return when(
        book.form(OdorPlan).included, require(odor_plan_is_whole(book)), "It is optional, and none is included."
    )
