"""Monthly precipitation and evaporation, and the runoff of the design storm."""

from calendar import monthrange
from collections.abc import Sequence

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.rules.law import consulted
from core.values.choices import Choice, Option
from core.values.logic import less_than, more_than, pick
from core.values.quantities import Quantity, constant, least, total
from core.values.spellings import normalize_name
from worksheets.shared.site.facility import Site, Storm
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import Climate, County, Month, Weather

_COMMON_YEAR = 2001
_NO_DEPTH = constant(0, "in")


DAYS_IN = {month: constant(monthrange(_COMMON_YEAR, number)[1], "days") for number, month in enumerate(Month, 1)}


def months(book: Book) -> Sequence[Weather]:
    return [book.slot(Weather, month) for month in Month]


_COUNTIES = {normalize_name(county.label): county for county in County}


def county(book: Book) -> Choice[Option]:
    """The one chosen, in conflict with the site's county. That one stands in while none is chosen."""
    chosen, named = book.form(Climate).county, book.form(Site).county
    found = _COUNTIES.get(normalize_name(named.text).removesuffix("county"))
    other = Choice(found, parts=(named,)) if found else None
    return reconciled(book, chosen, other, "the site's address", stands_in=True)


@derived
def precipitation(book: Book, month: Month) -> Quantity:
    if not (typed := book.slot(Weather, month).precipitation).is_blank:
        return typed.labelled(f"Precipitation, {month.label}")
    place = county(book)
    return (DesignLaw.of(book).precipitation.number(place.value, month) if place.value else _NO_DEPTH).given(place)


@derived
def yearly_precipitation(book: Book) -> Quantity:
    return (
        total(precipitation(book, month) for month in Month).named("Yearly precipitation", "in").by("The monthly table")
    )


def evaporation(book: Book, month: Month) -> Quantity:
    """The evaporation credited, which is at most the month's precipitation so that dry weather never makes room."""
    typed = book.slot(Weather, month).evaporation
    return _NO_DEPTH if typed.is_blank else least(typed, precipitation(book, month))


@derived
def yearly_evaporation(book: Book) -> Quantity:
    return total(evaporation(book, month) for month in Month).named("Yearly evaporation credited", "in")


def weather_is_typed(book: Book) -> bool:
    return any(not each.precipitation.is_blank or each.evaporation.value for each in book.rows(Weather))


def storm_depth(book: Book) -> Quantity:
    """The design storm, in conflict with the least that is likely in Wisconsin if it is typed below that."""
    typed, low = book.form(Storm).depth, consulted(book, DesignLaw.of(book).likely_storm.number("low"))
    return reconciled(book, typed, low, "the low end for Wisconsin") if less_than(typed, low).is_true else typed


def runoff_depth(book: Book, rain: Quantity, curve_number: Quantity, name: str) -> Quantity:
    term = DesignLaw.of(book).runoff_equation.number
    retention = (term("scale") / curve_number - term("offset")).named(f"Retention, {name}", "in", 3)
    excess = (rain - term("abstraction") * retention).named(f"Rain past the initial loss, {name}", "in", 3)
    depth = pick(more_than(excess, 0), excess * excess / (excess + retention), _NO_DEPTH)
    return depth.named(f"Storm runoff depth, {name}", "in", 3).by("NRCS TR-55, curve number method")
