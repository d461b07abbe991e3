"""The gallons that a whole field can still take, for the kind of load that is asked about."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.model.book import Book, derived
from core.rules.weighing import conflicts_met, readings
from core.values.logic import pick
from core.values.quantities import Quantity, constant, greatest, least, total
from worksheets.septage.calc.applications import SeptageApplication, field_history, rate_if
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.rates import (
    GREASY,
    RATE,
    Amount,
    has_grease,
    higher_rate,
    interceptor_contents,
    is_raised_that_week,
    standard_rate,
    yearly_limit,
)
from worksheets.septage.records.loads import NextLoad
from worksheets.septage.records.sites import SeptageField, Use
from worksheets.shared.land.applications import WEEK, YEAR


class GallonsLeft(NamedTuple):
    """For the whole field, as if the rest were spread evenly over whatever has had least."""

    week: Quantity
    year: Quantity


def next_application(book: Book, site: SeptageField, acres: Quantity, rate: Quantity) -> SeptageApplication:
    """The load that is asked about, after all those on the field."""
    return SeptageApplication(field_history(book, site), site, book.form(NextLoad), acres, rate)


def _left(
    pour: SeptageApplication, limit: Quantity, windows: Iterable[Sequence[SeptageApplication]], amount: Amount = RATE
) -> Quantity:
    used = greatest(*(total(amount(each) * each.acres for each in window) for window in windows))
    return (limit * pour.whole - used).settled()


def _in_the_year(pour: SeptageApplication) -> Quantity:
    years = [*pour.runs(YEAR), [each for each in pour.others if each.year in (0, pour.year)]]
    left = _left(pour, yearly_limit(pour.law, pour.site, pour.crop), years)
    grease = _left(pour, pour.law.loading.number("grease-year"), years, GREASY)
    return pick(pour.greasy & pour.site.use.is_(Use.LOW), least(left, grease), left)


def _in_the_week(pour: SeptageApplication) -> Quantity:
    """The pour is of one gallon an acre, so its own interceptor contents are their share of each gallon."""
    law, weeks = pour.law, pour.runs(WEEK)
    raised = is_raised_that_week(pour).value
    left = _left(pour, higher_rate(pour) if raised else standard_rate(pour), weeks)
    that_day = _left(pour, law.grease.number("application"), pour.runs(1), interceptor_contents)
    winter = _left(pour, law.winter.number("gallons"), [pour.same_winter], rate_if(lambda each: each.wintry))
    return least(
        left,
        pick(pour.greasy, _left(pour, law.loading.number("grease-week"), weeks, GREASY), left),
        pick(has_grease(pour), that_day / interceptor_contents(pour), left),
        # The winter's total must stay under its figure.
        pick(pour.wintry, winter.ceiling() - 1, left),
    )


def _shown(left: Quantity) -> Quantity:
    return greatest(left, constant(0)).floor().named("Left", "gal", 0)


def _room(book: Book, site: SeptageField) -> GallonsLeft:
    pour = next_application(book, site, site.acres, constant(1))
    if pour.lacks or loads_with_no_destination(book):
        return GallonsLeft(Quantity(None), Quantity(None))
    year = _in_the_year(pour)
    return GallonsLeft(_shown(least(_in_the_week(pour), year)), _shown(year))


@derived
def gallons_left_on(book: Book, site: SeptageField) -> GallonsLeft:
    """Where two sources disagree, it is the least that either leaves."""
    with conflicts_met(book) as met:
        rooms = [_room(book, site)]
        for reading in readings(met()):
            with book.memo.supposing(reading):
                rooms.append(_room(book, site))
    return GallonsLeft(
        *(min(each, key=lambda left: (left.value is not None, left.value)) for each in zip(*rooms, strict=True))
    )


HUNDREDTHS, MOST_GALLONS = 100, 100_000
