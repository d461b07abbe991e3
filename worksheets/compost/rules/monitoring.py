"""NR 502.12(15)(a): sampling compost and leachate, and inspecting the site. Subd. 3. is in `batch_records`."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any

from core.model.book import Book, has_happened, has_rows, left_blank
from core.model.records import Record
from core.rules.declaring import Rule, rule
from core.rules.verdicts import Status, Verdict, attest, complete, not_applicable, provided, require, worst
from core.values.dates import show_date
from core.values.logic import Fact, answered, any_of, at_least, holds
from core.values.spans import Span
from core.values.traced import Traced
from worksheets.compost.calc.duties import ever_owes, owed_since
from worksheets.compost.calc.expansion import first_waste
from worksheets.compost.calc.laboratory import samples
from worksheets.compost.calc.production import finishing_dates, years_with_records
from worksheets.compost.calc.schedules import (
    Period,
    leachate_periods,
    other_discharge_periods,
    sample_days,
    sampled_years,
    samples_needed,
    samples_taken,
    storm_water_periods,
    testing_assurance_periods,
)
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.laboratory import LIMITS, Parameter, Result, Sample
from worksheets.compost.records.logs import Batch, Outgoing
from worksheets.compost.records.monitoring import Inspection, LeachateSample, Sampling
from worksheets.compost.rules.applicability import (
    excused_from,
    if_ever_owed,
    if_owed,
    if_owed_on,
    once_opening_is_known,
)
from worksheets.compost.terms import Duty

_ALWAYS = Span(date.min, date.max)


def _none_missed(periods: Iterable[Period], span: Span, today: date, *entries: Traced[Any]) -> Verdict:
    ended = [period for period in periods if period.last < today and span.overlaps(period.first, period.last)]
    missed = [
        f"{show_date(each.first)} to {show_date(each.last)}" + f" ({each.done} of {each.needed} done)" * bool(each.done)
        for each in ended
        if each.done < each.needed
    ]
    kept = holds(not missed, *entries, otherwise=f"Missed: {'; '.join(missed[:4])}{' and more' * (len(missed) > 4)}.")
    return require(
        kept.said(f"Periods ended, with none missed: {len(ended)}."),
        "Enter it if it was done, or add a note saying why not.",
    )


def _kept_up(
    book: Book, duty: Duty, periods: Callable[[Book], Sequence[Period]], log: type[Record], span: Span
) -> Verdict:
    """The verdict on a schedule, which runs from the day on which the site first owed the duty."""
    opened, today, since = book.form(Approval).opened, book.as_of.or_earliest, owed_since(book, duty)
    if opened.is_blank and (years_with_records(book) or book.rows(Batch)):
        return complete(opened)
    if not has_happened(book, first_waste(book)).is_true:
        return not_applicable("The site has not yet accepted waste.")
    if not has_happened(book, since).is_true:
        return not_applicable(f"It is owed from the changeover on {since.text}.")
    return once_opening_is_known(book, _none_missed(periods(book), span, today, has_rows(log, ()), since))


def _on_schedule(
    book: Book, duty: Duty, periods: Callable[[Book], Sequence[Period]], log: type[Record], span: Span = _ALWAYS
) -> Verdict:
    return if_ever_owed(book, duty, _kept_up(book, duty, periods, log, span))


@rule("compost.monitoring-exemption", "NR 502.12(15)(a)", "Excused: sampling and inspections")
def monitoring_exemption(book: Book) -> Verdict | None:
    """A site is excused from monitoring if it has never been in a tier that takes samples or inspects storm water."""
    return excused_from(book, Duty.SAMPLING, Duty.RECORDS, owing=ever_owes)


def _conditions(book: Book) -> Sequence[Condition]:
    return book.rows(Condition)


@rule("compost.condition", "NR 502.12(15)(a)", "Condition of approval", each=_conditions)
def condition_of_approval(book: Book, condition: Condition) -> Verdict:
    """The site must keep to each condition on which DNR approved its plan."""
    return attest(condition.kept, fix="Comply with it, or ask DNR to amend the approval.")


def _enough_samples(book: Book, year: int) -> Verdict:
    taken = samples_taken(book, year)
    enough = at_least(taken, samples_needed(book, year))
    if enough.is_blank and not sample_days(book, year):
        enough = at_least(taken, 1)
    if enough.is_false and year == book.as_of.or_earliest.year:
        return Verdict(Status.ADVICE, enough, message=f"Samples still to take this year: {enough.gap}.")
    return require(enough, "Enter the samples if they were taken, or add a note saying why not.")


@rule("compost.sampling", "NR 502.12(15)(a)1.", "Finished compost is sampled often enough")
def sampling_frequency(book: Book) -> Verdict:
    """A nonexempt site must sample its finished compost every year, and once for each {ProcessLaw.sampling[tons]} or
    {ProcessLaw.sampling[yards]}. It may instead keep the Seal of Testing Assurance's schedule, or one that DNR has
    approved in writing.
    """
    return _sampled_often_enough(book, _ALWAYS)


def _sampled_often_enough(book: Book, span: Span) -> Verdict:
    frequency = book.form(Sampling).frequency
    years = [year for year in sampled_years(book) if span.first.year <= year <= span.last.year]
    entered = complete(frequency, *finishing_dates(book), *left_blank(book, Outgoing, Outgoing.date))
    counts = [_enough_samples(book, year) for year in reversed(years)]
    schedules = (testing_assurance_periods(book, year) for year in years)
    spread = [
        _none_missed(periods, span, book.as_of.or_earliest, frequency) for periods in schedules if periods is not None
    ]
    return if_ever_owed(book, Duty.SAMPLING, worst(*counts, entered, *spread))


@rule(
    "compost.sample-tested",
    "NR 502.12(15)(a)1.",
    "A sample is tested for Tables 1 and 2",
    each=samples,
    rests_on=ProcessLaw.limits,
    in_log=True,
)
def sample_tested(book: Book, sample: Sample) -> Verdict:
    """Each sample of a nonexempt site's compost must be tested for everything in Tables 1 and 2. One of the pathogen
    tests is enough, and so is one of the stability tests.
    """

    def reported(tag: str) -> list[Fact]:
        return [answered(book.slot(Result, sample, Parameter(each)).result) for each in LIMITS.rows_tagged(tag)]

    whole = complete(sample.date, *reported("each"), any_of(*reported("pathogen")), any_of(*reported("stability")))
    verdict = provided(has_happened(book, sample.date), whole, "Correct the date.")
    return if_owed_on(book, Duty.SAMPLING, sample.date, verdict)


@rule("compost.sample-method", "NR 502.12(15)(a)1.a.", "Laboratory and methods", each=samples)
def sample_method(book: Book, sample: Sample) -> Verdict:
    """Each sample must be tested by the US Composting Council's methods at a laboratory that it certifies, unless DNR
    has approved others in writing.
    """
    certified = attest(sample.certified, fix="Use an STA-certified laboratory, or get DNR's written approval.")
    return if_owed_on(book, Duty.SAMPLING, sample.date, worst(certified, complete(sample.laboratory)))


@rule("compost.results-public", "NR 502.12(15)(a)1.b.", "Results are available")
def results_public(book: Book) -> Verdict:
    """A nonexempt site must give its test results to DNR, users or the public whenever they ask."""
    available = attest(book.form(Sampling).public, fix="The Reports page has a results sheet to hand out.")
    return if_owed(book, Duty.SAMPLING, available)


@rule("compost.leachate-sampling", "NR 502.12(15)(a)2.", "Leachate is sampled on schedule")
def leachate_sampling(book: Book) -> Verdict:
    """A nonexempt site must sample its leachate in each of its first {ProcessLaw.monitoring[quarters]} quarters, and
    every year after that.
    """
    return _on_schedule(book, Duty.SAMPLING, leachate_periods, LeachateSample)


def _leachate_samples(book: Book) -> Sequence[LeachateSample]:
    return book.rows(LeachateSample)


@rule(
    "compost.leachate-sample", "NR 502.12(15)(a)2.", "A leachate sample's results", each=_leachate_samples, in_log=True
)
def leachate_results(book: Book, sample: LeachateSample) -> Verdict:
    """Each leachate sample must be tested for BOD₅, COD, pH, conductivity, nitrate and nitrite nitrogen, and dissolved
    solids.
    """
    whole = complete(*(field.of(sample) for field in LeachateSample.fields.values()))
    verdict = provided(has_happened(book, sample.date), whole, "Correct the date.")
    return if_owed_on(book, Duty.SAMPLING, sample.date, verdict)


@rule("compost.storm-inspections", "NR 502.12(15)(a)4.", "Storm water is inspected each quarter")
def storm_water_inspections(book: Book) -> Verdict:
    """In each quarter the operator must look at the storm water that leaves the site, and at how its controls work."""
    return _on_schedule(book, Duty.RECORDS, storm_water_periods, Inspection)


@rule("compost.discharge-inspections", "NR 502.12(15)(a)4.", "Other discharges are looked for")
def other_discharge_inspections(book: Book) -> Verdict:
    """Each year the operator must make {ProcessLaw.monitoring[dry-weather].text} inspections for discharges other than
    storm water.
    """
    return _on_schedule(book, Duty.RECORDS, other_discharge_periods, Inspection)


def schedule_verdicts(book: Book, span: Span) -> dict[Rule, Verdict]:
    """The verdict of each schedule's rule on only those quarters and years that a range of dates touches."""
    return {
        sampling_frequency: _sampled_often_enough(book, span),
        leachate_sampling: _on_schedule(book, Duty.SAMPLING, leachate_periods, LeachateSample, span),
        storm_water_inspections: _on_schedule(book, Duty.RECORDS, storm_water_periods, Inspection, span),
        other_discharge_inspections: _on_schedule(book, Duty.RECORDS, other_discharge_periods, Inspection, span),
    }
