"""Land application sites: their soil, their papers, their approvals and their crops."""

from collections.abc import Mapping
from typing import NamedTuple

from core.model.book import Book, derived
from core.model.conflicts import reconciled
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
from core.values.choices import Choice, Option
from core.values.logic import more_than
from core.values.quantities import Quantity
from core.values.spellings import squeezed
from core.values.traced import Traced
from worksheets.land.crops import CROPS
from worksheets.land.soil import Land, Method, Texture, distance
from worksheets.septage import crop_names


class Use(Option):
    LOW = "low", "Low"
    HIGH = "high", "High"


class CropKind(Option):
    OTHER = "other", "Not a legume"
    LEGUME = "legume", "Legume"
    SOYBEANS = "soybeans", "Soybeans"


class Harvest(Option):
    """Each key is that of its waiting period."""

    PLAIN = "any-crop", "Feed, fiber or food off the soil"
    TOUCHING = "touching", "Food that touches the soil"
    ROOTS = "roots", "Food from below ground"
    TURF = "turf", "Turf"


class Cropped(Record):
    crop = TextField("Crop")
    kind = ChoiceField("Kind of crop", CropKind)
    need = NumberField("Crop N need", "lb/ac", most=1000, help="From A2809 and the soil test.")
    other_n = NumberField("Other N", "lb/ac", most=1000, help="From manure, fertilizer and legume credits; 0 for none.")
    part = ChoiceField("What is harvested", Harvest, help="It decides the wait before a harvest.")


class SeptageField(Land, Cropped, table="septage-fields", title="Septage sites", inherited_first=True):
    acres = NumberField("Approved acres", help="Net of the setbacks. Before approval, the acres asked for.")
    use = ChoiceField("Use", Use)
    methods = ChoicesField("Methods", Method, help="Those asked for, and approved.")
    weekly = NumberField("Approved weekly rate", "gal/ac", help="Only where DNR has set another one in writing.")

    permeability = NumberField("Fastest permeability", "in/h", help="In the top 36 in.")
    water_held = NumberField("Water held", "in", help="Above groundwater and bedrock, in no more than the top 60 in.")
    surface_permeability = NumberField("Slowest permeability", "in/h", help="In the top 6 in.")
    farmland = YesNoField("Farmland", help="It will grow a food, feed or fiber crop within 12 months.")
    dry = YesNoField("Free of ponding", help="No wetland, ditch, floodplain, sinkhole, pit or other place that ponds.")
    unburdened = YesNoField(
        "No sludge or protected site",
        help="No treatment plant sludge this crop year or last, and no harm to protected species or historic sites.",
    )
    tested = DateField("Soil test date", help="The latest, for a high use field.")
    tested_since = DateField(
        "Tested since", help="The earliest test after which none has lapsed. Only for loads from before the latest."
    )

    community_well = distance("To a community well")
    well = distance("To another well")
    home = distance("To a home", "Or a business or recreation area, whose owner has not given permission.")
    willing = distance("To a home, with permission", "Or a business. The permission is in writing.")
    school = distance("To a school", "A rural school or health care facility.")
    water = distance("To water", "A stream, pond, lake, sinkhole, ditch or wetland.")
    dry_run = distance("To a dry run")
    line = distance("To a property line", "Leave out a line whose two owners have agreed in writing.")
    worked_in = DateField("Surface septage tilled in", help="The first tillage after the latest surface load.")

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


class Season(Cropped, table="septage-crops", title="Crops on septage sites"):
    site = site_link()
    year = YearField("Crop year", help="The year of harvest.")
    harvested = DateField("Harvested", help="Septage put on after this day is for next year's crop.")
    other_nutrients = TextField("Other nutrients applied", help="What, when and how much.")
    key = (site, year)


@derived
def seasons_of(book: Book, site: SeptageField) -> Mapping[int, Season]:
    return {year: row for row in book.where(Season, Season.site, site.id) if (year := row.year.value) is not None}


def _kind(key: str) -> CropKind:
    if CROPS.tagged(key, "soybean"):
        return CropKind.SOYBEANS
    return CropKind.LEGUME if CROPS.tagged(key, "legume") or CROPS.tagged(key, "pulse") else CropKind.OTHER


def kind_of(row: Cropped) -> Choice[CropKind]:
    """Unless it is chosen, it follows from a name that fits only one kind."""
    kinds = set(map(_kind, crop_names.crops_begun_by(row.crop.text)))
    return row.kind.otherwise(Choice(kinds.pop(), parts=(row.crop,))) if len(kinds) == 1 else row.kind


def _part(key: str) -> Harvest | None:
    """Whether peas and beans touch the soil is for the grower to say."""
    return Harvest.ROOTS if key.startswith("potato") else None if CROPS.tagged(key, "pulse") else Harvest.PLAIN


def part_of(row: Cropped) -> Choice[Harvest]:
    parts = set(map(_part, crop_names.crops_begun_by(row.crop.text)))
    part = parts.pop() if len(parts) == 1 else None
    return row.part.otherwise(Choice(part, parts=(row.crop,))) if part else row.part


class Crop(NamedTuple):
    name: Traced[str]
    kind: Choice[CropKind]
    need: Quantity
    other_n: Quantity


def _kinds_named(name: Traced[str]) -> set[CropKind]:
    vegetable = crop_names.words_in(name.text) & (crop_names.ROOTS | crop_names.ON_THE_SOIL | crop_names.TURF)
    return {*map(_kind, crop_names.crops_mentioned_in(name.text)), *([CropKind.OTHER] if vegetable else [])}


def _kind_held_to(book: Book, row: Cropped, name: Traced[str]) -> Choice[CropKind]:
    """The kind, against the crop's name. No choice lifts the limit that soybeans have of their own."""
    kind, named = kind_of(row), _kinds_named(name)
    soy = row.crop.value and named == {CropKind.SOYBEANS}
    if soy or (kind.value is CropKind.LEGUME and "soy" in squeezed(row.crop.text)):
        return Choice(CropKind.SOYBEANS, kind.label, (row.crop,))
    if not named or kind.value in named:
        return kind
    return reconciled(book, kind, Choice(min(named), parts=(name,)), f"the crop's name, “{name.text}”")


def _need_held_to(book: Book, need: Quantity, name: Traced[str]) -> Quantity:
    most = crop_names.highest_need(name)
    return reconciled(book, need, most, "A2809's highest rate for that crop") if more_than(need, most).value else need


def crop_of(book: Book, site: SeptageField) -> Crop:
    """The usual crop."""
    return Crop(
        site.crop, _kind_held_to(book, site, site.crop), _need_held_to(book, site.need, site.crop), site.other_n
    )


def _is_another_crop(site: SeptageField, row: Season) -> bool:
    return bool(row.crop.value) or row.kind.value not in (None, kind_of(site).value)


def crop_in(book: Book, site: SeptageField, year: int) -> Crop:
    """That year's row if it has a crop or a kind of its own. Otherwise the usual crop fills what it leaves empty."""
    row = seasons_of(book, site).get(year)
    if row is None:
        return crop_of(book, site)
    if _is_another_crop(site, row):
        name = row.crop if row.crop.value else site.crop
        crop = Crop(row.crop, _kind_held_to(book, row, name), _need_held_to(book, row.need, name), row.other_n)
    else:
        usual = crop_of(book, site)
        need = row.need.otherwise(usual.need) if row.need.value is None else _need_held_to(book, row.need, site.crop)
        crop = Crop(site.crop, usual.kind, need, row.other_n.otherwise(site.other_n))
    if more_than(noted := crop_names.nitrogen_named(row.other_nutrients), crop.other_n).value:
        return crop._replace(other_n=reconciled(book, crop.other_n, noted, "that year's other nutrients"))
    return crop


def part_in(site: SeptageField, row: Season) -> Choice[Harvest]:
    return part_of(row) if _is_another_crop(site, row) else row.part.otherwise(part_of(site))


_PARTS_NAMED = {
    Harvest.ROOTS: crop_names.ROOTS,
    Harvest.TOUCHING: crop_names.ON_THE_SOIL,
    Harvest.TURF: crop_names.TURF,
}


def part_held_to(book: Book, site: SeptageField, row: Season) -> Choice[Harvest]:
    """What is harvested, against the crop's name."""
    name = row.crop if row.crop.value else site.crop
    named = next((part for part, words in _PARTS_NAMED.items() if words & crop_names.words_in(name.text)), None)
    return reconciled(book, part_in(site, row), Choice(named, parts=(name,)), f"the crop's name, “{name.text}”")
