"""TODO NR 502.12(15)(a): how often compost and leachate are sampled and the site is inspected, and what is due next."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from core.model.book import Book, has_happened, has_rows, left_blank
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, complete, not_applicable, provided, require, when, worst
from core.values.dates import show_date
from core.values.days import Day
from core.values.logic import answered, at_least, holds, on_record
from core.values.traced import Traced
from worksheets.compost.calc.duties import ever_owes, owed_since
from worksheets.compost.calc.expansion import first_waste
from worksheets.compost.calc.production import (
    finishing_dates,
    years_with_records,
)
from worksheets.compost.calc.schedules import (
    Period,
    _duty,
    _is_sampled,
    calendar_periods,
    periods_of,
    sample_days,
    sampled_years,
    samples_needed,
    samples_taken,
)
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Batch, Outgoing
from worksheets.compost.records.monitoring import Frequency, Inspection, LeachateSample, Sampling
from worksheets.compost.rules.applicability import (
    excused_from,
    if_ever_owed,
    if_owed,
    if_owed_on,
    once_opening_is_known,
)
from worksheets.compost.terms import Duty


def opened_rename(book: Book) -> Day:
    return book.form(Approval).opened


def _kept_up(book: Book, schedule: str) -> Verdict:
    opened, today, since = opened_rename(book), book.as_of.or_earliest, owed_since(book, _duty(schedule))
    if opened.value is None and (years_with_records(book) or book.rows(Batch)):
        return complete(opened)
    if not has_happened(book, first_waste(book)).value:
        return not_applicable("The site has not yet accepted waste.")
    if not has_happened(book, since).value:
        return not_applicable(f"It is owed from the changeover on {since.text}.")
    log = has_rows(LeachateSample if schedule == "leachate" else Inspection, ())
    return once_opening_is_known(book, _none_missed(periods_of(book, schedule), today, log, since))


def _none_missed(periods: Iterable[Period], today: date, *entries: Traced[Any]) -> Verdict:
    ended = [period for period in periods if period.last < today]
    missed = [f"{show_date(each.first)} to {show_date(each.last)}" for each in ended if each.had < each.needed]
    kept = holds(not missed, *entries, otherwise=f"Missed: {'; '.join(missed[:4])}{' and more' * (len(missed) > 4)}.")
    return require(
        kept.said(f"Periods ended, with none missed: {len(ended)}."),
        "Enter it if it was done, or add a note saying why not.",
    )


def _spread(book: Book, year: int) -> Iterator[Verdict]:
    """The Seal of Testing Assurance wants a sample in each period, from the one in which compost was first finished."""
    frequency, needed = book.form(Sampling).frequency, samples_needed(book, year).value
    if frequency.value is Frequency.STA and needed:
        finished = (day for batch in book.rows(Batch) if (day := batch.finished.value) and _is_sampled(book, day))
        first, today, days = min(finished, default=date.min), book.as_of.or_earliest, sample_days(book, year)
        periods = calendar_periods(max(first, date(year, 1, 1)), max(1, 12 // int(needed)), today, days)
        yield _none_missed((each for each in periods if each.first.year == year), today, frequency)


@rule("compost.monitoring-exemption", "NR 502.12(15)(a)", "Excused: sampling and inspections")
def monitoring_exemption(book: Book) -> Verdict | None:
    return excused_from(book, Duty.SAMPLING, Duty.RECORDS, owing=ever_owes)


@rule("compost.sampling", "NR 502.12(15)(a)1.", "Finished compost is sampled often enough")
def sampling_frequency(book: Book) -> Verdict:
    dates = [*finishing_dates(book), *left_blank(book, Outgoing, Outgoing.date)]
    verdicts = [complete(book.form(Sampling).frequency, *dates)]
    for year in sampled_years(book):
        taken = samples_taken(book, year)
        enough = at_least(taken, samples_needed(book, year))
        if enough.value is None and not taken.value:
            enough = at_least(taken, 1)
        verdicts += _spread(book, year)
        if enough.value is False and book.as_of.value and year == book.as_of.value.year:
            verdicts.insert(
                0, Verdict(Status.ADVICE, enough, message=f"Samples still to take this year: {enough.gap}.")
            )
        else:
            verdicts.insert(0, require(enough, "Enter the samples if they were taken, or add a note saying why not."))
    return if_ever_owed(book, Duty.SAMPLING, worst(*verdicts))


@rule("compost.results-public", "NR 502.12(15)(a)1.b.", "Results are available")
def results_public(book: Book) -> Verdict:
    return if_owed(
        book, Duty.SAMPLING, attest(book.form(Sampling).public, fix="The Reports page has a results sheet to hand out.")
    )


@rule("compost.leachate-sampling", "NR 502.12(15)(a)2.", "Leachate is sampled on schedule")
def leachate_sampling(book: Book) -> Verdict:
    return if_ever_owed(book, Duty.SAMPLING, _kept_up(book, "leachate"))


@rule(
    "compost.leachate-sample",
    "NR 502.12(15)(a)2.",
    "A leachate sample's results",
    each=lambda book: book.rows(LeachateSample),
    in_log=True,
)
def leachate_sample(book: Book, sample: LeachateSample) -> Verdict:
    whole = complete(*(field.of(sample) for field in LeachateSample.fields.values()))
    return if_owed_on(
        book, Duty.SAMPLING, sample.date.value, provided(has_happened(book, sample.date), whole, "Correct the date.")
    )


@rule("compost.storm-inspections", "NR 502.12(15)(a)4.", "Storm water is inspected each quarter")
def storm_inspections(book: Book) -> Verdict:
    return if_ever_owed(book, Duty.RECORDS, _kept_up(book, "storm"))


@rule("compost.discharge-inspections", "NR 502.12(15)(a)4.", "Other discharges are looked for")
def discharge_inspections(book: Book) -> Verdict:
    return if_ever_owed(book, Duty.RECORDS, _kept_up(book, "dry"))


@rule(
    "compost.inspection-work",
    "NR 502.12(11)(d)",
    "Work that an inspection called for",
    each=lambda book: book.rows(Inspection),
    in_log=True,
)
def inspection_work(book: Book, inspection: Inspection) -> Verdict:
    done = require(
        on_record(inspection.work_done) & has_happened(book, inspection.work_done, inspection.date),
        "Make the improvement as soon as practicable, and update the storm water plan.",
    )
    return provided(answered(inspection.date), when(inspection.work_needed, done, "None was needed."), "")
