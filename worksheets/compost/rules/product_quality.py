"""What the temperatures and laboratory results show against the product standards of NR 502.12(10)(a) and (h).

Only class A compost is held to Tables 1 and 2 and to a daily record. So a result counts here only where it is well past
those limits, and a temperature record only where no reading that was left out could make it good.
"""

import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from core.model.book import Book, derived
from core.programs.evidence import Objection, shown_by
from core.rules.law import consulted
from core.values.logic import Fact
from core.values.numbers import with_unit
from core.values.quantities import Quantity
from core.values.traced import filled
from worksheets.compost.calc.temperatures import DayRecord, has_raw_material, parents, temperature_log
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.laboratory import LIMITS, Parameter, Result, Sample
from worksheets.compost.records.logs import Batch, Method, Outgoing, Reading

_FAR_PAST = 3
"""No rule sets it. Where there is no federal limit, a result counts at this many times the class A limit, which is
about the least that any federal limit on a metal is."""
_ONE_DAY = timedelta(1)


def _result(book: Book, sample: Sample, parameter: str) -> Result:
    return book.slot(Result, sample, Parameter(parameter))


def _is_past(book: Book, result: Result, limit: Quantity, *, floor: bool = False) -> bool:
    """Whether the result is surely above the limit, or for a floor surely below it."""
    text = result.result.text
    if text:
        consulted(book, limit)
    if limit.value is None or not (match := re.fullmatch(r"([<>]?)([\d.]+)", text)):
        return text == "Fail"
    sign, excess = match[1], (Decimal(match[2]) - limit.value) * (-1 if floor else 1)
    return excess > 0 if not sign else excess >= 0 and sign == ("<" if floor else ">")


def _objection(book: Book, sample: Sample, parameter: str, why: str, *limits: Quantity) -> Iterator[Objection]:
    row, entry = LIMITS.rows[parameter], _result(book, sample, parameter).result
    figure = entry.text if entry.text == "Fail" else with_unit(entry.text, row.unit)
    return shown_by(book, sample, Fact(True, parts=(entry, *limits)), f"{row.label}: {figure}, {why}.")


def _far_past_class_a(book: Book, sample: Sample, parameter: str) -> Iterator[Objection]:
    limit = ProcessLaw.of(book).limits.number(parameter, "high")
    if _is_past(book, _result(book, sample, parameter), limit * _FAR_PAST):
        yield from _objection(book, sample, parameter, f"far past the class A limit of {limit}", limit)


def _past_federal(book: Book, sample: Sample, tag: str) -> Iterator[Objection]:
    limits = SiteLaw.of(book).federal_limits
    for parameter in limits.shipped.rows_tagged(tag):
        if _is_past(book, _result(book, sample, parameter), limit := limits.number(parameter)):
            yield from _objection(book, sample, parameter, f"past the federal limit of {limit}", limit)


def _first_sent(book: Book, batch: Batch) -> date | None:
    return min(filter(None, map(Outgoing.date.raw, book.where(Outgoing, Outgoing.batch, batch.id))), default=None)


def _is_product(book: Book, batch: Batch) -> bool:
    return bool(book.where(Outgoing, Outgoing.batch, batch.id) or batch.finished.after(book.as_of).is_false)


def _stands_for_the_product(book: Book, sample: Sample, tag: str) -> bool:
    """Whether the sample speaks for what left. An early one does not, nor one repeated before any compost left."""
    if (batch := book.follow(sample.batch)) is None or (taken := sample.date.value) is None:
        return True
    sent = _first_sent(book, batch) or date.max
    if not _is_product(book, batch) or taken < min(batch.finished.or_latest, sent):
        return False
    later = (each for each in book.where(Sample, Sample.batch, batch.id) if taken < each.date.or_earliest <= sent)
    return not any(_reported(book, each, tag) for each in later)


def _reported(book: Book, sample: Sample, tag: str) -> list[str]:
    return [each for each in LIMITS.rows_tagged(tag) if not _result(book, sample, each).result.is_blank]


def _is_unstable(book: Book, sample: Sample) -> bool:
    """Whether every stability test that is reported fails, since passing any one is enough."""
    limit, reported = ProcessLaw.of(book).limits.number, _reported(book, sample, "stability")
    return bool(reported) and all(
        _is_past(book, result := _result(book, sample, each), limit(each, "high"))
        or _is_past(book, result, limit(each, "low"), floor=True)
        for each in reported
    )


def contaminated_samples(book: Book) -> Iterator[Objection]:
    for sample in book.rows(Sample):
        yield from _far_past_class_a(book, sample, "contaminants")


def toxic_samples(book: Book) -> Iterator[Objection]:
    for sample in book.rows(Sample):
        yield from _past_federal(book, sample, "metal")
        for parameter in ("chromium", "molybdenum"):
            yield from _far_past_class_a(book, sample, parameter)


def samples_with_pathogens(book: Book) -> Iterator[Objection]:
    for sample in book.rows(Sample):
        if _stands_for_the_product(book, sample, "pathogen"):
            yield from _past_federal(book, sample, "pathogen")


def unstable_samples(book: Book) -> Iterator[Objection]:
    for sample in book.rows(Sample):
        if _is_unstable(book, sample) and _stands_for_the_product(book, sample, "stability"):
            reported, table = _reported(book, sample, "stability"), ProcessLaw.of(book).limits
            limits = (table.number(each, side) for each in reported for side in ("low", "high"))
            yield from _objection(book, sample, reported[0], "and it passes no test of stability", *filled(limits))


def _is_cleared_by_a_sample(book: Book, batch: Batch) -> bool:
    """Whether a sample stands in for the temperatures, as it may for compost that is not class A."""
    return not batch.class_a.is_true and any(
        _stands_for_the_product(book, sample, "pathogen")
        and _reported(book, sample, "pathogen")
        and _reported(book, sample, "stability")
        for sample in book.where(Sample, Sample.batch, batch.id)
    )


def _could_have_been_hot(book: Book, batch: Batch, days: Mapping[date, DayRecord], end: date) -> bool:
    """Whether enough days lie between the cold ones.

    A pile that has stayed cold is taken to have heated up unseen only where weeks pass between two readings.
    """
    law, is_windrow = ProcessLaw.of(book), batch.method.is_(Method.WINDROW).is_true
    windrow_days = law.process.number("days").value or 0
    needed = windrow_days if is_windrow else (law.process.number("hours").value or 0) / 24
    start = batch.started.value or min(days, default=end)
    counted = sorted(day for day in days if start <= day <= end)
    cold = [day for day in counted if days[day].high < (law.hot.value or 0)]
    if not counted:
        return True
    stretches = []
    for before, after in pairwise([start - _ONE_DAY, *cold, end + _ONE_DAY]):
        length, was_hot = (after - before).days - 1, any(before < day < after for day in counted)
        is_long_gap = after <= end and length >= windrow_days
        stayed_cold = (before - start).days >= needed and not is_long_gap
        stretches.append(length if was_hot or (length >= needed and not stayed_cold) else 0)
    return (sum(stretches) if is_windrow else max(stretches)) >= needed


def _cold_parts(book: Book, batch: Batch, later: Mapping[date, DayRecord], end: date) -> Iterator[Batch]:
    """The batches whose raw material was never hot for long enough, in them or in those that it went into."""
    days = {**later, **temperature_log(book, batch).days}
    if has_raw_material(book, batch) and not _could_have_been_hot(book, batch, days, end):
        yield batch
    for source, moved in parents(book, batch, None):
        yield from _cold_parts(book, source, {day: each for day, each in days.items() if day >= moved}, end)


def cold_batches(book: Book) -> Iterator[Objection]:
    """Compost that is finished or has left, though its readings rule out pathogen reduction by then."""
    for batch in book.rows(Batch):
        if not _is_product(book, batch) or _is_cleared_by_a_sample(book, batch):
            continue
        sent = _first_sent(book, batch)
        end = min(filter(None, [sent, batch.finished.value, book.as_of.value]))
        event = "Some of it left the site" if sent == end else "It was finished"
        for part in dict.fromkeys(_cold_parts(book, batch, {}, end)):
            whose = "its readings" if part is batch else f"the readings of {book.name(part)}"
            words = f"{event} though {whose} show too short a time at {ProcessLaw.of(book).hot} to reduce pathogens."
            yield from shown_by(book, batch, Fact(True, parts=(part.name,)), words)


@derived
def _was_never_turned(book: Book, batch: Batch) -> bool:
    """Whether every day says “not turned”, over at least the days in which a windrow is to be turned."""
    readings, needed = book.where(Reading, Reading.batch, batch.id), ProcessLaw.of(book).process.number("days")
    unturned = {Reading.date.raw(each) for each in readings if Reading.turned.raw(each) is False}
    never = all(Reading.date.raw(each) in unturned and not Reading.turned.raw(each) for each in readings)
    return never and len(temperature_log(book, batch).days) >= (needed.value or 0)


def unturned_windrows(book: Book) -> Iterator[Objection]:
    """Finished windrows that were never turned. One that is made of others may only be curing, and is left out."""
    for batch in book.where(Batch, Batch.method, Method.WINDROW):
        if _is_product(book, batch) and has_raw_material(book, batch) and _was_never_turned(book, batch):
            yield from shown_by(book, batch, Fact(True, parts=(batch.name,)), "Its readings show no turning at all.")
