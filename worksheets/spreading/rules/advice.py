"""“May I spread this field today, and how much?”, answered by trying the log's own rules on a trial application."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived, left_blank
from core.rules.checking import rule_findings
from core.rules.findings import Finding, downgrade_if_unreadable
from core.rules.verdicts import Status, complete
from core.values.choices import Option
from core.values.logic import answered, standing_on
from core.values.quantities import Quantity
from core.values.traced import spoken
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample
from worksheets.shared.land.trial import highest_passing, standing_in_the_way, why_no_more, why_not
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.manure import unit_today
from worksheets.spreading.records.applications import Application, Fertilizer, Today
from worksheets.spreading.records.manure import Unit
from worksheets.spreading.rules.entries import placed
from worksheets.spreading.rules.fields import FIELD_CHECKS
from worksheets.spreading.rules.plan import BEHIND_EVERY_APPLICATION
from worksheets.spreading.rules.trial import RateTrial

_STEPS = {Unit.GALLONS: (Decimal(1), 200_000), Unit.TONS: (Decimal("0.1"), 5_000)}
"""The step to which a rate is rounded down, and more steps than any field could take."""


class Answer(Option):
    GO = "go", "Go"
    CONDITIONS = "conditions", "Go, with conditions"
    NO = "no", "No"
    UNKNOWN = "unknown", "Not known"


class Advice(NamedTuple):
    """The answer for one field, with any conditions, the highest rate, and the amount that the field can still take."""

    answer: Answer
    reasons: Sequence[Finding]
    """What forbids it, what is lacking, or the rule that sets the rate."""
    conditions: Sequence[str] = ()
    rate: Quantity = Quantity(None)
    left: Quantity = Quantity(None)


def _refusal(findings: Sequence[Finding]) -> Advice | None:
    if not (reasons := standing_in_the_way(findings)):
        return None
    return Advice(Answer.UNKNOWN if reasons[0].status is Status.NEEDS_INPUT else Answer.NO, reasons)


def duties_on(book: Book, field: CropField, passed: Iterable[Finding]) -> list[str]:
    """What whoever spreads the field must do or know, given the findings on what is to be spread there."""
    acres = conditions_of(book, field).acres
    duties = [
        spoken(each.verdict.duty or each.verdict.message)
        for each in passed
        if each.verdict.duty or each.status is Status.ADVICE
    ]
    if acres.value != field.acres.value:
        duties.append(f"Keep to the {acres.text} spreadable acres.")
    duties += [
        f"The field {'fails' if each.status is Status.NOT_MET else 'may fail'} {each.citation}."
        for each in FIELD_CHECKS.flagged(book, field)
        if each.is_adverse
    ]
    return list(dict.fromkeys(duties))


@derived
def _tried(book: Book, field: CropField) -> Advice:
    today, conditions, unit, entry = book.form(Today), conditions_of(book, field), unit_today(book), placed
    if today.date.value is None or unit.value is None:
        return Advice(Answer.UNKNOWN, [Finding(book, entry, field, complete(today.date, unit, today.method))])
    step, most = _STEPS[unit.value]
    trial = RateTrial(book, field, today, conditions.crop_year(today.date.value), unit.value, step)
    known = Finding(book, entry, field, complete(today.method, conditions.acres))
    if refusal := _refusal([known, *trial.findings(1)]):
        return refusal
    steps, binding = highest_passing(trial.findings, most)
    passed = trial.findings(steps)
    if refusal := _refusal([Finding(book, entry, field, downgrade_if_unreadable(book, complete()))]):
        return refusal
    duties = duties_on(book, field, passed)
    basis = standing_on({source for each in (*passed, *binding) for source in each.recalled})
    rate = trial.rate(steps)
    rate = rate.given(basis).named(rate.label, rate.unit, rate.places)
    left = (rate * conditions.acres).floor().named("Left for the field", unit.value.plural, 0)
    return Advice(Answer.CONDITIONS if duties else Answer.GO, binding, duties, rate, left)


@derived
def _farm_wide(book: Book) -> Sequence[Finding]:
    """The findings that hold up every field: the plan, and any entry that could have used up any field's room."""
    kinds = (Application, Fertilizer, SoilSample)
    unplaced = answered(*(entry for kind in kinds for entry in left_blank(book, kind, kind.fields["field"])))
    plan = (finding for rule in BEHIND_EVERY_APPLICATION for finding in rule_findings(book, rule))
    return [*plan, Finding(book, placed, None, complete(unplaced))]


def advice(book: Book, field: CropField) -> Advice:
    """Whether the field may be spread on the day that is asked about, and at what rate."""
    tried = _tried(book, field)
    return tried if tried.answer is Answer.NO else _refusal(_farm_wide(book)) or tried


def why(book: Book, field: CropField) -> str:
    """The words that say what forbids spreading the field, or what limits its rate."""
    found = advice(book, field)
    words = why_not(found.reasons) if found.rate.value is None else why_no_more(found.reasons)
    disputed = (each.cause for each in found.reasons if each.status is Status.NEEDS_INPUT and each.is_adverse)
    return f"{next(disputed, '')} {words}".strip()
