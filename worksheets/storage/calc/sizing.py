"""The depth or length that gives a target number of days, and the largest herd that storage carries."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.model.fields import NumberField
from core.rules.verdicts import Remedy
from core.values.logic import answered, at_least
from core.values.quantities import Quantity, constant, greatest, total
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.calc.as_built import has_survey
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.capacity import rating_with, volume_to_hold
from worksheets.storage.calc.levels import (
    Load,
    days_held,
    days_of_storage,
    load_of,
    loads,
    operating_volume,
    room_under,
    series_name,
    stack_levels,
)
from worksheets.storage.calc.routing import all_routed, all_streams, own_streams, streams_with, yearly_volume
from worksheets.storage.calc.streams import Stream
from worksheets.storage.calc.structures import (
    DIMENSIONS,
    basin_as_designed,
    last_in_line,
    series,
    shape_of,
    storages,
    unit_of,
)
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.structures import Design, Measure, Storage

_SOLVED = {
    Design.depth: (Decimal("0.1"), 300),
    Design.length: (Decimal(1), 3000),
    Design.diameter: (Decimal(1), 3000),
}
"""The step by which each dimension is tried, and the most steps."""
_MOST_UNITS = 1_000_000


def end_of(book: Book, structure: Structure) -> Structure:
    return next((last for last in last_in_line(book) if structure in series(book, last)), structure)


def days_required(book: Book, last: Structure) -> Quantity:
    """The operator's need, or a CAFO's minimum if that is more."""
    needed = book.slot(Storage, last).days_needed
    if not (is_cafo(book).is_true and unit_of(book, last) == Measure.GALLONS):
        return needed
    minimum = ContainmentLaw.of(book).cafo_storage.number("liquid")
    return greatest(needed, minimum.labelled("CAFO's minimum under NR 243.17(3)"))


def volume_required(book: Book, last: Structure) -> Quantity:
    """What the last storage of a series must hold below its operating level to last the days required."""
    days = days_required(book, last).named("Days required", "days")
    need = volume_to_hold(book, last, days, operating_volume).given(yearly_volume(book, last))
    return need.named("Capacity required", unit_of(book, last), 0)


def target_days(book: Book, structure: Structure) -> Quantity:
    return book.slot(Design, structure).target.otherwise(days_required(book, end_of(book, structure)))


def _days_with(book: Book, structure: Structure, field: NumberField, size: Decimal) -> Quantity:
    last, (basin, _) = end_of(book, structure), basin_as_designed(book, structure, {field: size})
    rated = rating_with(book, structure, basin)
    room = room_under(book, structure, rated, stack_levels(book, structure, basin, rated).lawful, "")
    tried = load_of(book, structure, last, room, streams_with(book, structure, basin))
    return days_held(book, last, loads(book, last) | {structure: tried})


@derived
def least_size(book: Book, structure: Structure, field: NumberField) -> Decimal | None:
    """The least value of one dimension that reaches the target days, or None if no size within reason does."""
    (step, most), target = _SOLVED[field], target_days(book, structure)
    now = int((field.of(book.slot(Design, structure)).value or 0) / step)
    # Deeper than this, the sides would meet.
    most = now + bisect_left(
        range(now + 1, most + 1), True, key=lambda n: not basin_as_designed(book, structure, {field: n * step})[1].value
    )
    found = bisect_left(
        range(most + 1), True, key=lambda n: at_least(_days_with(book, structure, field, n * step), target).is_true
    )
    return found * step if found <= most else None


def solvable(book: Book, structure: Structure) -> list[NumberField]:
    if has_survey(book, structure):
        return []
    shape, days = shape_of(book, structure), days_of_storage(book, end_of(book, structure))
    known = answered(days, target_days(book, structure)).is_true and all_routed(book).is_true
    return [field for field in _SOLVED if known and shape and field in DIMENSIONS[shape]]


def resizings(book: Book, structure: Structure) -> list[Remedy]:
    design, remedies = book.slot(Design, structure), []
    for field in solvable(book, structure):
        size, now = least_size(book, structure, field), field.of(design).value or 0
        # What already stands is not made smaller.
        if size is not None and (size > now or (size < now and structure.stage.value is Stage.NEW)):
            words = f"Make {book.name(structure)}'s {field.label.lower()} {size:,f} ft"
            if design.marker.is_blank:
                remedies.append(Remedy(words, [(design, field, size)]))
            else:
                remedies.append(
                    Remedy(f"{words} and clear its marker", [(design, field, size), (design, Design.marker, None)])
                )
    return remedies


def _sum(streams: Iterable[Stream], *, growing: bool) -> Quantity:
    return total(stream.yearly for stream in streams if stream.grows_with_herd is growing)


@derived
def _entering(book: Book, structure: Structure, growing: bool) -> Quantity:
    label = f"Entering {book.name(structure)} yearly, {'growing with the herd' if growing else 'whatever the herd'}"
    return _sum(own_streams(book, structure), growing=growing).named(label, unit_of(book, structure), 0)


def days_with_herd(book: Book, last: Structure, herd: Quantity) -> Quantity:
    def load(structure: Structure) -> Load:
        inflow = _entering(book, structure, False) + _entering(book, structure, True) * herd / animal_units(book)
        return Load(operating_volume(book, structure), inflow)

    return days_held(book, last, {each: load(each) for each in series(book, last)})


@derived
def largest_herd(book: Book, last: Structure) -> Quantity | None:
    """The largest herd of the same mix that a series carries, or None where the herd makes no difference."""
    if not any(_entering(book, each, True).value for each in series(book, last)):
        return None
    days = days_required(book, last)

    def falls_short(herd: int) -> bool:
        return not at_least(days_with_herd(book, last, constant(herd)), days).is_true

    largest = constant(bisect_left(range(1, _MOST_UNITS), True, key=falls_short))
    largest = largest.given(animal_units(book), days, days_of_storage(book, last))
    return largest.named(f"Largest herd, {series_name(book, last)}", "AU").by(f"The most that leaves {days}")


def _liquid(book: Book) -> Sequence[Structure]:
    return [each for each in storages(book) if unit_of(book, each) == Measure.GALLONS]


@derived
def largest_herd_today(book: Book) -> Quantity | None:
    """The largest herd whose liquid waste fits the storage that already stands, or None if none is new."""
    standing = [each for each in _liquid(book) if each.is_existing.is_true]
    if not standing or len(standing) == len(_liquid(book)):
        return None
    days = greatest(*(days_required(book, end_of(book, each)) for each in standing))
    yearly_room = total(operating_volume(book, each) for each in standing) * DAYS_PER_YEAR / days
    yearly_room = yearly_room.named("Yearly volume that existing storage can take", Measure.GALLONS, 0)
    fixed = total(_entering(book, each, False) for each in standing)
    liquid = (stream for stream in all_streams(book) if stream.measure.value is Measure.GALLONS)
    growing = _sum(liquid, growing=True).named("All liquid waste that grows with the herd", Measure.GALLONS, 0)
    herd = greatest(animal_units(book) * (yearly_room - fixed) / growing, constant(0)).floor()
    return herd.named("Largest herd on existing liquid storage alone", "AU").by("Room left for the herd ÷ its waste")
