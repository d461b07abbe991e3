"""The next load: the ground that it needs, and the gallons of its kind that a whole site can still take."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived
from core.rules.weighing import conflicts_met, readings
from core.values.logic import pick
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.septage.calc.applications import (
    Amount,
    SeptageApplication,
    field_history,
    rate_if,
    rate_of,
    rate_of_grease_loads,
    rate_of_interceptor_contents,
)
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.rates import higher_rate, may_use_higher_rate_that_week, standard_rate, yearly_limit
from worksheets.septage.records.loads import NextLoad
from worksheets.septage.records.sites import SeptageField, Use
from worksheets.shared.land.applications import WEEK, YEAR

_STEPS_TO_AN_ACRE = 100
SMALLEST_AREA = constant(1) / _STEPS_TO_AN_ACRE
"""Areas are rounded up to a multiple of this many acres."""


def next_application(book: Book, site: SeptageField, acres: Quantity, rate: Quantity) -> SeptageApplication:
    """The next load as an application on this site, after all those in the log."""
    return SeptageApplication(field_history(book, site), site, book.form(NextLoad), acres, rate)


def least_acres(load: NextLoad, rate: Quantity) -> Quantity:
    return ((load.gallons * _STEPS_TO_AN_ACRE / rate).ceiling() / _STEPS_TO_AN_ACRE).named("Minimum acres", "acres", 2)


def driving_length(load: NextLoad, acres: Quantity) -> Quantity:
    return (acres * SQUARE_FEET_PER_ACRE / load.width).ceiling().named("Driving length", "ft")


class GallonsLeft(NamedTuple):
    """The gallons that a whole site can still take, if they are spread evenly over whatever has had least."""

    week: Quantity
    year: Quantity


@derived
def gallons_left_on(book: Book, site: SeptageField) -> GallonsLeft:
    """The gallons left on a site. Where two sources disagree, they are the least that either leaves."""
    with conflicts_met(book) as met:
        by_source = [_gallons_left(book, site)]
        for reading in readings(met()):
            with book.memo.supposing(reading):
                by_source.append(_gallons_left(book, site))
    return GallonsLeft(
        *(min(each, key=lambda left: (not left.is_blank, left.value)) for each in zip(*by_source, strict=True))
    )


def _gallons_left(book: Book, site: SeptageField) -> GallonsLeft:
    application = next_application(book, site, site.acres, constant(1))
    if application.lacks or loads_with_no_destination(book):
        return GallonsLeft(Quantity(None), Quantity(None))
    year = _left_in_the_year(application)
    return GallonsLeft(_whole_gallons(least(_left_in_the_week(application), year)), _whole_gallons(year))


def _whole_gallons(left: Quantity) -> Quantity:
    return greatest(left, constant(0)).floor().named("Left", "gal", 0)


def _left_under(
    application: SeptageApplication,
    limit: Quantity,
    periods: Iterable[Sequence[SeptageApplication]],
    amount: Amount = rate_of,
) -> Quantity:
    """The gallons that a limit per acre leaves on the whole site, in whichever of the periods has had most."""
    used = greatest(*(total(amount(each) * each.acres for each in period) for period in periods))
    return (limit * application.whole - used).settled()


def _left_in_the_year(application: SeptageApplication) -> Quantity:
    law, site = application.law, application.site
    crop_year = [each for each in application.others if each.year in (0, application.year)]
    years = [*application.runs(YEAR), crop_year]
    left = _left_under(application, yearly_limit(law, site, application.crop), years)
    for_grease = _left_under(application, law.loading.number("grease-year"), years, rate_of_grease_loads)
    return pick(application.is_grease_load & site.use.is_(Use.LOW), least(left, for_grease), left)


def _left_in_the_week(application: SeptageApplication) -> Quantity:
    """The application is of one gallon an acre, so its own interceptor contents are their share of each gallon."""
    law, weeks, left_under = application.law, application.runs(WEEK), partial(_left_under, application)
    is_higher = may_use_higher_rate_that_week(application).is_true
    left = left_under(higher_rate(application) if is_higher else standard_rate(application), weeks)
    for_grease = left_under(law.loading.number("grease-week"), weeks, rate_of_grease_loads)
    that_day = left_under(law.grease.number("application"), application.runs(1), rate_of_interceptor_contents)
    rate_in_winter = rate_if(lambda each: each.frozen_or_snow_covered)
    that_winter = left_under(law.winter.number("gallons"), [application.same_winter], rate_in_winter)
    return least(
        left,
        pick(application.is_grease_load, for_grease, left),
        pick(application.has_grease, that_day / rate_of_interceptor_contents(application), left),
        # The winter's total must stay under its figure.
        pick(application.frozen_or_snow_covered, that_winter.ceiling() - 1, left),
    )
