"""TODO Before unloading: whether the next load may go on each field, how thinly, and on what conditions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from core.layout.blocks import Action, Block, Column, Hint, Note, Rated, Section, Table
from core.layout.charts import Bars
from core.model.book import Book, derived
from core.programs.sheets import Sheet
from core.rules.declaring import Rule
from core.rules.findings import Finding, doubted
from core.rules.verdicts import Remedy, Status, Verdict, complete
from core.rules.weighing import weighed
from core.values.quantities import Quantity, constant
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.septage.calc.loads import unplaced
from worksheets.septage.calc.pours import Pour, all_sites
from worksheets.septage.calc.room import next_pour, room_on
from worksheets.septage.calc.unloading import HUNDREDTHS, MOST_GALLONS
from worksheets.septage.records.loads import Load, NextLoad, Waste
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules.daily_log import disposal_record
from worksheets.septage.rules.pours import POURS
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


def _needs_lime(pour: Pour) -> bool:
    """For the vector rule, or because the distances for limed septage were allowed."""
    return bool((pour.on_surface | (pour.limed & pour.method.is_(Method.INCORPORATED))).value)


def _conditions(pour: Pour) -> Iterator[str]:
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
        return weighed(book, lambda: POURS.verdicts(book, next_pour(book, site, acres, rate), rules))

    return _fit(book, site, verdicts)


def _why_not(reasons: Sequence[Finding]) -> str:
    first = reasons[0]
    return first.cause if first.status is Status.NEEDS_INPUT and first.verdict.turning else why_not(reasons)


def _fit(book: Book, site: SeptageField, judge: Judge) -> Fit:
    load, entry = book.form(NextLoad), disposal_record

    def trial(gallons: int, rules: Iterable[Rule] | None, acres: Quantity = _SLIVER) -> list[Finding]:
        verdicts = judge(acres, Quantity(Decimal(gallons)).named("Rate", "gal/acre"), rules)
        return [Finding(book, rule, site, each) for rule, each in verdicts.items()]

    places = (row.site for row in unplaced(book))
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
    pour = next_pour(book, site, acres, rate)
    answer = "Go, if limed" if _needs_lime(pour) else "Go, if fit"
    return Fit(Status.MET, why_no_more(binding), rate, acres, length, answer, tuple(_conditions(pour)))


def _answer(fit: Fit) -> Rated:
    return Rated(fit.status, fit.answer or ("Not known" if fit.status is Status.NEEDS_INPUT else "No"))


def before(book: Book) -> Iterator[Block]:
    load, now, sites = book.form(NextLoad), book.as_of, all_sites(book)
    fresh = Remedy(
        f"Start afresh for {now.text}", [(load, NextLoad.disposed, now.value), (load, NextLoad.wintry, None)]
    )
    lines: list[Block] = [] if load.disposed.value == now.value else [Action(fresh)]
    lines += [load.disposed, load.waste, load.gallons.measured_in("gal"), load.grease_share, load.method]
    lines += [load.hours, load.pathogens] if load.method.value is Method.INCORPORATED else []
    lines += [load.wintry, *([load.pumping] if load.wintry.value and load.waste.value is Waste.SEPTIC else [])]
    yield Section("This load", [*lines, load.strip, load.width])
    fit = partial(fit_on, book)
    columns: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.3),
        Column("Answer", lambda site: _answer(fit(site)), width=1.4),
        Column("At most (gal/acre)", lambda site: fit(site).rate, numeric=True),
        Column("Least acres", lambda site: fit(site).acres, numeric=True, width=0.8),
        Column("Drive at least (ft)", lambda site: fit(site).length, numeric=True),
        Column("The rule that binds", lambda site: fit(site).words, width=3.6),
    ]
    hint = Hint("With no strip named, the figures hold anywhere on the field. Name fresh ground to use its own room.")
    conditions = " ".join(dict.fromkeys(each for site in sites for each in fit(site).conditions))
    only_if = [Note(f"Go only if all of this holds. {conditions}")] if conditions else []
    table = Table("Where it fits", sites, columns, empty="No site is listed yet.")
    yield Section("Where it fits", [*only_if, table, hint])
    for title, part in (("this week", "week"), ("this year", "year")):
        bars = [(book.name(site), getattr(room_on(book, site), part)) for site in sites]
        if any(left.value is not None for _, left in bars):
            yield Section(f"Gallons left {title}, on the whole field", [Bars(f"Gallons left {title}", bars)])


BEFORE = Sheet("septage-before", "Before unloading", "NR 113.09", layout=before)
