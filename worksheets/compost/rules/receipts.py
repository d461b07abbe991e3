"""TODO NR 502.12(10)(b): the clocks that start when a load arrives."""

from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal

from core.model.book import Book, has_happened
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Status, Verdict, advise, complete, either, provided, require, worst
from core.values.days import Day
from core.values.logic import answered, at_least, at_most, holds, more_than
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.compost.calc.capacity import excesses, load_volume
from worksheets.compost.calc.duties import owes_on
from worksheets.compost.calc.expansion import current_operation, current_volume, is_before_changeover
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Bags, Receipt
from worksheets.compost.records.materials import MaterialType
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import Duty

_SAME_DAY = (MaterialType.FOOD, MaterialType.FISH, MaterialType.MANURE, MaterialType.CARCASSES)
_THREE_DAYS = (MaterialType.GRASS, MaterialType.PRODUCE)
_LOOSENESS = 2
"""A load may measure so many times what it takes up once it is mixed in. No rule sets it."""
_NOT_YET = "Enter the date once it is done."


def _days(book: Book) -> Sequence[date | None]:
    return book.days(Receipt, Receipt.date)


def _clocked(book: Book) -> Sequence[date | None]:
    return [day for day in _days(book) if owes_on(book, Duty.OPERATING_STANDARDS, day).value]


def _loads(book: Book, day: date | None) -> Sequence[Receipt]:
    return book.where(Receipt, Receipt.date, day)


def _type(book: Book, load: Receipt) -> MaterialType | None:
    feedstock = book.follow(load.material)
    return feedstock.type.value if feedstock else None


def _unless_unknown(book: Book, load: Receipt) -> Verdict | None:
    """For a load that a clock does not bind, unless it is not yet known what the load is."""
    feedstock = book.follow(load.material)
    return None if _type(book, load) else require(answered(feedstock.type if feedstock else load.material))


def _within(book: Book, load: Receipt, day: Day, clock: Traced[time], limit: Quantity) -> Verdict:
    """Times are asked for only where the dates alone leave it open."""
    if load.date.value is None:
        return require(answered(load.date))
    earliest, latest = (datetime.combine(load.date.value, load.time.value or end) for end in (time.min, time.max))
    if day.value is None:
        today = datetime.combine(book.as_of.value or load.date.value, time.min)
        if (today - earliest).total_seconds() < 3600 * float(limit.value or 0):
            return Verdict(Status.ADVICE, answered(load.date), message=f"{day.label}: due within {limit} of receipt.")
        return require(answered(day))
    first, last = (datetime.combine(day.value, clock.value or end) for end in (time.min, time.max))
    if last < earliest:
        return require(
            holds(False, day, clock, otherwise=f"{day.label}: before the load arrived."), "Correct the date or time."
        )
    exact = load.time.value is not None and clock.value is not None
    for span, words, decides in ((last - earliest, "at most", True), (first - latest, "at least", False)):
        hours = Quantity(Decimal(span.total_seconds()) / 3600, parts=(day, load.date))
        test = at_most(hours.named("Time taken" if exact else f"Time taken, {words}", "hours", 1), limit)
        if test.value is decides:
            return provided(has_happened(book, day), require(test, f"Handle such loads within {limit}."), _NOT_YET)
    return require(answered(load.time, clock))


LOADS = Log.of_rows(_days, _loads)


@LOADS.rule("compost.receipt", "NR 502.12(15)(b)3.", "A receipt's date, material and quantity")
def receipt(book: Book, load: Receipt) -> Verdict:
    feedstock = book.follow(load.material)
    typed = [feedstock.type] if feedstock else []
    entered = complete(load.date, load.material, *typed, load.yards if load.yards.value is not None else load.tons)
    return provided(has_happened(book, load.date), entered, "Correct the date.")


@LOADS.rule("compost.receipt-size", "NR 502.12", "A receipt is more than the most on site")
def receipt_size(book: Book, load: Receipt) -> Verdict | None:
    """Which rules apply turns on that figure. A row may hold a day's loads, some of them mixed in already."""
    if (feedstock := book.follow(load.material)) is None:
        return None
    volume, fix = load_volume(book, load), "Correct the quantity, or this material's “Most on site”."
    most, whole = feedstock.on_site, volume_on_site(book)
    if is_before_changeover(book, load.date.value):
        most, whole = current_volume(book, feedstock), current_operation(book).volume
    loose = (most * _LOOSENESS).named("Most on site, measured loose", "cy", 0)
    if (impossible := more_than(volume, whole) | more_than(volume, loose)).value:
        return require(~impossible, fix)
    return advise(more_than(volume, most), fix)


@rule("compost.site-volume", "NR 502.12", "The loads and batches fit on the site")
def site_volume(book: Book) -> Verdict | None:
    found = excesses(book, volume_on_site(book), book.form(Operation).changeover.or_earliest)
    if not found:
        return None
    first = found[0]
    verdict = require(~first.fact, "Correct the quantities, or the volumes on “Which rules apply”.")
    return verdict.saying(f"More than the site holds: {first.record.title} · {book.name(first.record)}.")


LOADS_WITH_DEADLINES = Log.of_rows(_clocked, _loads)


@LOADS_WITH_DEADLINES.rule("compost.bags", "NR 502.12(10)(b)", "Bags opened in time")
def bags(book: Book, load: Receipt) -> Verdict | None:
    kind = load.bags.value
    if kind is Bags.NONE or (
        kind is Bags.COMPOSTABLE and _type(book, load) in (MaterialType.LEAVES, MaterialType.BRUSH)
    ):
        return None
    if kind is None:
        return require(answered(load.bags))
    return _within(book, load, load.opened, load.opened_at, ProcessLaw.of(book).clocks.number("bags"))


@LOADS_WITH_DEADLINES.rule("compost.grass", "NR 502.12(10)(b)1.", "Grass and preserved produce mixed in")
def grass(book: Book, load: Receipt) -> Verdict | None:
    if _type(book, load) not in _THREE_DAYS:
        return _unless_unknown(book, load)
    quick, usual = (
        _within(book, load, load.mixed, load.mixed_at, ProcessLaw.of(book).clocks.number(row))
        for row in ("odorous", "grass")
    )
    return quick if quick.status is Status.MET and load.odor.value is not False else either(load.odor, quick, usual)


@LOADS_WITH_DEADLINES.rule(
    "compost.same-day", "NR 502.12(10)(b)2.", "Food, fish, manure and carcasses mixed in and covered"
)
def same_day(book: Book, load: Receipt) -> Verdict | None:
    if _type(book, load) not in _SAME_DAY:
        return _unless_unknown(book, load)
    if load.mixed.value is None and load.date.value and not book.as_of.after(load.date).value:
        return Verdict(
            Status.ADVICE, answered(load.date), message="Mix it in and cover it before the site closes today."
        )
    known = answered(load.date, load.mixed)
    on_the_day = holds(
        known.value and load.date.value == load.mixed.value,
        load.mixed,
        load.date,
        otherwise=f"Mixed in on {load.mixed.text}.",
    )
    least = ProcessLaw.of(book).cover
    covered = require(at_least(load.cover, least), f"Cover such loads with {least} of compost or wood chips.")
    verdict = worst(require(on_the_day, "Mix such loads in on the day that they arrive."), covered)
    return provided(has_happened(book, load.mixed), verdict, _NOT_YET)
