"""TODO Application items 12 to 14: the employee training, incident response and odor management plans."""

from core.model.book import Book, derived
from core.model.records import inputs
from core.values.logic import Fact, answered, at_least
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.plans import OdorPlan, ResponsePlan, TrainingPlan


@derived
def training_plan_is_whole(book: Book) -> Fact:
    plan = book.form(TrainingPlan)
    return answered(*inputs(plan)) & at_least(plan.frequency, ApplicationLaw.of(book).training_frequency)


@derived
def response_plan_is_whole(book: Book) -> Fact:
    return answered(*inputs(book.form(ResponsePlan)))


@derived
def odor_plan_is_whole(book: Book) -> Fact:
    return answered(*inputs(book.form(OdorPlan)))
