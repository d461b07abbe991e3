"""The two ways in which rules read the daily log: load by load, and as each site's applications in order."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.model.book import Book
from core.model.records import Record
from core.rules.logs import Log
from core.values.logic import Fact
from worksheets.septage.calc.applications import SeptageApplication, field_history
from worksheets.septage.calc.loads import is_background, loads_with_no_destination
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField, Use, all_sites


def _service_dates(book: Book) -> Sequence[date | None]:
    return book.days(Load, Load.serviced)


def _loads_serviced_on(book: Book, day: date | None) -> Iterator[tuple[Load, Load]]:
    return ((load, load) for load in book.where(Load, Load.serviced, day) if not is_background(book, load))


LOADS = Log[Load](_service_dates, _loads_serviced_on, pooled=True)
"""A rule on this log is given every load, wherever it went."""


def _applications_on(book: Book, site: SeptageField | None) -> Iterator[tuple[Record, SeptageApplication | None]]:
    """The applications on one site. A load with no destination may have gone on any, and cannot be checked."""
    if site is None:
        return ((load, None) for load in loads_with_no_destination(book))
    applications = (each for each in field_history(book, site).applications if not is_background(book, each.load))
    return ((each.load, None if each.lacks else each) for each in applications)


APPLICATIONS = Log[SeptageApplication](lambda book: [*all_sites(book), None], _applications_on, pooled=True)
"""A rule on this log is given each load that went on a site. It is also tried on the next load, before unloading."""

# A rule that names one of these after its title concerns only the applications for which it holds.


def on_frozen_or_snow_covered_ground(application: SeptageApplication) -> Fact:
    return application.frozen_or_snow_covered


def on_the_surface(application: SeptageApplication) -> Fact:
    return application.on_surface


def on_a_low_use_field(application: SeptageApplication) -> Fact:
    return application.site.use.is_(Use.LOW)


def on_a_high_use_field(application: SeptageApplication) -> Fact:
    return application.site.use.is_(Use.HIGH)


def with_any_grease(application: SeptageApplication) -> Fact:
    return application.has_grease


def of_a_grease_load(application: SeptageApplication) -> Fact:
    return application.is_grease_load


def relying_on_lime(application: SeptageApplication) -> Fact:
    return application.relies_on_lime
