"""Items 12 to 14 of the application form: the training, incident response and odor management plans."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.parts import Box, Form, Row, Section, Ticks
from worksheets.siting.records.application import OdorPlan, ResponsePlan, TrainingPlan


def plans(book: Book) -> Section:
    rows = [*_training(book.form(TrainingPlan)), *_response(book.form(ResponsePlan)), *_odor(book.form(OdorPlan))]
    return Section("Training, response and odor plans", [Form(rows)], citation="Items 12 to 14", anchor="plans")


def _training(plan: TrainingPlan) -> Iterator[Row]:
    yield Row(number="12", title="Employee training plan")
    yield from map(Row, (plan.nutrients, plan.odor, plan.runoff, plan.handling, plan.safety, plan.incidents))
    yield Row(plan.trainees, Box(plan.jobs, width=3))
    yield Row(plan.frequency, Box(plan.format, width=3))
    yield Row(plan.presenters, plan.attendance)


def _response(plan: ResponsePlan) -> Iterator[Row]:
    yield Row(number="13", title="Environmental incident response plan")
    yield from map(Row, (plan.overflow, plan.failure, plan.transport, plan.movement, plan.mortality, plan.complaints))
    yield Row(plan.contact, Box(plan.contact_phone, "Business phone"), Box(plan.responders, width=2))
    yield from map(Row, (plan.emergency, plan.recording, plan.reporting))


def _odor(plan: OdorPlan) -> Iterator[Row]:
    options = [("A plan is included", plan.included.is_true), ("No plan is included", plan.included.is_false)]
    yield Row(Ticks(options, [plan.included]), number="14", title="Odor management plan (optional)")
    if plan.included.is_true:
        yield from map(Row, (plan.conflict, plan.dust, plan.leachate, plan.water, plan.carcasses))
