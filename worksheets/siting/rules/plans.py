"""TODO Application items 12 to 14: the employee training, incident response and odor management plans."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require, when
from worksheets.siting.calc.plans import odor_plan_is_whole, response_plan_is_whole, training_plan_is_whole
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.plans import OdorPlan


@rule("siting.training-plan", "ATCP 51.30(1)", "Item 12: employee training plan", rests_on=ApplicationLaw.plan_topics)
def training_plan(book: Book) -> Verdict:
    """The application must include an employee training plan that covers every topic of item 12, with at least
    {ApplicationLaw.training_frequency.text} session a year.
    """
    return require(training_plan_is_whole(book), "Hold the training more often.")


@rule("siting.response-plan", "ATCP 51.30(1)", "Item 13: incident response plan", rests_on=ApplicationLaw.plan_topics)
def response_plan(book: Book) -> Verdict:
    """The application must include an environmental incident response plan that covers every incident, contact and
    procedure of item 13.
    """
    return require(response_plan_is_whole(book))


@rule("siting.odor-plan", "ATCP 51.30(1)", "Item 14: odor management plan", rests_on=ApplicationLaw.plan_topics)
def odor_plan(book: Book) -> Verdict:
    """An odor management plan is optional, but one that is included must cover every topic of item 14."""
    return when(
        book.form(OdorPlan).included, require(odor_plan_is_whole(book)), "It is optional, and none is included."
    )
