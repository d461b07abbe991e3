"""NR 502.12(15)(a): when compost and leachate are to be sampled and the site inspected, and what is due next."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from core.model.book import Book, derived, has_happened
from core.model.fields import YesNoField
from core.programs.catalog import Deadline
from core.rules.approvals import approved
from core.values.days import Day
from core.values.logic import at_least, more_than
from core.values.quantities import Quantity, constant, greatest
from worksheets.compost.calc.closure import needs_estimate
from worksheets.compost.calc.duties import owed_since, owes, owes_on
from worksheets.compost.calc.laboratory import samples_in
from worksheets.compost.calc.production import Tonnage, finished_in, sent_in, tonnage, yards_of, years_with_records
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Outgoing
from worksheets.compost.records.monitoring import Frequency, Inspection, LeachateSample, Sampling
from worksheets.compost.records.piles import Stock
from worksheets.compost.records.plan import Estimate
from worksheets.compost.terms import Duty
from worksheets.shared.annual_reports import yearly_date


class Period(NamedTuple):
    """A quarter or a year of a schedule, with the samples or inspections that it needs and those that were done."""

    first: date
    last: date
    needed: int
    done: int


def calendar_periods(first: date, months: int, today: date, days: Sequence[date], needed: int = 1) -> Iterator[Period]:
    """Calendar quarters or years, from the one that holds `first` to the one after today's. No day before it counts."""
    start = date(first.year, (first.month - 1) // months * months + 1, 1)
    while start <= today + relativedelta(months=months):
        last = start + relativedelta(months=months, days=-1)
        yield Period(start, last, needed, sum(max(start, first) <= day <= min(last, today) for day in days))
        start = last + relativedelta(days=1)


def _days_of_the_duty(book: Book, duty: Duty) -> tuple[date, date] | None:
    """The day on which the duty began, and today."""
    first, today = owed_since(book, duty).value, book.as_of.value
    return None if first is None or today is None else (first, today)


def _while_owed(book: Book, duty: Duty, periods: Iterable[Period]) -> list[Period]:
    """The periods, leaving out any that ends under a tier that is excused."""
    return [each for each in periods if owes_on(book, duty, each.last).is_true]


@derived
def leachate_periods(book: Book) -> list[Period]:
    """The first few quarters, and each calendar year after them."""
    if (span := _days_of_the_duty(book, Duty.SAMPLING)) is None:
        return []
    first, today = span
    quarters = int(ProcessLaw.of(book).monitoring.number("quarters").value or 0)
    sampled = [day for each in book.rows(LeachateSample) if (day := each.date.value)]
    quarterly = list(calendar_periods(first, 3, today, sampled))[:quarters]
    after = date(quarterly[-1].last.year + 1 if quarterly else first.year, 1, 1)
    yearly = calendar_periods(after, 12, today, sampled) if len(quarterly) == quarters else ()
    return _while_owed(book, Duty.SAMPLING, [*quarterly, *yearly])


def _inspected(book: Book, field: YesNoField) -> list[date]:
    """Two rows for one day are one inspection."""
    return sorted({day for each in book.where(Inspection, field, True) if (day := each.date.value)})


@derived
def storm_water_periods(book: Book) -> list[Period]:
    """Each calendar quarter."""
    if (span := _days_of_the_duty(book, Duty.RECORDS)) is None:
        return []
    first, today = span
    return _while_owed(book, Duty.RECORDS, calendar_periods(first, 3, today, _inspected(book, Inspection.storm_water)))


@derived
def other_discharge_periods(book: Book) -> list[Period]:
    """Each calendar year. A first year that begins after June needs half as many inspections."""
    if (span := _days_of_the_duty(book, Duty.RECORDS)) is None:
        return []
    first, today = span
    needed = int(ProcessLaw.of(book).monitoring.number("dry-weather").value or 0)
    years = list(calendar_periods(first, 12, today, _inspected(book, Inspection.other_discharges), needed))
    if years and first.month > 6:
        years[0] = years[0]._replace(needed=-(-needed // 2))
    return _while_owed(book, Duty.RECORDS, years)


def _is_sampled(book: Book, day: date | None) -> bool:
    """Whether compost of that day falls under a tier that samples it."""
    return owes_on(book, Duty.SAMPLING, day).is_true


def _finished(book: Book, year: int) -> list[Batch]:
    return [batch for batch in finished_in(book, year) if _is_sampled(book, batch.finished.value)]


def sampled_tons(book: Book, year: int) -> Tonnage:
    return tonnage("Compost produced", _finished(book, year), book.form(Stock).density)


def sampled_yards(book: Book, year: int) -> Quantity:
    return yards_of(book, _finished(book, year))


def _approved_frequency(book: Book, year: int) -> Quantity | None:
    """DNR's number, for a year that its approval covers. With the letter but no date, the date is asked for."""
    sampling = book.form(Sampling)
    if sampling.frequency.value is not Frequency.APPROVED or not sampling.approval.value:
        return None
    in_force = approved(book, sampling.approved_on, sampling.approval, by=Day(date(year, 12, 31)))
    return sampling.approved.given(sampling.approved_on) if in_force.value or not sampling.approved_on.value else None


def samples_needed(book: Book, year: int) -> Quantity:
    """The samples of finished compost that the year needs, at the frequency that the site has chosen."""
    sampling, law, tons = book.form(Sampling), ProcessLaw.of(book), sampled_tons(book, year).tons
    if (granted := _approved_frequency(book, year)) is not None:
        needed = granted
    elif sampling.frequency.value is Frequency.STA:
        table = law.sta_sampling
        bands = [row for row in table.shipped.rows if more_than(tons, table.number(row, "over")).value]
        needed = (table.number(bands[-1], "samples") if bands else constant(1)).given(tons)
    else:
        by_weight, by_volume = (
            tons / law.sampling.number("tons"),
            sampled_yards(book, year) / law.sampling.number("yards"),
        )
        needed = greatest(constant(1), by_weight.ceiling(), by_volume.ceiling())
    return needed.given(sampling.frequency).named(f"Samples needed for {year}")


def _is_of_finished_compost(book: Book, sample: Sample) -> bool:
    """Whether its batch was finished by then or, if it names none, some compost was finished or had gone out."""
    if batch := book.follow(sample.batch):
        return sample.date.before(batch.finished).is_false
    ready = [*(each.finished for each in book.rows(Batch)), *(row.date for row in book.rows(Outgoing))]
    return any(sample.date.before(day).is_false for day in ready)


def sample_days(book: Book, year: int) -> list[date]:
    """The days of the samples that count. Those from one batch on one day are one."""
    counted = {
        (day, each.batch.value)
        for each in samples_in(book, year)
        if (day := each.date.value)
        and has_happened(book, each.date).is_true
        and not each.certified.is_false
        and _is_sampled(book, day)
        and _is_of_finished_compost(book, each)
    }
    return [day for day, _ in counted]


def samples_taken(book: Book, year: int) -> Quantity:
    return constant(len(sample_days(book, year))).named(f"Samples of finished compost in {year}")


def sampled_years(book: Book) -> list[int]:
    """From the first year in which compost was finished or sent out under a tier that samples it."""
    years = [
        year
        for year in years_with_records(book)
        if _finished(book, year) or any(_is_sampled(book, row.date.value) for row in sent_in(book, year))
    ]
    since = range(years[0], book.as_of.or_earliest.year + 1) if years else ()
    return [year for year in since if year in years or _is_sampled(book, date(year, 12, 31))]


def testing_assurance_periods(book: Book, year: int) -> list[Period] | None:
    """The year's periods, from the one in which compost was first finished, if the site keeps the STA's schedule."""
    frequency, needed = book.form(Sampling).frequency, samples_needed(book, year).value
    if frequency.value is not Frequency.STA or not needed:
        return None
    finished = (day for batch in book.rows(Batch) if (day := batch.finished.value) and _is_sampled(book, day))
    first, months = max(min(finished, default=date.min), date(year, 1, 1)), max(1, 12 // int(needed))
    periods = calendar_periods(first, months, book.as_of.or_earliest, sample_days(book, year))
    return [each for each in periods if each.first.year == year]


def _next_due(book: Book, periods: Sequence[Period]) -> Day | None:
    today = book.as_of.or_earliest
    return next((Day(each.last) for each in periods if each.last >= today and each.done < each.needed), None)


def monitoring_deadlines(book: Book) -> Iterator[Deadline]:
    """The next day by which each sample and inspection is due."""
    if (due := _next_due(book, leachate_periods(book))) is not None:
        yield Deadline("Leachate sample", "NR 502.12(15)(a)2.", "Operator", due, Day(None))
    if (due := _next_due(book, storm_water_periods(book))) is not None:
        yield Deadline("Storm water inspection", "NR 502.12(15)(a)4.", "Operator", due, Day(None))
    if (due := _next_due(book, other_discharge_periods(book))) is not None:
        yield Deadline("Inspection for other discharges", "NR 502.12(15)(a)4.", "Operator", due, Day(None))
    if sampled_years(book) and owes(book, Duty.SAMPLING).is_true:
        year = book.as_of.or_earliest.year
        is_done = at_least(samples_taken(book, year), samples_needed(book, year)).is_true
        due = Day(date(year + 1 if is_done else year, 12, 31))
        yield Deadline("Compost sample", "NR 502.12(15)(a)1.", "Operator", due, Day(None))


def closure_deadlines(book: Book) -> Sequence[Deadline]:
    dated, today = book.form(Estimate).dated, book.as_of.value
    if not (today and dated.value and owes(book, Duty.PLAN).is_true and needs_estimate(book).is_true):
        return []
    adjusted = yearly_date(SiteLaw.of(book).yearly_dates, "inflation", today.year)
    return [
        Deadline(adjusted.label, "NR 520.10", "Operator", adjusted),
        Deadline(
            "New closure estimate", "NR 520.07(1m)", "Operator", dated.plus(SiteLaw.of(book).estimate_life), Day(None)
        ),
    ]
