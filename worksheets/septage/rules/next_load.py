"""Whether the next load may go on a site, how thinly, and on what conditions. The daily log's own rules decide it."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived
from core.rules.declaring import Rule
from core.rules.findings import Finding, downgrade_if_unreadable
from core.rules.verdicts import Status, complete
from core.rules.weighing import weighed
from core.values.quantities import Quantity
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.next_load import SMALLEST_AREA, driving_length, least_acres, next_application
from worksheets.septage.records.loads import Load, NextLoad
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules.daily_log import disposal_record
from worksheets.septage.rules.logs import APPLICATIONS
from worksheets.shared.land.soil import Method
from worksheets.shared.land.trial import highest_passing, standing_in_the_way, why_no_more, why_not

MOST_GALLONS = 100_000
"""The search for the highest rate starts from this many gallons an acre."""


class Fit(NamedTuple):
    """How the next load fits on one site."""

    status: Status
    words: str
    """The rule that binds, or why the load may not go."""
    rate: Quantity = Quantity(None)
    acres: Quantity = Quantity(None)
    length: Quantity = Quantity(None)
    needs_lime: bool = False
    conditions: tuple[str, ...] = ()
    """What only the driver can see to, and the log will ask about."""


@derived
def fit_on(book: Book, site: SeptageField) -> Fit:
    """The highest rate that the log's rules would pass on the strip named, or with none, anywhere on the field."""
    load, trial = book.form(NextLoad), partial(_findings_at, book, site)
    destinations = (each.site for each in loads_with_no_destination(book))
    entered = complete(load.disposed, load.waste, load.gallons, load.method, *destinations)
    lacking = standing_in_the_way([Finding(book, disposal_record, site, entered)])
    if reasons := lacking or standing_in_the_way(trial(1, None)):
        return Fit(reasons[0].status, _why_not(reasons))

    most, binding = highest_passing(trial, MOST_GALLONS)
    rate = Quantity(Decimal(most)).named("Highest rate", "gal/acre")
    acres = least_acres(load, rate)
    unreadable = Finding(book, disposal_record, site, downgrade_if_unreadable(book, complete()))
    if reasons := standing_in_the_way([unreadable, *trial(most, None, acres)]):
        return Fit(reasons[0].status, f"It does not fit. {_why_not(reasons)}", rate)

    application = next_application(book, site, acres, rate)
    length, conditions = driving_length(load, acres), tuple(_conditions(application))
    return Fit(Status.MET, why_no_more(binding), rate, acres, length, _needs_lime(application), conditions)


def _findings_at(
    book: Book, site: SeptageField, gallons: int, rules: Iterable[Rule] | None, acres: Quantity = SMALLEST_AREA
) -> list[Finding]:
    """The findings of some rules, or of all, on the next load at so many gallons an acre."""
    rate = Quantity(Decimal(gallons)).named("Rate", "gal/acre")
    verdicts = weighed(book, lambda: APPLICATIONS.verdicts(book, next_application(book, site, acres, rate), rules))
    return [Finding(book, rule, site, verdict) for rule, verdict in verdicts.items()]


def _why_not(reasons: Sequence[Finding]) -> str:
    first = reasons[0]
    return first.cause if first.status is Status.NEEDS_INPUT and first.verdict.turning else why_not(reasons)


def _needs_lime(application: SeptageApplication) -> bool:
    """Lime is needed to keep off vectors, or because the distances for lime stabilized septage were allowed."""
    incorporated_with_lime = application.relies_on_lime & application.method.is_(Method.INCORPORATED)
    return (application.on_surface | incorporated_with_lime).is_true


def _conditions(application: SeptageApplication) -> Iterator[str]:
    figure = application.law.treatment.number
    if _needs_lime(application):
        yield (
            f"Lime holds the load at pH {figure('ph')} or more, corrected to {figure('standard')}, "
            f"for {figure('minutes')} (NR 113.07(3)(d)1.b., (e)3.)."
        )
    if application.method.is_(Method.INCORPORATED).is_true:
        yield f"It is incorporated within {figure('hours')} (NR 113.07(3)(e)2.)."
    yield "The ground is not saturated or under water, no rain is falling, and nothing ponds (NR 113.07(3)(b)5.)."
    if (application.load.wintry & application.on_surface).is_true:
        snow = application.law.winter.number("snow")
        yield f"In over {snow} of snow, lanes are plowed first (NR 113.07(3)(c)5.). {Load.lanes.help}"
