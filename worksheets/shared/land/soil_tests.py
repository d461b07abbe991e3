"""Soil samples, and the test that stands for a field on a given day."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from core.importing.grids import Grid
from core.importing.matching import HasOwnFormat, Matching, Target, match_headings
from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import DateField, LinkField, NumberField, Reading, TextField
from core.values.days import Day
from core.values.logic import answered
from core.values.quantities import Quantity, total
from core.values.spellings import normalize_name
from core.values.traced import Place
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.laboratory_file import LEADING, laboratory_file

_NOT_REQUIRED = re.compile(r"n\.?r\.?", re.IGNORECASE)
_LIKE_P = re.compile(r"(soil|bray1?)?(p1?|phos\w*?)(ppm|bray1?)*")
_COLUMNS = 23
_SAME_SOIL = timedelta(days=365)
"""Tests no further apart than this are taken to describe the same soil. No rule sets it."""


class _BufferField(NumberField):
    """A laboratory writes “N.R.” for the buffer pH of a soil that needs no lime."""

    def read(self, text: str, reading: Reading) -> Decimal | None:
        return None if _NOT_REQUIRED.fullmatch(text.strip()) else super().read(text, reading)


class SoilSample(HasOwnFormat, table="soil-samples", title="Soil samples"):
    field = LinkField("Field", CropField, owner=True).known_as("FieldName")
    date = DateField("Sampled").known_as("Sample date", "SmplDate")
    laboratory = TextField("Laboratory").known_as("Lab")
    number = TextField("Lab sample number").known_as("Laboratory's number")
    # A bare "P" does not match by itself: in pounds an acre it would look plausible and change the result.
    soil_p = NumberField("Soil test P", "ppm", help="Bray P1.").known_as("P (ppm)", "Bray P1", "Bray P")
    soil_k = NumberField("Soil test K", "ppm").known_as("K")
    organic_matter = NumberField("Organic matter", "%", most=100).known_as("OM")
    ph = NumberField("pH", most=14).known_as("Soil pH", "Water pH", "WpH")
    buffer_ph = _BufferField("Buffer pH", least=1, most=14, help="Sikora.").known_as(
        "BpH", "Sikora pH", "Sikora buffer pH"
    )
    averaged = NumberField(
        "Samples averaged", least=1, whole=True, help="Only for a row that gives the mean of several samples."
    ).known_as("Mean of", "Mean of (samples)")
    required = (soil_p,)

    @property
    def count(self) -> int:
        return int(self.averaged.value or 1)

    @classmethod
    def recognize(cls, book: Book, grid: Grid) -> Matching | None:
        """The laboratories' format: six known columns, then results in an order that only the user can confirm."""
        if (file := laboratory_file(grid)) is None:
            return None
        width, headed = len(file.titles), file.heading_row >= 0
        results = file.titles[len(LEADING) :]
        fields: list[Target | None] = [cls.laboratory, cls.number, cls.date, None, None, cls.field]
        matched = match_headings(cls, results) if headed else [None] * len(results)
        notes = [f"“{each}” looks like phosphorus." for each in results if _LIKE_P.fullmatch(normalize_name(each))]
        notes = [] if cls.soil_p in matched else notes
        notes += [f"The file has {width} columns, where the format has {_COLUMNS}."] * (width != _COLUMNS)
        rest = [None if each in fields else each for each in matched]
        return Matching(cls, file.grid, file.heading_row, [*fields, *rest], file.titles, notes)


class SoilTest(NamedTuple):
    day: Day
    phosphorus: Quantity
    organic_matter: Quantity
    samples: Quantity


def weighted_mean(result: NumberField, samples: Sequence[SoilSample]) -> Quantity:
    known = [each for each in samples if result.raw(each) is not None] or samples[:1]
    terms = (result.of(each) * each.averaged if each.averaged.value else result.of(each) for each in known)
    return (total(terms) / sum(each.count for each in known)).named(result.label, result.unit, 1)


def _distinct(samples: Sequence[SoilSample]) -> list[SoilSample]:
    """A file imported twice must not double the count, even if only the second import took its buffer pH."""
    telling = [each for each in SoilSample.fields.values() if each is not SoilSample.buffer_ph]
    fullest_last = sorted(samples, key=lambda one: SoilSample.buffer_ph.raw(one) is not None)
    return list({tuple(each.raw(one) for each in telling): one for one in fullest_last}.values())


@derived
def samples_by_day(book: Book, field: CropField) -> Mapping[date | None, Sequence[SoilSample]]:
    """In order, and without repeats. Samples with no number may just agree, so they all stay."""
    days: defaultdict[date | None, list[SoilSample]] = defaultdict(list)
    for sample in book.where(SoilSample, SoilSample.field, field.id):
        days[sample.date.value].append(sample)
    return {
        day: _distinct(samples) if all(sample.number.value for sample in samples) else samples
        for day, samples in sorted(days.items(), key=lambda each: each[0] or date.min)
    }


@derived
def _sampled(book: Book, field: CropField) -> Sequence[SoilTest]:
    """One test for each day of sampling, in order. Samples of different days are never averaged."""
    days = samples_by_day(book, field)
    undated = answered(*(sample.date for sample in days.get(None, ())))
    tests = []
    for samples in days.values():
        count = Decimal(sum(sample.count for sample in _distinct(samples) if sample.soil_p.value is not None))
        phosphorus = weighted_mean(SoilSample.soil_p, samples).given(undated)
        organic_matter = weighted_mean(SoilSample.organic_matter, samples)
        tests.append(SoilTest(samples[0].date, phosphorus, organic_matter, Quantity(count, CropField.samples.label)))
    return tests


def soil_test(book: Book, field: CropField, day: date | None) -> SoilTest:
    """The latest test on or before the day, or else the first. Figures typed on the field are a test of their own.

    They need their date where there are samples, and are weighed against samples of the same day or the year before.
    """
    typed = SoilTest(field.tested, field.soil_p, field.organic_matter, field.samples)
    if not (sampled := _sampled(book, field)):
        return typed
    if sampled[0].day.value is None:
        # Samples with no date could be the newest.
        return sampled[0]
    day = day or date.max
    test = next((each for each in reversed(sampled) if each.day.or_earliest <= day), sampled[0])
    taken, stated = test.day.or_earliest, field.tested.value
    if stated is None and any(own.value not in (None, its.value) for own, its in zip(typed[1:], test[1:], strict=True)):
        undated = Quantity(None, parts=(typed.day,))
        return SoilTest(typed.day, undated, undated, undated)
    source = f"the soil samples of {test.day.text}"
    if stated is None or stated == taken:
        return SoilTest(
            field.tested.otherwise(test.day),
            reconciled(book, field.soil_p, test.phosphorus, source, stands_in=True),
            reconciled(book, field.organic_matter, test.organic_matter, source, stands_in=True),
            reconciled(book, field.samples, test.samples, source, stands_in=True),
        )
    if not (taken < stated <= day or stated <= day < taken or day < stated < taken):
        return test
    if taken < stated <= taken + _SAME_SOIL:
        return typed._replace(
            phosphorus=reconciled(book, field.soil_p, test.phosphorus, source),
            organic_matter=reconciled(book, field.organic_matter, test.organic_matter, source),
        )
    return typed


def earlier_test(field: CropField) -> SoilTest:
    """A blank that asks for the test which stood before those on record."""
    row = Quantity(None, SoilSample.title, origin=Place(SoilSample("", {"field": field.id})))
    blank = Quantity(None, parts=(row,))
    return SoilTest(Day(None, parts=(row,)), blank, blank, blank)
