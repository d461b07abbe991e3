"""TODO How long the storage lasts: on average, and month by month against the planned pump-outs."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.records import Record
from core.programs.evidence import Objection, upheld
from core.rules.amounts import Amount, covered
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, provided, require, when
from core.values.logic import (
    NO,
    YES,
    Comparison,
    Fact,
    all_of,
    answered,
    at_least,
    at_most,
    holds,
    less_than,
    more_than,
)
from core.values.quantities import Quantity, total
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.site.animal_units import animal_units, animal_units_today
from worksheets.shared.site.structures import WASTE_KINDS, Stage, Structure
from worksheets.storage.calc import sizing
from worksheets.storage.calc.balance import balance, is_planned, longest_wait, monthly_inflow, overflows, pump_outs
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.capacity import is_open, rating, top_is_credible, usable_capacity, volume_to_hold
from worksheets.storage.calc.levels import days_of_storage, operating_volume
from worksheets.storage.calc.other_programs import other_programs
from worksheets.storage.calc.routing import all_routed, all_streams, rain_is_listed, stream_of, unstored, yearly_volume
from worksheets.storage.calc.vessels import designed, downstream, last_in_line, series, storages
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.balance import PumpOut
from worksheets.storage.records.climate import Month
from worksheets.storage.records.days import Reduction
from worksheets.storage.records.inflow import Inflow
from worksheets.storage.records.vessels import Design, Measure, Storage, measure_of, unit_of

_NO_MINIMUM = "Only a permitted CAFO, or a herd of that size, has a minimum."


def _ends(book: Book) -> Sequence[Structure]:
    return last_in_line(book) if designed(book) else []


def _has_its_rain(book: Book, structure: Structure) -> Fact:
    """Headland adds the rain only where it has dimensions."""
    if structure in designed(book):
        return YES
    if not (opened := is_open(book, structure)).is_true:
        return answered(opened)
    return book.slot(Design, structure).rain_listed & rain_is_listed(book, structure)


def _sound(book: Book, last: Structure, verdict: Verdict) -> Verdict:
    route = downstream(book, last)
    onward = holds(
        not route, book.slot(Storage, last).flows_to, otherwise="It empties in a circle, or into no storage."
    )
    members = all_of(*(top_is_credible(book, each) & _has_its_rain(book, each) for each in series(book, last)))
    premise = (all_routed(book) & onward & members).said(lambda: "")
    return provided(premise, verdict, "Correct the sources, routes and dimensions first.")


def _holds(book: Book, last: Structure, days: Quantity) -> Verdict:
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


@rule("siting.design-days", "ATCP 51.18(5)(a)", "It holds the days that the operator needs", each=_ends)
def days_needed(book: Book, last: Structure) -> Verdict:
    """Below its operating level, storage must hold the waste of the longest time that the operator can foresee between
    chances to empty it.
    """
    days = book.slot(Storage, last).days_needed
    if overflows(book, last) and less_than(days, wait := longest_wait(book, last)).is_true:
        days = reconciled(book, days, wait, "the planned pump-outs")
    verdict = _holds(book, last, days)
    if (
        verdict.status is Status.NOT_MET
        and at_least(usable_capacity(book, last), volume_to_hold(book, last, days)).is_true
    ):
        words = (
            "It passes worksheet 4, which keeps the greater of one foot and the storm empty. It falls short at the "
            "lower level of NR 151.05 and NR 243, or at its marker."
        )
        verdict = verdict._replace(status=Status.NEEDS_APPROVAL, message=words, citation="NR 151.05(2)")
    return _sound(book, last, verdict)


def _against_an_increase(book: Book) -> Iterator[Objection]:
    if (no_more := at_most(animal_units(book), animal_units_today(book))).is_true:
        yield Objection("Worksheet 1 requests no more animal units than are kept today.", no_more)


def _against_full_storage_so_far(book: Book) -> Iterator[Objection]:
    """Storage that is to be closed has no capacity on record, so with any of that nothing can be shown."""
    if any(each.kind.is_(*WASTE_KINDS).is_true for each in book.where(Structure, Structure.stage, Stage.CLOSING)):
        return
    standing = (each for each in storages(book) if not each.stage.is_(Stage.NEW).is_true)
    room = total(rating(book, each).capacity for each in standing if unit_of(book, each) != Measure.TONS)
    liquid = (each for each in all_streams(book) if each.grows_with_herd and each.measure.is_(Measure.GALLONS).is_true)
    today = total(each.yearly for each in liquid) * animal_units_today(book) / animal_units(book)
    days = (room * DAYS_PER_YEAR / today).settled().named("Existing storage, brim full, with today's herd", "days", 0)
    if (short := less_than(days, ContainmentLaw.of(book).cafo_storage.number("liquid"))).is_true:
        yield Objection(" ".join(short.reasons()), short)


@derived
def may_reduce(book: Book) -> Fact:
    plan, restoring = book.form(Reduction), ContainmentLaw.of(book).cafo_storage.number("restoring")
    if not (granted := approved(book, plan.notice) & approved(book, plan.approved)).is_true:
        return granted
    return all_of(
        upheld(book, plan.had_full, _against_full_storage_so_far),
        upheld(book, plan.for_expansion, _against_an_increase),
        granted,
        ~plan.restored.after(plan.notice.plus(restoring)),
        ~book.as_of.after(plan.restored),
    )


def liquid_rename(book: Book) -> Sequence[Record]:
    hauled = [each for each in unstored(book) if each.hauled.is_true] if designed(book) else []
    return [
        *(last for last in last_in_line(book) if not measure_of(book, last).is_(Measure.TONS).is_true),
        *(each for each in hauled if not stream_of(book, each).measure.is_(Measure.TONS).is_true),
    ]


def typed_shortfall(book: Book, last: Structure) -> Verdict | None:
    """Typed figures give no operating level, so they can fail the days but never pass them."""
    days_for = ContainmentLaw.of(book).cafo_storage.number

    def lasts(days: Quantity) -> Comparison:
        return at_least(usable_capacity(book, last), volume_to_hold(book, last, days))

    if not is_cafo(book).is_true or not (enough := lasts(days_for("liquid"))).is_false:
        return None
    allowed = may_reduce(book) if lasts(days_for("reduced")).is_true else NO
    test = enough.said(false=lambda: f"It is {enough.gap} short of {days_for('liquid')}, even at worksheet 4's level.")
    return None if allowed.value else when(is_cafo(book), require(test | allowed, "Add capacity, or send it less."))


def _solid(book: Book) -> Sequence[Structure]:
    return [last for last in last_in_line(book) if measure_of(book, last).is_(Measure.TONS).is_true]


def _liquid_drawn_from(book: Book, storage: Structure) -> Iterator[Objection]:
    return other_programs(book).liquid_drawn_from(storage)


def _held_as_solid(book: Book, last: Structure) -> Verdict | None:
    """Storage measured in tons owes no days, unless the manure drawn from it is liquid."""
    if not is_cafo(book).is_true:
        return None
    solid = upheld(book, measure_of(book, last).is_(Measure.TONS), _liquid_drawn_from, last)
    return None if solid.is_true else when(is_cafo(book), require(solid, "Measure liquid storage in gallons."))


@rule(
    "siting.cafo-storage",
    "NR 243.17(3)",
    "A permitted CAFO's liquid storage",
    each=lambda book: [*liquid_rename(book), *_solid(book)],
)
def cafo_storage(book: Book, subject: Structure | Inflow) -> Verdict | None:
    """A permitted CAFO, or a herd of that size, must have {ContainmentLaw.cafo_storage[liquid]} of storage for its
    liquid manure. With notice to DNR and an approved plan, that may fall to {ContainmentLaw.cafo_storage[reduced]} for
    up to {ContainmentLaw.cafo_storage[restoring]} during an expansion.
    """
    days_for = ContainmentLaw.of(book).cafo_storage.number
    if isinstance(subject, Inflow):
        stored = holds(
            False, subject.hauled, otherwise=f"It is liquid, and has none of the {days_for('liquid')} of storage."
        )
        return when(is_cafo(book), require(stored, "Send it to a storage."), _NO_MINIMUM)
    if subject in _solid(book):
        return _held_as_solid(book, subject)
    if not designed(book):
        return typed_shortfall(book, subject)
    verdict = _holds(book, subject, days_for("liquid"))
    reduced = _holds(book, subject, days_for("reduced"))
    if verdict.status is Status.NOT_MET and reduced.status is Status.MET and not may_reduce(book).is_false:
        verdict = require(may_reduce(book) & reduced.test, citation="NR 243.17(4)(a)")
    return when(is_cafo(book), _sound(book, subject, verdict), _NO_MINIMUM)


@rule("siting.cafo-unchecked", "NR 243.17(3)", "A permitted CAFO's storage is not checked yet")
def cafo_unchecked(book: Book) -> Verdict | None:
    """Headland's own check points out that a CAFO's {ContainmentLaw.cafo_storage[liquid]} of liquid storage cannot be
    confirmed until a storage has dimensions.
    """
    days = ContainmentLaw.of(book).cafo_storage.number("liquid")
    return advise(NO if designed(book) else is_cafo(book), f"Its {days} are checked once a storage has dimensions.")


def _stacks(book: Book) -> Sequence[Structure]:
    return _solid(book) if designed(book) else []


@rule("siting.cafo-solid-storage", "NR 243.17(5)", "A permitted CAFO's solid storage", each=_stacks)
def cafo_solid_storage(book: Book, last: Structure) -> Verdict | None:
    """A permitted CAFO must be able to store the solid manure of February and March, which is
    {ContainmentLaw.cafo_storage[solid]}, or else stack it at approved sites.
    """
    short = less_than(days_of_storage(book, last), ContainmentLaw.of(book).cafo_storage.number("solid"))
    return advise(is_cafo(book) & short, "It will not last through February and March. Plan for approved stacks.")


@rule("siting.storage-balance", "ATCP 51.18(5), NR 151.05(2)", "It stays below its operating level", each=_ends)
def stays_below(book: Book, last: Structure) -> Verdict:
    """With the pump-outs planned, storage must stay below its operating level in every month of a year of normal
    weather.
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
    return _sound(book, last, require(below, "Pump out sooner or more, or enlarge it."))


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
    return require(possible.said("Each amount can be there."), "Correct the amount, or tick “Empty it”.")


def _volume(amount: Decimal, unit: str = "") -> Quantity:
    return Quantity(amount).named("", unit, 0, against=[Quantity(Decimal(0))])
