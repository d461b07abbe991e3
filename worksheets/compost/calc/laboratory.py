"""How a sample's results stand against Tables 1 and 2."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.values.logic import (
    Fact,
    Statement,
    all_of,
    answered,
    any_of,
    asking_for,
    at_least,
    at_most,
    less_than,
    more_than,
)
from core.values.numbers import with_unit
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.laboratory import LIMITS, Parameter, Result, Sample
from worksheets.compost.records.logs import Batch


def samples(book: Book) -> Sequence[Sample]:
    return book.rows(Sample)


def samples_in(book: Book, year: int) -> list[Sample]:
    return [each for each in samples(book) if each.date.value and each.date.value.year == year]


def _passes(book: Book, sample: Sample, parameter: str) -> Fact:
    """Whether one result is within its limits. A bound such as <1.0 decides only where the limit lies beyond it."""
    entry, limits = book.slot(Result, sample, Parameter(parameter)).result, ProcessLaw.of(book).limits
    row, text, strict = LIMITS.rows[parameter], entry.value or "", LIMITS.tagged(parameter, "strict")
    if text == "Fail":
        return Statement(False, parts=(entry,), words=f"{row.label}: the laboratory reports a failure.")
    if not (match := re.fullmatch(r"([<>]?)([\d.]+)", text)):
        return asking_for(entry)
    sign, figure = match[1], Quantity(Decimal(match[2]), row.label, origin=entry.origin, unit=row.unit)
    tests: list[Fact] = []
    for side, bound, within, strictly in (("high", "<", at_most, less_than), ("low", ">", at_least, more_than)):
        if (limit := limits.number(parameter, side)).value is None:
            continue
        undecided = asking_for(entry).resting_on(answered(limit))
        if not sign:
            tests.append((strictly if strict else within)(figure, limit))
        elif sign == bound:
            tests.append(test if (test := within(figure, limit)).value else undecided)
        else:
            tests.append(test if (test := strictly(figure, limit)).is_false else undecided)
    tested = all_of(*tests)
    return tested.said(false=f"{row.label}: {text}, outside its limit.") if sign else tested


@derived
def within_limits(book: Book, sample: Sample) -> Fact:
    """Whether the sample passes every test that it must, with no reported pathogen test failing."""

    def tests(tag: str) -> Iterator[Fact]:
        return (_passes(book, sample, parameter) for parameter in LIMITS.rows_tagged(tag))

    exceeded = [each for each in tests("pathogen") if each.is_false]
    passed = all_of(*tests("each"), any_of(*tests("pathogen")), *exceeded, any_of(*tests("stability")))
    return passed.said(f"{book.name(sample)} is within every limit.")


def stability_is_split(book: Book, sample: Sample) -> Fact:
    """Whether one stability test passes while another fails."""
    tests = [_passes(book, sample, parameter) for parameter in LIMITS.rows_tagged("stability")]
    return any_of(*tests) & any_of(*(~each for each in tests if each.is_false))


def samples_of(book: Book, batch: Batch) -> Sequence[Sample]:
    return book.where(Sample, Sample.batch, batch.id)


def limit_in_words(book: Book, parameter: str) -> Traced[str]:
    limits = tuple(ProcessLaw.of(book).limits.number(parameter, side) for side in ("low", "high"))
    low, high = (each.text for each in limits)
    strict = LIMITS.tagged(parameter, "strict")
    words = (
        f"{low} to {high}"
        if low and high
        else f"{'<' if strict else '≤'} {high}"
        if high
        else f"{'>' if strict else '≥'} {low}"
    )
    return Traced(with_unit(words, LIMITS.rows[parameter].unit), parts=limits)
