"""The dates by which the operator or the planner must act."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, derived
from core.programs.catalog import Deadline
from worksheets.shared.land.fields import CropField, Tenure
from worksheets.spreading.calc.farm import is_cafo
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.soils import soil_test_expiry
from worksheets.spreading.calc.winter import all_stacks, report_due, spread_by
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.notices import Case
from worksheets.spreading.records.winter import Emergency


def _notice_deadlines(book: Book) -> Iterator[Deadline]:
    for case in book.rows(Case):
        if case.due.value:
            yield Deadline(f"Comply with the notice: {book.name(case)}", "NR 151.09(5)", "Operator", case.due)


def _winter_deadlines(book: Book) -> Iterator[Deadline]:
    for row in book.rows(Emergency):
        if row.approved.value:
            title = f"Report the emergency in writing: {book.name(row)}"
            yield Deadline(title, "NR 243.14(7)(d)", "Operator", report_due(book, row), row.reported)
    for stack in all_stacks(book):
        if stack.begun.value and is_cafo(book).value:
            yield Deadline(
                f"Spread the stack: {stack.site.text}",
                "NR 243.141(1)",
                "Operator",
                spread_by(book, stack),
                stack.removed,
            )


@derived
def _field_deadlines(book: Book, field: CropField) -> Sequence[Deadline]:
    if not field.is_held(book.as_of).value:
        return []
    conditions, name = conditions_of(book, field), book.name(field)
    due = [
        Deadline(
            f"Soil test runs out: {name}", "NRCS 590", "Planner", soil_test_expiry(conditions, conditions.last_test)
        )
    ]
    if field.tenure.value is not Tenure.OWNED:
        due.append(Deadline(f"Agreement ends: {name}", "ATCP 51.16(2)", "Operator", field.agreed_to))
    return [each for each in due if each.due.value]


def all_deadlines(book: Book) -> list[Deadline]:
    due = book.form(Plan).report_due
    is_reporting = not due.is_blank and is_cafo(book).is_true
    annual = [Deadline("Annual report to DNR", "NR 243.19(3)(c)", "Operator", due)] if is_reporting else []
    for_fields = (each for field in book.rows(CropField) for each in _field_deadlines(book, field))
    return [*annual, *_winter_deadlines(book), *_notice_deadlines(book), *for_fields]
