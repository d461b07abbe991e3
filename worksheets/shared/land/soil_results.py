"""A field's soil test results as A2809 averages them for a recommendation. The rules use the plain mean instead."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.model.book import Book
from core.model.fields import NumberField
from core.values.logic import at_most, more_than
from core.values.quantities import Quantity, total
from worksheets.shared.land.crops import soil_test_for
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil_tests import SoilSample, samples_by_day, weighted_mean
from worksheets.shared.law import Fertility


class Reading(NamedTuple):
    """A result, and how many samples it is the mean of."""

    result: Quantity
    samples: int


def samples_for(book: Book, field: CropField, year: int, typed: NumberField, result: NumberField) -> list[SoilSample]:
    """The samples that give this result for a crop year. There are none if the entry on the field stands instead."""
    day = soil_test_for(book, field, year).day.value
    if typed.raw(field) is not None and field.tested.value == day:
        return []
    return [each for each in samples_by_day(book, field).get(day, ()) if result.raw(each) is not None]


def as_typed(book: Book, field: CropField, year: int, entry: NumberField) -> Quantity:
    """The entry on the field, or a blank that asks for the samples' result if it belongs to another test."""
    day = soil_test_for(book, field, year).day.value
    if field.tested.value in (None, day):
        return entry.of(field)
    samples = samples_by_day(book, field).get(day, ())
    return Quantity(None, parts=tuple(SoilSample.fields[entry.name].of(each) for each in samples[:1]))


def mean_of(readings: Sequence[Reading]) -> Quantity:
    weighted = (each.result * each.samples if each.samples > 1 else each.result for each in readings)
    return total(weighted) / sum(each.samples for each in readings)


def adjusted_mean(
    book: Book, readings: Sequence[Reading], astray: Callable[[Quantity], Quantity], margin: Quantity
) -> Quantity:
    """The mean without the one or two single samples that are furthest astray, if by more than the margin."""
    law, count = Fertility.of(book).averaging, sum(each.samples for each in readings)
    allowed = [law.number("one_from"), law.number("two_from")]
    most = sum(at_most(each, count).is_true for each in allowed)
    strays = [each for each in readings if each.samples == 1 and more_than(astray(each.result), margin).is_true]
    left_out = sorted(strays, key=lambda each: astray(each.result).value or 0, reverse=True)[:most]
    kept = [each for each in readings if not any(each is other for other in left_out)]
    return mean_of(kept).given(margin, *allowed, *(each.result for each in left_out))


def _level(book: Book, field: CropField, year: int, entry: NumberField, result: NumberField, name: str) -> Quantity:
    if not (samples := samples_for(book, field, year, entry, result)):
        return as_typed(book, field, year, entry)
    law, readings = Fertility.of(book).averaging, [Reading(result.of(each), each.count) for each in samples]
    mean = mean_of(readings)
    low = at_most(mean, law.number(f"{name}_to"))
    level = adjusted_mean(book, readings, lambda each: each - mean, law.number(f"{name}_over")) if low.is_true else mean
    return level.given(low).named(f"{result.label}, adjusted mean", result.unit, 1)


def phosphorus_level(book: Book, field: CropField, year: int) -> Quantity:
    return _level(book, field, year, CropField.soil_p, SoilSample.soil_p, "phosphorus")


def potassium_level(book: Book, field: CropField, year: int) -> Quantity:
    return _level(book, field, year, CropField.soil_k, SoilSample.soil_k, "potassium")


def mean_result(book: Book, field: CropField, year: int, entry: NumberField, result: NumberField) -> Quantity:
    """The plain mean, such as of pH, which is only shown: lime is worked out for each sample."""
    samples = samples_for(book, field, year, entry, result)
    return weighted_mean(result, samples) if samples else as_typed(book, field, year, entry)
