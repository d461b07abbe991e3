"""NR 243.17: the days of storage that a CAFO must have."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, derived
from core.model.records import Record
from core.programs.evidence import Objection, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, require, when
from core.values.logic import (
    NO,
    Comparison,
    Fact,
    all_of,
    at_least,
    at_most,
    holds,
    less_than,
)
from core.values.quantities import Quantity, total
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.site.animal_units import animal_units, animal_units_today
from worksheets.shared.site.structures import WASTE_KINDS, Stage, Structure
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.capacity import rating, usable_capacity, volume_to_hold
from worksheets.storage.calc.levels import days_of_storage
from worksheets.storage.calc.other_programs import other_programs
from worksheets.storage.calc.routing import all_streams, stream_of, unstored
from worksheets.storage.calc.structures import designed, last_in_line, measure_of, storages, unit_of
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.sources import Inflow
from worksheets.storage.records.structures import Measure, Reduction
from worksheets.storage.rules.capacity import holds_days, provided_entries_are_sound

_NO_MINIMUM = "Only a permitted CAFO, or a herd of that size, has a minimum."


def _against_an_increase(book: Book) -> Iterator[Objection]:
    if (no_more := at_most(animal_units(book), animal_units_today(book))).is_true:
        yield Objection("Worksheet 1 requests no more animal units than are kept today.", no_more)


def _against_full_storage_so_far(book: Book) -> Iterator[Objection]:
    """Objects where existing storage is too small to have held the full days.

    Storage that is to be closed has no capacity on record, so with any of that nothing can be shown.
    """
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
    """Whether NR 243.17(4)(a) allows the reduced days of storage during an expansion."""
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


def liquid_storage_and_hauling(book: Book) -> Sequence[Record]:
    hauled = [each for each in unstored(book) if each.hauled.is_true] if designed(book) else []
    return [
        *(last for last in last_in_line(book) if not measure_of(book, last).is_(Measure.TONS).is_true),
        *(each for each in hauled if not stream_of(book, each).measure.is_(Measure.TONS).is_true),
    ]


def typed_shortfall(book: Book, last: Structure) -> Verdict | None:
    """The failure of storage whose figures are typed. They give no operating level, so they can never pass."""
    days_for = ContainmentLaw.of(book).cafo_storage.number

    def lasts(days: Quantity) -> Comparison:
        return at_least(usable_capacity(book, last), volume_to_hold(book, last, days))

    if not is_cafo(book).is_true or not (enough := lasts(days_for("liquid"))).is_false:
        return None
    allowed = may_reduce(book) if lasts(days_for("reduced")).is_true else NO
    test = enough.said(false=lambda: f"It is {enough.gap} short of {days_for('liquid')}, even at worksheet 4's level.")
    return None if allowed.is_true else when(is_cafo(book), require(test | allowed, "Add capacity, or send it less."))


def _solid_storage(book: Book) -> Sequence[Structure]:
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
    each=lambda book: [*liquid_storage_and_hauling(book), *_solid_storage(book)],
)
def cafo_storage(book: Book, subject: Structure | Inflow) -> Verdict | None:
    """A permitted CAFO, or a herd of that size, must have at least {ContainmentLaw.cafo_storage[liquid]} of storage for
    its liquid manure. With notice to DNR and an approved plan, that may fall to {ContainmentLaw.cafo_storage[reduced]}
    for up to {ContainmentLaw.cafo_storage[restoring]} during an expansion.
    """
    days_for = ContainmentLaw.of(book).cafo_storage.number
    if isinstance(subject, Inflow):
        stored = holds(
            False, subject.hauled, otherwise=f"It is liquid, and has none of the {days_for('liquid')} of storage."
        )
        return when(is_cafo(book), require(stored, "Send it to a storage."), _NO_MINIMUM)
    if subject in _solid_storage(book):
        return _held_as_solid(book, subject)
    if not designed(book):
        return typed_shortfall(book, subject)
    verdict = holds_days(book, subject, days_for("liquid"))
    reduced = holds_days(book, subject, days_for("reduced"))
    if verdict.status is Status.NOT_MET and reduced.status is Status.MET and not may_reduce(book).is_false:
        verdict = require(may_reduce(book) & reduced.test, citation="NR 243.17(4)(a)")
    return when(is_cafo(book), provided_entries_are_sound(book, subject, verdict), _NO_MINIMUM)


@rule("siting.cafo-unchecked", "NR 243.17(3)", "A permitted CAFO's storage is not checked yet")
def cafo_unchecked(book: Book) -> Verdict | None:
    """Headland's own check points out that a CAFO's {ContainmentLaw.cafo_storage[liquid]} of liquid storage cannot be
    confirmed until a storage has dimensions.
    """
    days = ContainmentLaw.of(book).cafo_storage.number("liquid")
    return advise(NO if designed(book) else is_cafo(book), f"Its {days} are checked once a storage has dimensions.")


def _designed_solid_storage(book: Book) -> Sequence[Structure]:
    return _solid_storage(book) if designed(book) else []


@rule("siting.cafo-solid-storage", "NR 243.17(5)", "A permitted CAFO's solid storage", each=_designed_solid_storage)
def cafo_solid_storage(book: Book, last: Structure) -> Verdict | None:
    """A permitted CAFO must be able to store the solid manure of February and March, which Headland counts as
    {ContainmentLaw.cafo_storage[solid]}, or else stack it at approved sites.
    """
    short = less_than(days_of_storage(book, last), ContainmentLaw.of(book).cafo_storage.number("solid"))
    return advise(is_cafo(book) & short, "It will not last through February and March. Plan for approved stacks.")
