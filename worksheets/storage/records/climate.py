"""The county whose precipitation is used, and any monthly figures typed over it."""

from core.model.fields import ChoiceField, NumberField, TextField
from core.model.records import Form, Slot
from core.values.choices import Option
from worksheets.storage.law import DesignLaw

County = DesignLaw.precipitation.shipped.options()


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


class Climate(Form, table="climate", title="Climate"):
    county = ChoiceField("County for precipitation", County)
    source = TextField("Source of your own monthly figures")


class Weather(Slot, table="monthly-weather", title="Monthly precipitation"):
    month = ChoiceField("Month", Month)
    precipitation = NumberField("Precipitation", "in", most=50)
    evaporation = NumberField("Evaporation", "in", most=50, help="Optional. Little evaporates through a crust.")
    key = (month,)
