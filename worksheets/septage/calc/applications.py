"""TODO A load on a field as the rules see it, with the others that share the field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date, time
from itertools import islice, takewhile

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.views import derived_property
from core.values.choices import Choice
from core.values.logic import Fact, any_of, at_most, claimed, more_than, pick
from core.values.quantities import Quantity, constant
from worksheets.septage.calc.crops import Crop, crop_in, seasons_of
from worksheets.septage.calc.loads import grease_by_rows, grease_in, volume_of, waste_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load, Pathogens, Unloading, Vectors, Waste
from worksheets.septage.records.sites import Approval, SeptageField
from worksheets.shared.land.applications import FieldHistory, LandApplication
from worksheets.shared.land.crops import crop_year_of
from worksheets.shared.land.soil import Method

NOTHING = constant(0, "gal/acre")


class SeptageApplication(LandApplication):
    """A load's totals count those before it or at the same moment, and any that has no date."""

    def __init__(
        self,
        history: FieldHistory[SeptageApplication],
        site: SeptageField,
        row: Unloading,
        acres: Quantity,
        rate: Quantity,
    ) -> None:
        super().__init__(history, row.disposed, acres, row.strip, site.acres)
        self.site, self.row, self.rate = site, row, rate
        self.law = SeptageLaw.of(self.book)
        self.year = crop_year_of(seasons_of(self.book, site), row.disposed.value) if row.disposed.value else 0

    @derived_property
    def also_counted(self) -> Sequence[SeptageApplication]:
        if (row := self.logged) is None:
            return ()
        later, moment = islice(self.history.applications, self.position + 1, None), _moment(row)
        return list(takewhile(lambda each: _moment(each.row) == moment, later))

    @property
    def logged(self) -> Load | None:
        return self.row if isinstance(self.row, Load) else None

    @property
    def approval(self) -> Approval:
        return self.book.slot(Approval, self.site)

    @derived_property
    def crop(self) -> Crop:
        return crop_in(self.book, self.site, self.year)

    @derived_property
    def method(self) -> Choice[Method]:
        """Septage that is incorporated too late counts as left on the surface."""
        method = self.row.method
        if method.value is not Method.INCORPORATED:
            return method
        prompt = at_most(self.row.hours, self.law.treatment.number("hours"))
        value = None if prompt.value is None else method.value if prompt.value else Method.SURFACE
        return Choice(value, method.label, (method, prompt))

    @derived_property
    def on_surface(self) -> Fact:
        return self.method.is_(Method.SURFACE)

    @derived_property
    def waste(self) -> Choice[Waste]:
        return waste_of(self.book, row) if (row := self.logged) else self.row.waste

    @derived_property
    def grease(self) -> Quantity:
        if self.waste.value is Waste.GREASE:
            return self.row.grease
        return grease_in(self.book, row) if (row := self.logged) else self.row.grease_share

    @derived_property
    def greasy(self) -> Fact:
        """More grease than a mix may hold. An interceptor's row is in a mix only if other rows make one."""
        most = self.law.grease.number("mix")
        stated = more_than(self.grease, most)
        if stated.value or (row := self.logged) is None or row.waste.value not in (Waste.GREASE, None):
            return stated
        return stated | more_than(grease_by_rows(self.book, row), most)

    @derived_property
    def wintry(self) -> Fact:
        """Any depth of snow is snow cover, whatever was answered. A “no” is held against that day's other loads."""
        row, answer = self.logged, self.row.wintry
        if row and row.snow.value:
            return more_than(row.snow, 0)
        if answer.value is not False or self.day.value is None:
            return answer
        if row and row.lanes.value and row.snow.value is None:
            return reconciled(self.book, answer, row.lanes, "the lanes that were plowed")
        that_day = self.book.where(Load, Load.disposed, self.day.value)
        others = (each for each in that_day if each is not row and Load.site.raw(each) == self.site.id)
        frozen = any_of(*(claimed(each.wintry | more_than(each.snow, 0)) for each in others))
        return reconciled(self.book, answer, frozen, "another load on that field that day")

    @derived_property
    def limed(self) -> Fact:
        """Lime is the option chosen, whatever the readings show."""
        by_vectors = Fact(self.logged is not None and self.logged.vectors.value is Vectors.LIME)
        return by_vectors | self.row.pathogens.is_(Pathogens.LIME)


def rate_if(only: Callable[[SeptageApplication], Fact]) -> Callable[[SeptageApplication], Quantity]:
    """For a total of some kind of load."""
    return lambda pour: pick(only(pour), pour.rate, NOTHING)


def _moment(row: Load) -> tuple[date, time]:
    return row.disposed.or_earliest, row.disposed_at.value or time.min


@derived
def field_history(book: Book, site: SeptageField) -> FieldHistory[SeptageApplication]:
    """The loads on a field, in order of disposal."""
    loads = FieldHistory[SeptageApplication](book)
    for row in sorted(book.where(Load, Load.site, site.id), key=_moment):
        # No load is spread thinner than over all the approved acres.
        acres = site.acres if site.acres.value and (row.acres.value or 0) > site.acres.value else row.acres
        rate = (volume_of(book, row) / acres).named("Rate", "gal/acre", 0)
        loads.applications.append(SeptageApplication(loads, site, row, row.acres, rate))
    return loads
