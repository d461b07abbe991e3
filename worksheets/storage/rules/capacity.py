"""ATCP 51.18(5): a design's capacity, reserve and operating level, and the entries that they rest on."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from core.model.book import Book
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, failures, upheld
from core.rules.amounts import Amount, covered
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, advise, attest, complete, provided, require
from core.values.logic import (
    YES,
    Fact,
    all_of,
    answered,
    at_least,
    at_most,
    holds,
    less_than,
    more_than,
)
from core.values.quantities import Quantity
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.people import Engineer, engineer_named
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc import sizing
from worksheets.storage.calc.balance import balance, is_planned, longest_wait, monthly_inflow, overflows, pump_outs
from worksheets.storage.calc.capacity import area_of, is_open, rating, top_is_credible, usable_capacity, volume_to_hold
from worksheets.storage.calc.climate import weather_is_typed, yearly_precipitation
from worksheets.storage.calc.levels import days_of_storage, maximum_operating_level, operating_volume
from worksheets.storage.calc.routing import (
    all_routed,
    drains_are_known,
    is_worked_out,
    rain_is_listed,
    yearly_volume,
)
from worksheets.storage.calc.structures import (
    designed,
    downstream,
    is_possible,
    is_roofed,
    last_in_line,
    series,
    storages,
    unit_of,
)
from worksheets.storage.calc.water import takes_rain
from worksheets.storage.law import ContainmentLaw, DesignLaw
from worksheets.storage.records.climate import Climate, Month
from worksheets.storage.records.sources import WasteEstimate
from worksheets.storage.records.structures import Design, PumpOut, Storage
from worksheets.storage.rules.waste_generated import dilution_once, herd_counted

_ROUNDING = Quantity(Decimal("0.01"))
"""A stated figure within this share of the calculated one was only rounded."""


@rule("siting.design-dimensions", "ATCP 51.18(5)", "The dimensions are complete and possible", each=designed)
def dimensions(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that each designed storage has all its dimensions, and that a structure of those
    dimensions could exist.
    """
    rated = rating(book, structure)
    whole = is_possible(book, structure) & answered(rated.capacity, is_roofed(book, structure))
    return require(whole.said(lambda: f"It holds {rated.capacity} above its solids."), "Correct the dimensions.")


def stated_figures(book: Book, structure: Structure) -> list[tuple[Quantity, Quantity]]:
    """Each figure that was typed for the worksheets, with the one that the design gives."""
    storage, rated = book.slot(Storage, structure), rating(book, structure)
    pairs = [
        (storage.capacity.measured_in(unit_of(book, structure)).labelled("Stated capacity"), rated.capacity),
        (storage.top_area.labelled("Stated top area"), rated.top_area),
        (structure.area.labelled("Stated surface when full"), area_of(book, structure)),
    ]
    return [(typed, calculated) for typed, calculated in pairs if not typed.is_blank]


def _with_stated(book: Book) -> Sequence[Structure]:
    return [structure for structure in designed(book) if stated_figures(book, structure)]


@rule("siting.design-stated", "ATCP 51.18(5)", "Stated figures agree with the dimensions", each=_with_stated)
def stated_agree(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that a typed capacity, top area or surface agrees, apart from rounding, with what the
    dimensions give.
    """
    tests, wrong = [], []
    for typed, calculated in stated_figures(book, structure):
        close = at_most(typed - calculated, calculated * _ROUNDING) & at_least(
            typed, calculated - calculated * _ROUNDING
        )
        tests.append(
            holds(close.value, typed, calculated, otherwise=f"{typed.label} is {typed}; they give {calculated}.")
        )
        if close.is_false and (place := typed.place) and place.field:
            wrong.append((place.record, place.field, None))
    fix = "The worksheets use the dimensions. Correct whichever is wrong."
    agree = all_of(*tests).said("They agree.")
    return require(agree, fix, remedies=lambda: [Remedy("Clear the stated figures that disagree", wrong)])


@rule("siting.design-weather", "ATCP 51.18(5)", "Precipitation and the design storm")
def weather_stated(book: Book) -> Verdict | None:
    """Where rain or runoff enters storage, its capacity must allow for them. Headland asks for the monthly
    precipitation and the design storm, with the source of any figure typed.
    """
    if not takes_rain(book):
        return None
    storm, sources = book.form(Storm), [book.form(Climate).source] if weather_is_typed(book) else []
    return complete(yearly_precipitation(book), *sources, storm.depth, storm.source)


def _last_of_each_series(book: Book) -> Sequence[Structure]:
    return last_in_line(book) if designed(book) else []


def has_its_rain(book: Book, structure: Structure) -> Fact:
    """Whether a storage's rain is counted. Headland adds it only where there are dimensions."""
    if structure in designed(book):
        return YES
    if not (opened := is_open(book, structure)).is_true:
        return answered(opened)
    claimed = book.slot(Design, structure).rain_listed
    counted = holds(claimed.value, claimed, otherwise=f"The rain on {book.name(structure)} is not counted.")
    return counted & rain_is_listed(book, structure)


def provided_entries_are_sound(book: Book, last: Structure, verdict: Verdict) -> Verdict:
    """The verdict, which cannot pass until the series' sources, routes and dimensions are sound."""
    route = downstream(book, last)
    onward = holds(
        not route, book.slot(Storage, last).flows_to, otherwise="It empties in a circle, or into no storage."
    )
    members = all_of(*(top_is_credible(book, each) for each in series(book, last)))
    premise = (all_routed(book) & onward & members).said(lambda: "")
    verdict = provided(premise, verdict, "Correct the sources, routes and dimensions first.")
    rain = all_of(*(has_its_rain(book, each) for each in series(book, last))).said(lambda: "")
    return provided(rain, verdict, "Add that rain as a source on “What goes in”, or give the storage a shape.")


def _volume(amount: Decimal, unit: str = "") -> Quantity:
    return Quantity(amount).named("", unit, 0, against=[Quantity(Decimal(0))])


@rule(
    "siting.storage-balance",
    "ATCP 51.18(5), NR 151.05(2)",
    "It stays below its operating level",
    each=_last_of_each_series,
)
def stays_below(book: Book, last: Structure) -> Verdict:
    """Storage must be large enough for the operator's needs, and must not fill past its operating level. Headland tests
    the planned pump-outs against each month of a year of normal weather.
    """
    year = balance(book, last)
    if not is_planned(book, last) and not more_than(yearly_volume(book, last), 0).is_false:
        ask = answered(book.slot(PumpOut, last, Month.OCTOBER).emptied)
        return Verdict(Status.NEEDS_INPUT, ask, message="Enter the planned pump-outs, in whichever months they fall.")
    below = year.known
    if over := year.first_over:
        excess = _volume(sum((period.over for period in year.periods), Decimal(0)), unit_of(book, last))
        words = f"It first passes the operating level in {over.month.label}. In a year, {excess} does not fit."
        below = holds(
            False, book.slot(PumpOut, last, over.month).emptied, operating_volume(book, last), otherwise=words
        )
    elif year.periods:
        fullest = max(year.periods, key=lambda period: period.peak)
        spare = _volume((operating_volume(book, last).value or 0) - fullest.peak, unit_of(book, last))
        below = below.said(f"It is fullest in {fullest.month.label}, with {spare} to spare.")
    return provided_entries_are_sound(book, last, require(below, "Pump out sooner or more, or enlarge it."))


def _typed_pump_outs(book: Book, structure: Structure) -> list[PumpOut]:
    return [each for each in pump_outs(book, structure) if each.amount.value and not each.emptied.is_true]


def _pumped_by_amount(book: Book) -> Sequence[Structure]:
    return [each for each in storages(book) if _typed_pump_outs(book, each)] if designed(book) else []


@rule("siting.pump-outs", "ATCP 51.18(5)", "No more is pumped out than can be there", each=_pumped_by_amount)
def pump_outs_are_possible(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that no planned pump-out, in a month or over the year, is more than the storage's
    capacity and inflow together.
    """
    members, unit = series(book, structure), unit_of(book, structure)
    full = [Amount(rating(book, each).capacity) for each in members]

    def fits(rows: Sequence[PumpOut], inflows: Iterable[Quantity]) -> Fact:
        draws = [Amount(row.amount.measured_in(unit), row) for row in rows]
        return covered(book, draws, [*full, *map(Amount, inflows)], "Pumped out", "Capacity and inflow")

    planned = _typed_pump_outs(book, structure)
    months = {Month(row.month.value or ""): row for row in planned}
    monthly = all_of(
        *(fits([row], (monthly_inflow(book, each, month) for each in members)) for month, row in months.items())
    )
    possible = monthly if monthly.is_false else monthly & fits(planned, [yearly_volume(book, structure)])
    return require(
        possible.said("Each amount can be there."), "Correct the volume, or choose “Pump down to the solids”."
    )


def _against_the_list(book: Book) -> Iterator[Objection]:
    return failures(book, herd_counted, dilution_once, rain_listed)


@rule("siting.design-sources", "ATCP 51.18(5)(a)", "Every source is listed")
def sources_listed(book: Book) -> Verdict | None:
    """Storage must be large enough for all that enters it, so Headland asks that each source of waste, and each area
    that drains in, be listed once.
    """
    if not is_worked_out(book):
        return None
    return attest(upheld(book, book.form(WasteEstimate).all_listed, _against_the_list), fix="Add what is missing.")


def _rain_claimed(book: Book) -> Sequence[Structure]:
    return [each for each in designed(book) if book.slot(Design, each).rain_listed.is_true]


@rule("siting.design-rain", "ATCP 51.18(5)(a)", "Rain that is left out is in a source", each=_rain_claimed)
def rain_listed(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that sources which are said to include a storage's rain are at least as large as that
    rain.
    """
    return require(rain_is_listed(book, structure).said("A source includes it."), "Let Headland add the rain.")


def holds_days(book: Book, last: Structure, days: Quantity) -> Verdict:
    """Requires that the series which ends in this storage hold so many days of waste below its operating level."""
    need = volume_to_hold(book, last, days, operating_volume).given(yearly_volume(book, last))
    enough, held = at_least(operating_volume(book, last), need), days_of_storage(book, last)

    def words() -> str:
        return "" if held.is_blank else f"It holds {held}, against {days}."

    return require(
        enough.said(words, words),
        lambda: f"Add {enough.gap} below the operating level, or send it less.",
        remedies=lambda: [remedy for each in series(book, last) for remedy in sizing.resizings(book, each)],
    )


@rule("siting.design-days", "ATCP 51.18(5)(a)", "It holds the days that the operator needs", each=_last_of_each_series)
def days_needed(book: Book, last: Structure) -> Verdict:
    """Storage must be large enough for the operator's foreseeable needs. Headland takes that to be the waste of the
    longest time between chances to empty it, held below the operating level.
    """
    days = book.slot(Storage, last).days_needed
    if overflows(book, last) and less_than(days, wait := longest_wait(book, last)).is_true:
        days = reconciled(book, days, wait, "the planned pump-outs")
    verdict = holds_days(book, last, days)
    if (
        verdict.status is Status.NOT_MET
        and at_least(usable_capacity(book, last), volume_to_hold(book, last, days)).is_true
    ):
        words = (
            "It passes worksheet 4, which keeps the greater of one foot and the storm empty. It falls short at the "
            "lower level of NR 151.05 and NR 243, or at its marker."
        )
        verdict = verdict.but(status=Status.NEEDS_APPROVAL, message=words, citation="NR 151.05(2)")
    return provided_entries_are_sound(book, last, verdict)


def _marked(book: Book) -> Sequence[Structure]:
    return [each for each in designed(book) if not book.slot(Design, each).marker.is_blank]


@rule(
    "siting.operating-level",
    "ATCP 51.18(5)(b), NR 151.05(2)",
    "The marked operating level is low enough",
    each=_marked,
    rests_on=ContainmentLaw.margin_of_safety,
)
def operating_level(book: Book, structure: Structure) -> Verdict:
    """The marked operating level must leave empty the greater of ATCP 51's reserve and the margin of safety of
    {ContainmentLaw.margin_of_safety}. At a CAFO, or in storage built or altered on or after
    {ContainmentLaw.storm_capacity_from}, the design storm is added to that margin.
    """
    design, highest = book.slot(Design, structure), maximum_operating_level(book, structure)
    low = at_most(design.marker, highest)
    remedy = Remedy(f"Mark it at {highest}", [(design, Design.marker, highest.value)])
    verdict = require(low, lambda: f"Lower the operating level by {low.gap}.", remedies=lambda: [remedy])
    premise = drains_are_known(book) & is_possible(book, structure)
    return provided(premise, verdict, "Correct the dimensions and the areas that drain in first.")


@rule("siting.design-storm", "ATCP 51.18(5)(b)2.", "The storm depth is likely")
def storm_is_likely(book: Book) -> Verdict | None:
    """Headland's own check points out a design storm outside {DesignLaw.likely_storm[low].text} to
    {DesignLaw.likely_storm[high]}, which is unusual for Wisconsin.
    """
    if not (takes_rain(book) or any(is_open(book, each).is_true for each in storages(book))):
        return None
    depth, likely = book.form(Storm).depth, DesignLaw.of(book).likely_storm.number
    within = at_least(depth, likely("low")) & at_most(depth, likely("high"))
    return advise(~within, "That is unusual for Wisconsin. Check it against its source.")


@rule("siting.design-engineer", "ATCP 51.18(5)(c)", "The engineer who seals the design")
def design_engineer(book: Book) -> Verdict | None:
    """A storage design must name the qualified engineer or engineering practitioner who signs it."""
    return engineer_named(book.form(Engineer)) if designed(book) else None
