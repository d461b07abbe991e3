"""Where the site is, and the WPDES permit that it holds."""

from core.model.book import Book
from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Option
from core.values.logic import Fact, answered, any_of
from worksheets.shared.site.people import Applicant


class RangeSide(Option):
    EAST = "E", "East"
    WEST = "W", "West"


class Quarter(Option):
    NORTHEAST = "NE", "Northeast"
    NORTHWEST = "NW", "Northwest"
    SOUTHEAST = "SE", "Southeast"
    SOUTHWEST = "SW", "Southwest"


class Site(Form, table="site", title="Site"):
    name = TextField("Name of the facility", help="Leave it empty to use the applicant's name.")
    premises = TextField("Premises ID", help="The number given under ch. ATCP 17.")
    street = TextField("Facility street address")
    municipality = TextField("Facility city, village or town")
    county = TextField("Facility county")
    zip = TextField("Facility ZIP code")
    township = NumberField("Town number", "N", least=1, most=53, whole=True)
    range = NumberField("Range number", least=1, most=30, whole=True)
    range_side = ChoiceField("Range east or west", RangeSide)
    section = NumberField("Section", least=1, most=36, whole=True)
    quarter = ChoiceField("Quarter section", Quarter)


class Permit(Record, table="permits", title="WPDES permits"):
    number = TextField("Permit number")
    issued = DateField("Issued", help="An application for a permit is not a permit.")
    animal_units = NumberField("Animal units permitted", "AU").known_as("Housing permitted")
    in_force = YesNoField("In effect now").known_as("Held today")
    same_facility = YesNoField("Covers this facility").known_as("For this proposed facility")
    copy = FilesField("Copy of the permit")
    key = (number,)


def site_name(book: Book) -> str:
    return book.form(Site).name.value or book.form(Applicant).legal_name.value or ""


def site_is_named(book: Book) -> Fact:
    """Whether `site_name` gives a name, without which no document can be signed."""
    name = book.form(Site).name
    return answered(book.form(Applicant).legal_name if name.is_blank else name)


class Regime(Form, table="regime", title="WPDES status"):
    permitted = YesNoField("The operation is a CAFO with a WPDES permit")


def is_permitted(book: Book) -> Fact:
    """Whether the operation holds a WPDES permit today, which brings it under ch. NR 243."""
    stated = book.form(Regime).permitted
    held = stated if stated.value else any_of(*(permit.in_force for permit in book.rows(Permit)))
    return held.said("The operation holds a WPDES permit.", "The operation holds no WPDES permit.")


class Storm(Form, table="storm", title="Design storm"):
    depth = NumberField("25-year 24-hour rainfall", "in", least=1, most=30, help="The larger of TP-40 and Atlas 14.")
    source = TextField("Source of the rainfall")
