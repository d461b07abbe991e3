"""TODO NR 502.12(15)(a): how often compost and leachate are sampled and the site is inspected, and what is due next."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from dateutil.relativedelta import relativedelta

from core.model.book import Book, derived, has_happened, has_rows, left_blank
from core.model.fields import YesNoField
from core.programs.catalog import Deadline
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, complete, not_applicable, provided, require, when, worst
from core.values.dates import show_date
from core.values.days import Day
from core.values.logic import answered, at_least, holds, more_than, on_record
from core.values.quantities import Quantity, constant, greatest
from core.values.traced import Traced
from worksheets.compost.calc.laboratory import samples_in
from worksheets.compost.calc.production import (
    Tonnage,
    finished_in,
    finishing_dates,
    sent_in,
    tonnage,
    yards_of,
    years_with_records,
)
from worksheets.compost.calc.steps import first_waste
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Outgoing
from worksheets.compost.records.monitoring import Frequency, Inspection, LeachateSample, Sampling
from worksheets.compost.records.piles import Stock
from worksheets.compost.records.steps import Approval
from worksheets.compost.rules.approvals import once_opening_is_known
from worksheets.compost.rules.expansion import ever_owes, if_ever_owed, if_owed_on, owed_since, owes_on
from worksheets.compost.rules.tier import excused_from, if_owed, owes


class Period(NamedTuple):
    first: date
    last: date
    needed: int
    had: int


def _periods(first: date, months: int, today: date, days: Sequence[date], needed: int = 1) -> Iterator[Period]:
    """Calendar quarters or years, from the one that holds `first` to the one after today's. No day before it counts."""
    start = date(first.year, (first.month - 1) // months * months + 1, 1)
    while start <= today + relativedelta(months=months):
        last = start + relativedelta(months=months, days=-1)
        yield Period(start, last, needed, sum(max(start, first) <= day <= min(last, today) for day in days))
        start = last + relativedelta(days=1)


def opened_rename(book: Book) -> Day:
    return book.form(Approval).opened


def _leachate_periods(book: Book, first: date, today: date) -> list[Period]:
    quarters = int(ProcessLaw.of(book).monitoring.number("quarters").value or 0)
    sampled = [day for each in book.rows(LeachateSample) if (day := each.date.value)]
    quarterly = list(_periods(first, 3, today, sampled))[:quarters]
    after = date(quarterly[-1].last.year + 1 if quarterly else first.year, 1, 1)
    return [*quarterly, *(_periods(after, 12, today, sampled) if len(quarterly) == quarters else ())]


def _inspected(book: Book, field: YesNoField) -> list[date]:
    """Two rows for one day are one inspection."""
    return sorted({day for each in book.where(Inspection, field, True) if (day := each.date.value)})


def _dry_periods(book: Book, first: date, today: date) -> list[Period]:
    needed = int(ProcessLaw.of(book).monitoring.number("dry-weather").value or 0)
    dry = list(_periods(first, 12, today, _inspected(book, Inspection.other_discharges), needed))
    if dry and first.month > 6:
        dry[0] = dry[0]._replace(needed=-(-needed // 2))
    return dry


def _duty(schedule: str) -> str:
    return "sampling" if schedule == "leachate" else "records"


@derived
def periods_of(book: Book, schedule: str) -> list[Period]:
    """From the day on which the duty began, leaving out any period that ends under a tier that is excused."""
    first, today = owed_since(book, _duty(schedule)).value, book.as_of.value
    if first is None or today is None:
        return []
    if schedule == "storm":
        periods = list(_periods(first, 3, today, _inspected(book, Inspection.storm_water)))
    else:
        periods = (_leachate_periods if schedule == "leachate" else _dry_periods)(book, first, today)
    return [each for each in periods if owes_on(book, _duty(schedule), each.last).value]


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


def _is_sampled(book: Book, day: date | None) -> bool:
    """Whether compost of that day falls under a tier that samples it."""
    return bool(owes_on(book, "sampling", day).value)


def _finished(book: Book, year: int) -> list[Batch]:
    return [batch for batch in finished_in(book, year) if _is_sampled(book, batch.finished.value)]


def produced(book: Book, year: int) -> Tonnage:
    return tonnage("Compost produced", _finished(book, year), book.form(Stock).density)


def produced_yards(book: Book, year: int) -> Quantity:
    return yards_of(book, _finished(book, year))


def _approved_frequency(book: Book, year: int) -> Quantity | None:
    """DNR's number, for a year that its approval covers. With the letter but no date, the date is asked for."""
    sampling = book.form(Sampling)
    if sampling.frequency.value is not Frequency.APPROVED or not sampling.approval.value:
        return None
    in_force = approved(book, sampling.approved_on, sampling.approval, by=Day(date(year, 12, 31)))
    return sampling.approved.given(sampling.approved_on) if in_force.value or not sampling.approved_on.value else None


def samples_needed(book: Book, year: int) -> Quantity:
    sampling, law, tons = book.form(Sampling), ProcessLaw.of(book), produced(book, year).tons
    if (granted := _approved_frequency(book, year)) is not None:
        needed = granted
    elif sampling.frequency.value is Frequency.STA:
        table = law.sta_sampling
        bands = [row for row in table.shipped.rows if more_than(tons, table.number(row, "over")).value]
        needed = (table.number(bands[-1], "samples") if bands else constant(1)).given(tons)
    else:
        by_weight, by_volume = (
            tons / law.sampling.number("tons"),
            produced_yards(book, year) / law.sampling.number("yards"),
        )
        needed = greatest(constant(1), by_weight.ceiling(), by_volume.ceiling())
    return needed.given(sampling.frequency).named(f"Samples needed for {year}")


def _is_of_finished_compost(book: Book, sample: Sample) -> bool:
    """Its batch was finished by then. If it names none, some compost was finished or had gone out."""
    if batch := book.follow(sample.batch):
        return sample.date.before(batch.finished).value is False
    ready = [*(each.finished for each in book.rows(Batch)), *(row.date for row in book.rows(Outgoing))]
    return any(sample.date.before(day).value is False for day in ready)


def _sample_days(book: Book, year: int) -> list[date]:
    """The days of the samples that count. Those from one batch on one day are one."""
    counted = {
        (day, each.batch.value)
        for each in samples_in(book, year)
        if (day := each.date.value)
        and has_happened(book, each.date).value
        and each.certified.value is not False
        and _is_sampled(book, day)
        and _is_of_finished_compost(book, each)
    }
    return [day for day, _ in counted]


def samples_taken(book: Book, year: int) -> Quantity:
    return constant(len(_sample_days(book, year))).named(f"Samples of finished compost in {year}")


def sampled_years(book: Book) -> list[int]:
    """From the first year in which compost was finished or sent out under a tier that samples it."""
    years = [
        year
        for year in years_with_records(book)
        if _finished(book, year) or any(_is_sampled(book, row.date.value) for row in sent_in(book, year))
    ]
    since = range(years[0], book.as_of.or_earliest.year + 1) if years else ()
    return [year for year in since if year in years or _is_sampled(book, date(year, 12, 31))]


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
        first, today, days = min(finished, default=date.min), book.as_of.or_earliest, _sample_days(book, year)
        periods = _periods(max(first, date(year, 1, 1)), max(1, 12 // int(needed)), today, days)
        yield _none_missed((each for each in periods if each.first.year == year), today, frequency)


@rule("compost.monitoring-exemption", "NR 502.12(15)(a)", "Excused: sampling and inspections")
def monitoring_exemption(book: Book) -> Verdict | None:
    return excused_from(book, "sampling", "records", owing=ever_owes)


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
    return if_ever_owed(book, "sampling", worst(*verdicts))


@rule("compost.results-public", "NR 502.12(15)(a)1.b.", "Results are available")
def results_public(book: Book) -> Verdict:
    return if_owed(
        book, "sampling", attest(book.form(Sampling).public, fix="The Reports page has a results sheet to hand out.")
    )


@rule("compost.leachate-sampling", "NR 502.12(15)(a)2.", "Leachate is sampled on schedule")
def leachate_sampling(book: Book) -> Verdict:
    return if_ever_owed(book, "sampling", _kept_up(book, "leachate"))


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
        book, "sampling", sample.date.value, provided(has_happened(book, sample.date), whole, "Correct the date.")
    )


@rule("compost.storm-inspections", "NR 502.12(15)(a)4.", "Storm water is inspected each quarter")
def storm_inspections(book: Book) -> Verdict:
    return if_ever_owed(book, "records", _kept_up(book, "storm"))


@rule("compost.discharge-inspections", "NR 502.12(15)(a)4.", "Other discharges are looked for")
def discharge_inspections(book: Book) -> Verdict:
    return if_ever_owed(book, "records", _kept_up(book, "dry"))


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


def monitoring_deadlines(book: Book) -> Iterator[Deadline]:
    today = book.as_of.or_earliest
    for schedule, duty, title, citation in (
        ("leachate", "sampling", "Leachate sample", "NR 502.12(15)(a)2."),
        ("storm", "records", "Storm water inspection", "NR 502.12(15)(a)4."),
        ("dry", "records", "Inspection for other discharges", "NR 502.12(15)(a)4."),
    ):
        due = next(
            (each.last for each in periods_of(book, schedule) if each.last >= today and each.had < each.needed), None
        )
        if due and owes_on(book, duty, due).value:
            yield Deadline(title, citation, "Operator", Day(due), Day(None))
    if sampled_years(book) and owes(book, "sampling").value:
        behind = at_least(samples_taken(book, today.year), samples_needed(book, today.year)).value is not True
        yield Deadline(
            "Compost sample", "NR 502.12(15)(a)1.", "Operator", Day(date(today.year + (not behind), 12, 31)), Day(None)
        )
