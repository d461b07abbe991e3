"""Before unloading: the room left on each field. After: when its crop may be harvested, and the field used."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from core.book import Book, derived
from core.charts import Bars
from core.findings import Finding, Rule, doubted
from core.layout import Action, Block, Column, Hint, Note, Rated, Section, Table, column
from core.logic import claimed
from core.quantities import Quantity, constant, greatest, least, total
from core.sheets import Sheet
from core.traced import Traced
from core.units import SQUARE_FEET_PER_ACRE
from core.values import Day
from core.verdicts import Remedy, Status, complete
from worksheets.land.ground import WEEK, YEAR, runs
from worksheets.land.soil import Method
from worksheets.land.trial import highest, standing_in_the_way, why_no_more, why_not
from worksheets.septage.daily_log import DAILY_LOG
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import Load, NextLoad, Pathogens, Waste
from worksheets.septage.pours import POURS, Pour, all_sites, history
from worksheets.septage.practice import allowed_from, stabilized
from worksheets.septage.rates import higher_rate, is_raised, yearly_limit
from worksheets.septage.sites import SeptageField

BEFORE = Sheet("septage-before", "Before unloading", "NR 113.09")
AFTER = Sheet("septage-after", "Waiting periods", "NR 113.07(3)(d)2.")
_HUNDREDTHS, _MOST_GALLONS = 100, 100_000
_SLIVER = constant(1) / _HUNDREDTHS
_WAITS = ("any-crop", "touching", "roots", "grazing", "turf", "high-access", "low-access")


class Room(NamedTuple):
    """For the whole field, as if the rest were spread evenly over whatever has had least."""

    week: Quantity
    year: Quantity


def _next(book: Book, site: SeptageField, acres: Quantity, rate: Quantity, done: Sequence[Pour]) -> Pour:
    pour = Pour(book, site, book.form(NextLoad), acres, rate)
    pour.others = done
    return pour


def _left(limit: Quantity, site: SeptageField, windows: Iterable[Sequence[Pour]]) -> Quantity:
    used = greatest(*(total(each.rate * each.acres for each in window) for window in windows))
    return greatest(limit * site.acres - used, constant(0)).settled().floor().named("Left", "gal", 0)


@derived
def room_on(book: Book, site: SeptageField) -> Room:
    done = history(book, site)
    pour = _next(book, site, site.acres, constant(0), done)
    if pour.lacks:
        return Room(Quantity(None), Quantity(None))
    weekly = higher_rate(pour.law, site) if is_raised(pour).value else pour.law.weekly.number("standard")
    this_crop = [each for each in done if each.year in (0, pour.year)]
    yearly = _left(yearly_limit(pour.law, site, pour.crop), site, [*runs(pour, done, YEAR), this_crop])
    week = _left(weekly, site, runs(pour, done, WEEK))
    return Room(least(week, yearly).named("Left", "gal", 0), yearly)


class Fit(NamedTuple):
    status: Status
    words: str
    rate: Quantity = Quantity(None)
    acres: Quantity = Quantity(None)
    length: Quantity = Quantity(None)


@derived
def fit_on(book: Book, site: SeptageField) -> Fit:
    """The highest rate that the log's rules would pass on the strip named, or with none, anywhere on the field."""
    load, done, entry = book.form(NextLoad), history(book, site), DAILY_LOG.rules[0]

    def trial(gallons: int, rules: Iterable[Rule] | None, acres: Quantity = _SLIVER) -> list[Finding]:
        pour = _next(book, site, acres, Quantity(Decimal(gallons)).named("Rate", "gal/acre"), done)
        return [Finding(book, rule, site, each) for rule, each in POURS.verdicts(book, pour, rules).items()]

    given = Finding(
        book, entry, site, complete(load.disposed, load.waste, load.gallons, load.method, *left_unplaced(book))
    )
    if reasons := standing_in_the_way([given]) or standing_in_the_way(trial(1, None)):
        return Fit(reasons[0].status, why_not(reasons))
    most, binding = highest(trial, _MOST_GALLONS)
    rate = Quantity(Decimal(most)).named("Highest rate", "gal/acre")
    acres = ((load.gallons * _HUNDREDTHS / rate).ceiling() / _HUNDREDTHS).named("Least acres", "acres", 2)
    unreadable = Finding(book, entry, site, doubted(book, complete()))
    if reasons := standing_in_the_way([unreadable, *trial(most, None, acres)]):
        return Fit(reasons[0].status, f"It does not fit. {why_not(reasons)}", rate)
    length = (acres * SQUARE_FEET_PER_ACRE / load.width).ceiling().named("Driving length", "ft")
    return Fit(Status.MET, why_no_more(binding), rate, acres, length)


def left_unplaced(book: Book) -> list[Traced[Any]]:
    """A load that has been disposed of, but not at any place named, could have used any field's room."""
    return [row.site for row in book.where(Load, Load.site, None) if row.outlet.value is None and row.disposed.value]


_ANSWERS = {Status.MET: "Go", Status.NEEDS_INPUT: "Not known"}


@BEFORE.layout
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
        Column("Answer", lambda site: Rated(fit(site).status, _ANSWERS.get(fit(site).status, "No")), width=1.1),
        Column("At most (gal/acre)", lambda site: fit(site).rate, numeric=True),
        Column("Least acres", lambda site: fit(site).acres, numeric=True, width=0.8),
        Column("Drive at least (ft)", lambda site: fit(site).length, numeric=True),
        Column("The rule that binds", lambda site: fit(site).words, width=3.6),
    ]
    hint = Hint("With no strip named, the figures hold anywhere on the field. Name fresh ground to use its own room.")
    yield Section("Where it fits", [Table("Where it fits", sites, columns, empty="No site is listed yet."), hint])
    for title, part in (("this week", "week"), ("this year", "year")):
        bars = [(book.name(site), getattr(room_on(book, site), part)) for site in sites]
        yield Section(f"Gallons left {title}, on the whole field", [Bars(f"Gallons left {title}", bars)])


def _wait_for(law: SeptageLaw, site: SeptageField, row: Load, wait: str, last: date) -> Day | None:
    if (
        law.waits.shipped.tagged(wait, "unlimed")
        and row.pathogens.value is Pathogens.LIME
        and stabilized(law, row).value
    ):
        return None
    # The tillage that is entered follows the last load. Loads long before it may have been tilled in sooner.
    recent = ~Day(last).after(row.disposed.plus(law.waits.number("aired")))
    aired = row.method.is_(Method.SURFACE) & recent & ~site.worked_in.before(Day(last).plus(law.waits.number("aired")))
    return allowed_from(law, row.disposed, "aired-roots" if wait == "roots" and claimed(aired).value else wait)


@derived
def waits_on(book: Book, site: SeptageField) -> dict[str, str]:
    law, rows = SeptageLaw.of(book), book.where(Load, Load.site, site.id)
    if any(row.disposed.value is None for row in rows):
        return dict.fromkeys(_WAITS, "Not known")
    last = max((row.disposed.value or date.min for row in rows), default=date.min)
    firsts = {
        wait: [day for row in rows if (day := _wait_for(law, site, row, wait, last)) is not None] for wait in _WAITS
    }
    return {
        wait: max(days, key=lambda day: day.value or date.max).text if days else "No wait"
        for wait, days in firsts.items()
    }


@AFTER.layout
def after(book: Book) -> Iterator[Block]:
    names = SeptageLaw.waits.shipped.rows
    columns: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.2),
        *(Column(names[wait].label, partial(_first_day, book, wait)) for wait in _WAITS),
    ]
    table = Table("First days", all_sites(book), columns, empty="No site is listed yet.")
    note = Note("Each is the first day allowed, counted from the last load. Give these dates to the farmer.")
    yield Section("The first day on which to…", [table, note], citation="NR 113.07(3)(d)2.")
    hint = Hint("Root crops wait less where the last septage lay on the surface for months before any tillage.")
    tilled = Table("Tillage", all_sites(book), [Column("Field", book.name), column(SeptageField.worked_in)], empty="")
    yield Section("Root crops", [hint, tilled])


def _first_day(book: Book, wait: str, site: SeptageField) -> str:
    return waits_on(book, site)[wait]
