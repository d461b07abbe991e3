"""The waste stream that every source gives, and the streams of sources whose volume is typed."""

from collections.abc import Callable
from typing import NamedTuple

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.choices import Choice
from core.values.logic import more_than
from core.values.quantities import Quantity
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.site.animal_units import animal_units, animal_units_today
from worksheets.storage.calc.climate import DAYS_IN
from worksheets.storage.records.climate import Month
from worksheets.storage.records.sources import Hauling, WasteKind, WasteSource
from worksheets.storage.records.structures import Measure

HANDBOOK = "NRCS AWMFH, chapter 10"


def evenly(month: Month) -> Quantity:
    return DAYS_IN[month] / DAYS_PER_YEAR


class Stream(NamedTuple):
    """A source of waste as storage sees it."""

    name: str
    kind: WasteKind | None
    measure: Choice[Measure]
    yearly: Quantity
    share_in: Callable[[Month], Quantity] = evenly
    diluted: bool = False
    """It already includes wash water, rain and runoff."""

    @property
    def grows_with_herd(self) -> bool:
        return self.kind in (WasteKind.ANIMAL, WasteKind.WASTEWATER)


def typed_stream(book: Book, source: WasteSource) -> Stream:
    yearly = source.volume.labelled(book.name(source)).measured_in(source.measure.value or "")
    return Stream(book.name(source), source.kind.value, source.measure, yearly)


def _herd_at_hauling(book: Book, records: Hauling) -> Quantity:
    """The herd that made the waste. One larger than today's shrinks the volume, so it conflicts with worksheet 1."""
    today = animal_units_today(book)
    is_larger = today.value and more_than(records.herd, today).is_true
    return reconciled(book, records.herd, today, "today's herd") if is_larger else records.herd


def hauling_stream(book: Book, records: Hauling) -> Stream:
    """The volume hauled, scaled up to the herd requested."""
    name = book.name(records)
    scaled = records.volume * animal_units(book) / _herd_at_hauling(book, records)
    scaled = scaled.named(name, records.measure.value or "", 0).by("The farm's records")
    return Stream(name, WasteKind.ANIMAL, records.measure, scaled, diluted=True)
