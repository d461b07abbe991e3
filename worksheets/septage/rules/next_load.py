"""TODO"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived
from core.rules.declaring import Rule
from core.rules.findings import Finding, doubted
from core.rules.verdicts import Status, Verdict, complete
from core.rules.weighing import weighed
from core.values.quantities import Quantity, constant
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.next_load import HUNDREDTHS, MOST_GALLONS, next_application
from worksheets.septage.records.loads import Load, NextLoad
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules.daily_log import disposal_record
from worksheets.septage.rules.logs import APPLICATIONS
from worksheets.shared.land.soil import Method
from worksheets.shared.land.trial import highest, standing_in_the_way, why_no_more, why_not

_SLIVER = constant(1) / HUNDREDTHS


class Fit(NamedTuple):
    status: Status
    words: str
    rate: Quantity = Quantity(None)
    acres: Quantity = Quantity(None)
    length: Quantity = Quantity(None)
    answer: str = ""
    conditions: tuple[str, ...] = ()
    """What only the driver can see to, and the log will ask about."""


def _needs_lime(pour: SeptageApplication) -> bool:
    """For the vector rule, or because the distances for limed septage were allowed."""
    return bool((pour.on_surface | (pour.limed & pour.method.is_(Method.INCORPORATED))).value)


def _conditions(pour: SeptageApplication) -> Iterator[str]:
    figure = pour.law.treatment.number
    if _needs_lime(pour):
        yield (
            f"Lime holds the load at pH {figure('ph')} or more, corrected to {figure('standard')}, "
            f"for {figure('minutes')} (NR 113.07(3)(d)1.b., (e)3.)."
        )
    if pour.method.value is Method.INCORPORATED:
        yield f"It is incorporated within {figure('hours')} (NR 113.07(3)(e)2.)."
    yield "The ground is not saturated or under water, no rain is falling, and nothing ponds (NR 113.07(3)(b)5.)."
    if (pour.row.wintry & pour.on_surface).value:
        snow = pour.law.winter.number("snow")
        yield f"In over {snow} of snow, lanes are plowed first (NR 113.07(3)(c)5.). {Load.lanes.help}"


Judge = Callable[[Quantity, Quantity, Iterable[Rule] | None], dict[Rule, Verdict]]
"""Gives the verdicts of some rules, or of all, on the next load over so many acres and at such a rate."""


@derived
def fit_on(book: Book, site: SeptageField) -> Fit:
    """The highest rate that the log's rules would pass on the strip named, or with none, anywhere on the field."""

    def verdicts(acres: Quantity, rate: Quantity, rules: Iterable[Rule] | None) -> dict[Rule, Verdict]:
        return weighed(book, lambda: APPLICATIONS.verdicts(book, next_application(book, site, acres, rate), rules))

    return _fit(book, site, verdicts)


def _why_not(reasons: Sequence[Finding]) -> str:
    first = reasons[0]
    return first.cause if first.status is Status.NEEDS_INPUT and first.verdict.turning else why_not(reasons)


def _fit(book: Book, site: SeptageField, judge: Judge) -> Fit:
    load, entry = book.form(NextLoad), disposal_record

    def trial(gallons: int, rules: Iterable[Rule] | None, acres: Quantity = _SLIVER) -> list[Finding]:
        verdicts = judge(acres, Quantity(Decimal(gallons)).named("Rate", "gal/acre"), rules)
        return [Finding(book, rule, site, each) for rule, each in verdicts.items()]

    places = (row.site for row in loads_with_no_destination(book))
    given = Finding(book, entry, site, complete(load.disposed, load.waste, load.gallons, load.method, *places))
    if reasons := standing_in_the_way([given]) or standing_in_the_way(trial(1, None)):
        return Fit(reasons[0].status, _why_not(reasons))
    most, binding = highest(trial, MOST_GALLONS)
    rate = Quantity(Decimal(most)).named("Highest rate", "gal/acre")
    acres = ((load.gallons * HUNDREDTHS / rate).ceiling() / HUNDREDTHS).named("Least acres", "acres", 2)
    unreadable = Finding(book, entry, site, doubted(book, complete()))
    if reasons := standing_in_the_way([unreadable, *trial(most, None, acres)]):
        return Fit(reasons[0].status, f"It does not fit. {_why_not(reasons)}", rate)
    length = (acres * SQUARE_FEET_PER_ACRE / load.width).ceiling().named("Driving length", "ft")
    pour = next_application(book, site, acres, rate)
    answer = "Go, if limed" if _needs_lime(pour) else "Go, if fit"
    return Fit(Status.MET, why_no_more(binding), rate, acres, length, answer, tuple(_conditions(pour)))
