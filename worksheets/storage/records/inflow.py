"""Waste whose yearly volume the user states, and what every source of waste has in common."""

from collections.abc import Callable
from typing import NamedTuple

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Choice, Option
from core.values.logic import more_than
from core.values.quantities import Quantity
from core.values.units import DAYS_PER_YEAR
from worksheets.shared.site.animal_units import animal_units, animal_units_today
from worksheets.shared.site.herd import Species
from worksheets.shared.site.structures import WASTE_KINDS, structure_link
from worksheets.storage.records.climate import DAYS_IN, Month
from worksheets.storage.records.vessels import Measure


class WasteKind(Option):
    ANIMAL = "animal", "Animal waste"
    WASTEWATER = "wastewater", "Wastewater"
    LEACHATE = "leachate", "Leachate"
    OTHER = "other", "Other"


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


class Inflow(Record):
    storage = structure_link("Stored in", *WASTE_KINDS, help="The first storage that it enters.")
    hauled = YesNoField("Not stored", help="Yes if it is hauled away as it is produced.")


class WasteSource(Inflow, table="waste-sources", title="Waste sources"):
    name = TextField("Source")
    kind = ChoiceField("Type", WasteKind)
    species = ChoiceField("Livestock", Species)
    volume = NumberField("Yearly volume", help="The average, with the facility at the most animal units requested.")
    measure = ChoiceField("Unit", Measure)
    key = (name,)


class Hauling(Inflow, table="hauling-records", title="Hauling records"):
    name = TextField("Records", help="Such as the storage and the years that they cover.")
    species = ChoiceField("Livestock", Species)
    volume = NumberField("Hauled in a year", help="With all the water that was in it.")
    measure = ChoiceField("Unit", Measure)
    herd = NumberField("Whole herd at the time", "AU")
    key = (name,)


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


class WasteEstimate(Form, table="waste-estimate", title="Waste estimate"):
    herd_size = NumberField(
        "Herd for which the volumes were estimated", "AU", help="This catches a herd that is changed afterward."
    )
    all_listed = YesNoField("Every source, and every area that drains into storage, is listed once")
