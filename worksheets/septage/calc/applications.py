"""An application of septage: one load on one site, as the rules see it, with the site's other loads."""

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
from core.values.units import WHOLE
from worksheets.septage.calc.crops import Crop, crop_in, seasons_of
from worksheets.septage.calc.loads import grease_by_rows, grease_in, volume_of, waste_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load, Pathogens, Unloading, Vectors, Waste
from worksheets.septage.records.sites import Approval, SeptageField
from worksheets.shared.land.applications import FieldHistory, LandApplication
from worksheets.shared.land.crops import crop_year_of
from worksheets.shared.land.soil import Method

_NO_GALLONS = constant(0, "gal/acre")


class SeptageApplication(LandApplication):
    """A load on a site. Its totals count the loads before it or at the same moment, and any that has no date."""

    def __init__(
        self,
        history: FieldHistory[SeptageApplication],
        site: SeptageField,
        load: Unloading,
        acres: Quantity,
        rate: Quantity,
    ) -> None:
        super().__init__(history, load.disposed, acres, load.strip, site.acres)
        self.site, self.load, self.rate = site, load, rate
        self.law = SeptageLaw.of(self.book)
        self.year = crop_year_of(seasons_of(self.book, site), load.disposed.value) if load.disposed.value else 0

    @derived_property
    def also_counted(self) -> Sequence[SeptageApplication]:
        if (load := self.logged) is None:
            return ()
        later, moment = islice(self.history.applications, self.position + 1, None), _moment_of_disposal(load)
        return list(takewhile(lambda each: _moment_of_disposal(each.load) == moment, later))

    @property
    def logged(self) -> Load | None:
        """Its row in the daily log, or None for the next load, which is only asked about."""
        return self.load if isinstance(self.load, Load) else None

    @property
    def approval(self) -> Approval:
        return self.book.slot(Approval, self.site)

    @derived_property
    def crop(self) -> Crop:
        return crop_in(self.book, self.site, self.year)

    @derived_property
    def method(self) -> Choice[Method]:
        """Septage that is incorporated too late counts as left on the surface."""
        method = self.load.method
        if method.value is not Method.INCORPORATED:
            return method
        in_time = at_most(self.load.hours, self.law.treatment.number("hours"))
        counted_as = None if in_time.is_blank else Method.INCORPORATED if in_time.is_true else Method.SURFACE
        return Choice(counted_as, method.label, (method, in_time))

    @derived_property
    def on_surface(self) -> Fact:
        return self.method.is_(Method.SURFACE)

    @derived_property
    def waste(self) -> Choice[Waste]:
        return waste_of(self.book, load) if (load := self.logged) else self.load.waste

    @derived_property
    def grease_share(self) -> Quantity:
        """The percentage of the truck's load that came from grease interceptors."""
        if self.waste.value is Waste.GREASE:
            return self.load.grease
        return grease_in(self.book, load) if (load := self.logged) else self.load.grease_share

    @property
    def has_grease(self) -> Fact:
        return more_than(self.grease_share, 0)

    @derived_property
    def is_grease_load(self) -> Fact:
        """Whether it has more grease than a mix may hold. An interceptor's row is a mix only if other rows make one."""
        most = self.law.grease.number("mix")
        stated = more_than(self.grease_share, most)
        if stated.is_true or (load := self.logged) is None or load.waste.value not in (Waste.GREASE, None):
            return stated
        return stated | more_than(grease_by_rows(self.book, load), most)

    @derived_property
    def frozen_or_snow_covered(self) -> Fact:
        """Any depth of snow is snow cover, whatever was answered. A “no” is held against that day's other loads."""
        load, answer = self.logged, self.load.wintry
        if load and load.snow.value:
            return more_than(load.snow, 0)
        if not answer.is_false or self.day.is_blank:
            return answer
        if load and load.lanes.is_true and load.snow.is_blank:
            return reconciled(self.book, answer, load.lanes, "the lanes that were plowed")
        that_day = self.book.where(Load, Load.disposed, self.day.value)
        others = (each for each in that_day if each is not load and Load.site.raw(each) == self.site.id)
        frozen = any_of(*(claimed(each.wintry | more_than(each.snow, 0)) for each in others))
        return reconciled(self.book, answer, frozen, "another load on that field that day")

    @derived_property
    def relies_on_lime(self) -> Fact:
        """Whether lime is the option chosen for pathogens or for vectors, whatever the readings show."""
        for_vectors = Fact(self.logged is not None and self.logged.vectors.value is Vectors.LIME)
        return for_vectors | self.load.pathogens.is_(Pathogens.LIME)


Amount = Callable[[SeptageApplication], Quantity]
"""What each application adds to some total, in gallons an acre."""


def rate_of(application: SeptageApplication) -> Quantity:
    return application.rate


def rate_if(counts: Callable[[SeptageApplication], Fact]) -> Amount:
    """The amount for a total that counts only some kind of load."""
    return lambda application: pick(counts(application), application.rate, _NO_GALLONS)


rate_of_grease_loads = rate_if(lambda application: application.is_grease_load)


def rate_of_interceptor_contents(application: SeptageApplication) -> Quantity:
    """An interceptor's own row counts in full, as does a grease load. Of any other mix, its share of grease counts."""
    in_full = application.is_grease_load | application.waste.is_(Waste.GREASE)
    share = (application.rate * application.grease_share / WHOLE).named("Grease in the mix", "gal/acre", 0)
    return pick(in_full, application.rate, share)


def _moment_of_disposal(load: Load) -> tuple[date, time]:
    return load.disposed.or_earliest, load.disposed_at.value or time.min


@derived
def field_history(book: Book, site: SeptageField) -> FieldHistory[SeptageApplication]:
    """The applications on a site, in order of disposal."""
    history = FieldHistory[SeptageApplication](book)
    for load in sorted(book.where(Load, Load.site, site.id), key=_moment_of_disposal):
        # No load is spread thinner than over all the approved acres.
        acres = site.acres if site.acres.value and (load.acres.value or 0) > site.acres.value else load.acres
        rate = (volume_of(book, load) / acres).named("Rate", "gal/acre", 0)
        history.applications.append(SeptageApplication(history, site, load, load.acres, rate))
    return history
