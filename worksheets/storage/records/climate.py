"""TODO Monthly precipitation and evaporation, and the runoff of one storm."""

from calendar import monthrange

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, NumberField, TextField
from core.model.records import Form, Slot
from core.values.choices import Choice, Option
from core.values.logic import less_than, more_than, pick
from core.values.quantities import Quantity, constant, total
from core.values.spellings import squeezed
from worksheets.shared.site.facility import Site, Storm
from worksheets.storage.law import DesignLaw

County = DesignLaw.precipitation.shipped.options()
_COUNTIES = {squeezed(county.label): county for county in County}
_COMMON_YEAR = 2001
NONE = constant(0, "in")


class Month(Option):
    JANUARY = "jan", "January"
    FEBRUARY = "feb", "February"
    MARCH = "mar", "March"
    APRIL = "apr", "April"
    MAY = "may", "May"
    JUNE = "jun", "June"
    JULY = "jul", "July"
    AUGUST = "aug", "August"
    SEPTEMBER = "sep", "September"
    OCTOBER = "oct", "October"
    NOVEMBER = "nov", "November"
    DECEMBER = "dec", "December"


DAYS_IN = {month: constant(monthrange(_COMMON_YEAR, number)[1], "days") for number, month in enumerate(Month, 1)}


class Climate(Form, table="climate", title="Climate"):
    county = ChoiceField("County for precipitation", County)
    source = TextField("Source of the monthly figures typed")


class Weather(Slot, table="monthly-weather", title="Monthly precipitation"):
    month = ChoiceField("Month", Month)
    precipitation = NumberField("Precipitation", "in", most=50)
    evaporation = NumberField("Evaporation", "in", most=50, help="Optional. Little evaporates through a crust.")
    key = (month,)


def county(book: Book) -> Choice[Option]:
    """The one chosen, in conflict with the site's county. That one stands in while none is chosen."""
    chosen, named = book.form(Climate).county, book.form(Site).county
    found = _COUNTIES.get(squeezed(named.text).removesuffix("county"))
    other = Choice(found, parts=(named,)) if found else None
    return reconciled(book, chosen, other, "the site's address", stands_in=True)


@derived
def precipitation(book: Book, month: Month) -> Quantity:
    if not (typed := book.slot(Weather, month).precipitation).is_blank:
        return typed.labelled(f"Precipitation, {month.label}")
    place = county(book)
    return (DesignLaw.of(book).precipitation.number(place.value, month) if place.value else NONE).given(place)


@derived
def yearly_precipitation(book: Book) -> Quantity:
    return (
        total(precipitation(book, month) for month in Month).named("Yearly precipitation", "in").by("The monthly table")
    )


def storm_depth(book: Book) -> Quantity:
    """The design storm, in conflict with the least that is likely in Wisconsin if it is typed below that."""
    typed, low = book.form(Storm).depth, DesignLaw.of(book).likely_storm.number("low")
    return reconciled(book, typed, low, "the low end for Wisconsin") if less_than(typed, low).is_true else typed


def runoff_depth(book: Book, rain: Quantity, curve_number: Quantity, name: str) -> Quantity:
    term = DesignLaw.of(book).runoff_equation.number
    retention = (term("scale") / curve_number - term("offset")).named(f"Retention, {name}", "in", 3)
    excess = (rain - term("abstraction") * retention).named(f"Rain past the initial loss, {name}", "in", 3)
    depth = pick(more_than(excess, 0), excess * excess / (excess + retention), NONE)
    return depth.named(f"Storm runoff depth, {name}", "in", 3).by("NRCS TR-55, curve number method")
