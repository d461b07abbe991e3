"""Land application sites: their soil, their requests, their approvals and their crops."""

from __future__ import annotations

from collections.abc import Sequence

from core.model.book import Book
from core.model.fields import (
    ChoiceField,
    ChoicesField,
    DateField,
    FilesField,
    LinkField,
    NumberField,
    TextField,
    YearField,
    YesNoField,
)
from core.model.records import Record, Slot
from core.values.choices import Option
from worksheets.shared.land.soil import Land, Method, Texture, distance


class Use(Option):
    LOW = "low", "Low"
    HIGH = "high", "High"


class CropKind(Option):
    OTHER = "other", "Not a legume"
    LEGUME = "legume", "Legume"
    SOYBEANS = "soybeans", "Soybeans"


class Harvest(Option):
    """The part of a crop that is harvested. Each key is that of its waiting period."""

    PLAIN = "any-crop", "Feed, fiber or food off the soil"
    TOUCHING = "touching", "Food that touches the soil"
    ROOTS = "roots", "Food from below ground"
    TURF = "turf", "Turf"


class CropRecord(Record):
    """The entries that describe a crop, whether it is a site's usual one or one year's."""

    crop = TextField("Crop")
    kind = ChoiceField("Kind of crop", CropKind)
    need = NumberField("Crop N need", "lb/ac", most=1000, help="From A2809 and the soil test.")
    other_n = NumberField("Other N", "lb/ac", most=1000, help="From manure, fertilizer and legume credits; 0 for none.")
    part = ChoiceField("What is harvested", Harvest, help="It decides the wait before a harvest.")


class SeptageField(Land, CropRecord, table="septage-fields", title="Septage sites", inherited_first=True):
    acres = NumberField("Approved acres", help="Net of the setbacks. Before approval, the acres asked for.")
    use = ChoiceField("High or low use", Use).known_as("Use")
    methods = ChoicesField("Application methods", Method, help="Those asked for, and approved.").known_as("Methods")
    weekly = NumberField("Approved weekly rate", "gal/ac", help="Only where DNR has set another one in writing.")

    permeability = NumberField("Fastest permeability", "in/h", help="In the top 36 in.")
    water_held = NumberField(
        "Water holding capacity", "in", help="Above groundwater and bedrock, in no more than the top 60 in."
    ).known_as("Water held")
    surface_permeability = NumberField("Slowest permeability", "in/h", help="In the top 6 in.")
    farmland = YesNoField("Farmland", help="It will grow a food, feed or fiber crop within 12 months.")
    dry = YesNoField("Free of ponding", help="No wetland, ditch, floodplain, sinkhole, pit or other place that ponds.")
    unburdened = YesNoField(
        "No sludge or protected site",
        help="No treatment plant sludge this crop year or last, and no harm to protected species or historic sites.",
    )
    tested = DateField("Soil test date", help="The latest, for a high use field.")
    tested_since = DateField(
        "Soil tests unbroken since",
        help="The earliest test after which none has lapsed. Only for loads from before the latest.",
    ).known_as("Tested since")

    community_well = distance("To a community well")
    well = distance("To another well")
    home = distance("To a home", "Or a business or recreation area, whose owner has not given permission.")
    willing = distance("To a home, with permission", "Or a business. The permission is in writing.")
    school = distance("To a school", "A rural school or health care facility.")
    water = distance("To water", "A stream, pond, lake, sinkhole, ditch or wetland.")
    dry_run = distance("To a dry run")
    line = distance("To a property line", "Leave out a line whose two owners have agreed in writing.")
    worked_in = DateField(
        "Date tilled after surface spreading", help="The first tillage after the latest surface load."
    ).known_as("Surface septage tilled in")

    def reason_to_keep(self, book: Book) -> str:
        loads = (row for kind, link in book.catalog.links_to(SeptageField) for row in book.where(kind, link, self.id))
        return next(filter(None, (row.reason_to_keep(book) for row in loads)), "")


def site_link(label: str = "Field") -> LinkField[SeptageField]:
    return LinkField(label, SeptageField)


class Request(Slot, table="septage-requests", title="Site requests"):
    site = site_link()
    landowner = TextField("Landowner")
    location = TextField("County and legal description")
    own_farm = YesNoField("It is the farmer's own land, for the farm's own septic tank")
    map = FilesField("(a) Plat map, aerial photograph or topographic map, with the field outlined and a scale")
    soil_map = FilesField("(b) Soil survey map with the field outlined, or soil data signed by a soil scientist")
    borings = FilesField("Soil borings, signed by a soil scientist")
    soil_test = FilesField("Soil test report")
    evaluation = FilesField("(c) Site and evaluation reports")
    ownership = FilesField("(cg) Proof of ownership")
    acceptance = FilesField("(cg) The landowner's signed acceptance of septage")
    accepted = DateField("The landowner signed on")
    form = FilesField("(cr) Form 3400-053, completed")
    other = FilesField("(d) Anything else that DNR asks for")
    higher_rate = NumberField("Higher weekly rate asked for", "gal/ac", help="Leave it empty for the standard rate.")
    support = FilesField("Support for the higher rate")
    key = (site,)


class Approval(Slot, table="septage-approvals", title="Site approvals"):
    after_filing = True

    site = site_link()
    sent = DateField("Request sent")
    approved = DateField("DNR approved")
    number = TextField("DNR's site number")
    county_program = YesNoField("County program", help="The county regulates land disposal itself, under NR 113.10.")
    county_approved = DateField("County approved", help="Keep the first date when it is renewed.")
    rate_approved = DateField("Higher rate approved")
    rate_letter = FilesField("DNR's letter on the rate", help="With any management plan that it requires.")
    winter = DateField(
        "Approved for winter", help="In writing, for emergencies or for holding tank waste. Keep the first date."
    )
    managed = DateField("Management plan approved", help="For winter spreading on a slope of over 2%.")
    texture = ChoiceField("Texture that DNR found", Texture, help="The predominant one, from its letter on the rate.")
    first_sent = DateField("First request sent", help="Only where the site has been asked for again since.")
    first_approved = DateField("First approved", help="Only where that approval has been renewed, with no lapse.")
    earlier_rate = NumberField("Earlier weekly rate", "gal/ac", help="One that the present approved rate replaced.")
    earlier_rate_approved = DateField("Earlier rate approved")
    key = (site,)


class Season(CropRecord, table="septage-crops", title="Crops on septage sites"):
    """One crop year on one site."""

    site = site_link()
    year = YearField("Crop year", help="The year of harvest.")
    harvested = DateField("Harvested", help="Septage put on after this day is for next year's crop.")
    other_nutrients = TextField("Other nutrients applied", help="What, when and how much.")
    key = (site, year)


def all_sites(book: Book) -> Sequence[SeptageField]:
    return book.rows(SeptageField)
