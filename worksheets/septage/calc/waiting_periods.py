"""The waiting periods of NR 113.07(3)(d)2.: the first day on which a site may be harvested, grazed or opened."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.book import Book, derived, has_happened
from core.model.fields import Fields
from core.values.days import Day
from core.values.quantities import constant
from worksheets.septage.calc.lime import is_lime_stabilized, unloaded_too_soon
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import LIME, Load, Pathogens, Unloading
from worksheets.septage.records.sites import SeptageField, all_sites
from worksheets.shared.land.soil import Method

WAITING_PERIODS = ("any-crop", "touching", "roots", "grazing", "turf", "high-access", "low-access")
"""Each is a row of the rule table."""


def loads_on(book: Book, site: SeptageField) -> Sequence[Load]:
    return book.where(Load, Load.site, site.id)


def last_loads(book: Book, site: SeptageField) -> list[Load]:
    """The site's loads of the last day, and any that has no date."""
    last = max((load.disposed.or_earliest for load in loads_on(book, site)), default=None)
    return [load for load in loads_on(book, site) if load.disposed.value in (last, None)]


@derived
def _left_on_the_surface_long_enough(book: Book, site: SeptageField) -> list[Load]:
    """The tillage that is entered follows the last day's loads. Earlier ones may have been tilled in at once."""
    if not has_happened(book, site.worked_in).is_true:
        return []
    loads, period = last_loads(book, site), SeptageLaw.of(book).waits.number("aired")
    lay = (load.method.is_(Method.SURFACE) & ~site.worked_in.before(load.disposed.plus(period)) for load in loads)
    return loads if all(each.is_true for each in lay) else []


def first_day_allowed(book: Book, site: SeptageField, load: Unloading, wait: str) -> Day | None:
    """The day after a load's waiting period ends, or None if lime stabilization lifts that period."""
    law = SeptageLaw.of(book)
    may_be_lifted = law.waits.shipped.tagged(wait, "unlimed") and load.pathogens.value is Pathogens.LIME
    if may_be_lifted and isinstance(load, Load) and is_lime_stabilized(book, load).is_true:
        return None
    period = "aired-roots" if wait == "roots" and load in _left_on_the_surface_long_enough(book, site) else wait
    return load.disposed.plus(law.waits.number(period)).plus(constant(1, "days"), law.waits.shipped.rows[period].label)


class Wait(NamedTuple):
    load: Load
    first_day_allowed: Day


@derived
def longest_waits(book: Book, site: SeptageField) -> dict[str, Wait]:
    """For each waiting period that applies to a site, the load that ends it last."""
    longest, loads = {}, loads_on(book, site)
    for wait in WAITING_PERIODS:
        ends = [Wait(load, day) for load in loads if (day := first_day_allowed(book, site, load, wait)) is not None]
        if ends:
            longest[wait] = max(ends, key=lambda end: end.first_day_allowed.or_latest)
    return longest


def are_waits_known(book: Book, site: SeptageField) -> bool:
    """They are not known while a load on the site has no date, or any load has no destination."""
    return not (loads_with_no_destination(book) or any(load.disposed.is_blank for load in loads_on(book, site)))


def deciding_loads(book: Book) -> list[Load]:
    """These loads alone give the same days as the whole log, so a report that prints them can be worked again."""
    loads = [*loads_with_no_destination(book)]
    for site in all_sites(book):
        loads += [*last_loads(book, site), *(wait.load for wait in longest_waits(book, site).values())]
    return list(dict.fromkeys(loads))


def entries_deciding(book: Book, loads: Sequence[Load]) -> Fields:
    """The entries, beside its site and day, that set a load's waits. Times count where lime had too little of it."""
    too_soon = any(unloaded_too_soon(SeptageLaw.of(book), load).is_true for load in loads)
    times: Fields = [Load.serviced, Load.serviced_at, Load.disposed_at] if too_soon else []
    return [Load.method, Load.pathogens, *LIME, *times]


@derived
def waits_on(book: Book, site: SeptageField) -> dict[str, str]:
    """The first day allowed under each waiting period, in words."""
    if not are_waits_known(book, site):
        return dict.fromkeys(WAITING_PERIODS, "Not known")
    longest = longest_waits(book, site)
    return {wait: longest[wait].first_day_allowed.text if wait in longest else "No wait" for wait in WAITING_PERIODS}
