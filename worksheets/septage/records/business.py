"""The business, its vehicles, the outlets other than land, and the certifications of its logs."""

from collections.abc import Sequence

from core.model.book import Book
from core.model.fields import (
    ChoiceField,
    DateField,
    LinkField,
    NumberField,
    TextField,
    YesNoField,
)
from core.model.records import Form, Record
from core.values.choices import Option


class OutletKind(Option):
    PLANT = "treatment-plant", "Treatment plant"
    LANDFILL = "landfill", "Landfill"
    OTHER = "other", "Other, approved by DNR"


class Business(Form, table="septage-business", title="Septage business"):
    farmer = YesNoField("This is a farmer spreading only the farm's own septic tank")
    license = TextField("Business license number")
    operator = TextField("Operator-in-charge")
    certificate = TextField("Certification number")
    land_proven = DateField("Date that DNR was shown there is enough land")
    registration = TextField("Non-commercial registration number")
    reports_servicing = YesNoField("Each servicing is reported to the county, and all other septage law is followed")
    pathogen_sop = TextField("How pathogens are reduced", long=True, help="A description, or the standard procedure.")
    vector_sop = TextField("How the attraction of vectors is reduced", long=True)
    in_vehicle = YesNoField(
        "Each vehicle carries its recent log, and the papers for any site that it spreads",
        help="One used only for portable restrooms may leave its log at the business.",
    )
    kept = YesNoField("Servicing records and yearly rates are kept on file, and shown to DNR on request")
    wording = TextField("The operator-in-charge's certification", long=True, help="Copy it from NR 113.11(3)(c)7.")
    driver_wording = TextField("The vehicle operator's certification", long=True)


class Vehicle(Record, table="septage-vehicles", title="Vehicles"):
    name = TextField("Vehicle")
    operator = TextField("Vehicle operator")
    restrooms = YesNoField("Portable restrooms only", help="Its log needs just the total for each location.")
    capacity = NumberField("Tank capacity", "gal", help="No load that it unloads at one time can be more.").known_as(
        "Tank holds"
    )
    key = (name,)


class Outlet(Record, table="septage-outlets", title="Other outlets"):
    name = TextField("Outlet")
    kind = ChoiceField("Kind", OutletKind)
    permit = TextField("Permit or license number")
    approved = DateField("DNR approved", help="Not needed for a treatment plant, or for grease at a landfill.")
    key = (name,)


class Certification(Record, table="septage-certifications", title="Certifications"):
    after_filing = True

    vehicle = LinkField("Vehicle", Vehicle)
    through = DateField("Log certified through")
    by_operator = DateField("Vehicle operator signed")
    by_charge = DateField("Operator-in-charge signed")
    loads = NumberField("Loads signed for", whole=True, help="Those since the certification before this one.")
    gallons = NumberField("Gallons signed for")
    fingerprint = TextField(
        "Check code", help="The button below fills it in. It shows whether a load has changed."
    ).known_as("Fingerprint")
    key = (vehicle, through)


def all_vehicles(book: Book) -> Sequence[Vehicle]:
    return book.rows(Vehicle)
