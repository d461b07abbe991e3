"""NR 502.12(13): the plan of operation's own paragraphs. Pars. (e) to (g) are the pages on mixes and sizing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from core.book import Book, has_rows
from core.fields import FilesField, TextField, YesNoField
from core.layout import Block, Hint, Prose, Section, inputs
from core.quantities import Quantity, total
from core.records import Form
from core.traced import Traced
from core.verdicts import Verdict, attest, complete, worst
from worksheets.compost import materials
from worksheets.compost.law import SiteLaw
from worksheets.compost.materials import Feedstock
from worksheets.compost.tier import duty_sheet, folding, if_owed, owes
from worksheets.map.printed import compost_drawings, or_drawn
from worksheets.map.records import compost_site
from worksheets.site.facility import Site

PLAN = duty_sheet("plan", "Plan of operation", "NR 502.12(13)", "plan")


def _ask(label: str, prompt: str) -> TextField:
    return TextField(label, long=True, help=prompt)


class Narrative(Form, table="compost-plan", title="Plan of operation"):
    project = _ask("The project", "What will be built, and why?")
    area_served = _ask("Area served", "Which communities or customers will send material?")
    facility = _ask("The facility", "Where are the piles, and how do material and traffic move through the site?")
    routes = _ask("Haul routes", "By which roads does material come and compost leave?")
    land_use = _ask("Land use nearby", "What is the land around the site used for today?")
    drawings = FilesField("Drawings")
    drawings_show = YesNoField(
        "They show the piles, traffic, process flow, boundaries, haul routes and nearby land use"
    )
    preparation = _ask("Preparing the material", "How is it debagged, sorted and ground before it goes in?")
    ratio = _ask("C:N ratio", "How is it measured, and what is done to keep it in range?")
    temperature = _ask("Temperature", "With what, where and how often is it read? What is done about it?")
    moisture = _ask("Moisture", "How is it tested and corrected?")
    oxygen = _ask("Oxygen", "How is it tested and corrected?")
    ph = _ask("pH", "How is it tested and corrected?")
    stability = _ask("Stability", "How is it known that a batch is done?")
    aerobic = _ask(
        "Keeping piles aerobic", "Give the turning equipment and frequency, or the blowers and residence time."
    )
    upsets = _ask("Odors and upsets", "What is done when a pile smells, overheats or stalls?")
    vehicles = _ask("Vehicles", "What brings material in, and takes compost away?")
    equipment = _ask("Equipment", "What turns, mixes and screens it?")
    markets = _ask("Markets", "Who is likely to use the compost?")
    specifications = _ask(
        "What those markets require", "Nutrients, pH, particle size, appearance, water holding and so on."
    )
    residue = _ask("Waste that will not compost", "Bags, screenings and the like: what, and about how much?")
    disposal = _ask("Where that waste goes", "Give each disposal facility's name and location.")
    pad = _ask(
        "Pad design and construction", "Give its materials, thicknesses and tests, and how building it is documented."
    )
    sampling = _ask("Sampling of finished compost", "How often, and for which parameters?")
    storm_water = FilesField("Storm water pollution prevention plan")
    zoning = _ask("Local zoning and permits", "Which apply, and where does each stand?")
    amending = _ask("Amending the plan", "How will a change be proposed to DNR before it is made?")


class Paragraph(NamedTuple):
    letter: str
    title: str
    entries: Callable[[Book, Narrative], Sequence[Traced[Any]]]

    @property
    def citation(self) -> str:
        return f"NR 502.12(13)({self.letter})"

    @property
    def rule_id(self) -> str:
        return f"compost.plan-{self.letter.lower()}"


def _all_materials(book: Book, amount: Callable[[Feedstock], Quantity]) -> Quantity:
    feedstocks = book.rows(Feedstock)
    return total(map(amount, feedstocks)).given(has_rows(Feedstock, feedstocks))


def yearly_tons(book: Book) -> Quantity:
    return _all_materials(book, lambda each: each.yearly).named("Material expected a year, by weight", "tons", 0)


def yearly_volume(book: Book) -> Quantity:
    yards = _all_materials(book, lambda each: materials.yearly_yards(book, each))
    return yards.named("Material expected a year, by volume", "cy", 0)


# fmt: off
PARAGRAPHS = (
    Paragraph("a", "Location", lambda book, _: inputs(book.form(Site), omit=[Site.name, Site.premises])),
    Paragraph("b", "The project", lambda book, n: [n.project, n.area_served, yearly_tons(book), yearly_volume(book)]),
    Paragraph("c", "The facility", lambda _, n: [n.facility, n.routes, n.land_use, n.drawings, n.drawings_show]),
    Paragraph("d", "Preparing the material", lambda _, n: [n.preparation]),
    Paragraph("h", "Process control", lambda _, n: [
        n.ratio, n.temperature, n.moisture, n.oxygen, n.ph, n.stability, n.aerobic, n.upsets]),
    Paragraph("i", "Vehicles and equipment", lambda _, n: [n.vehicles, n.equipment]),
    Paragraph("j", "Markets", lambda _, n: [n.markets, n.specifications]),
    Paragraph("k", "Waste that will not compost", lambda _, n: [n.residue, n.disposal]),
    Paragraph("L", "The pad", lambda _, n: [n.pad]),
    Paragraph("m", "Sampling", lambda _, n: [n.sampling]),
    Paragraph("n", "Storm water", lambda _, n: [n.storm_water]),
    Paragraph("o", "Zoning and permits", lambda _, n: [n.zoning]),
    Paragraph("p", "Amendments", lambda _, n: [n.amending]),
)
# fmt: on


def _register(paragraph: Paragraph) -> None:
    recalled = SiteLaw.storm_water_plan if paragraph.letter == "n" else None

    @PLAN.rule(paragraph.rule_id, paragraph.citation, f"({paragraph.letter}) {paragraph.title}", rests_on=recalled)
    def check(book: Book) -> Verdict:
        narrative = book.form(Narrative)
        entries, drawings = paragraph.entries(book, narrative), or_drawn(narrative.drawings, compost_site(book))
        verdict = complete(
            *(drawings if each.place and each.place.field is Narrative.drawings else each for each in entries)
        )
        if paragraph.letter == "c":
            verdict = worst(verdict, attest(narrative.drawings_show, fix="Add what the drawings lack."))
        return if_owed(book, "pad", verdict) if paragraph.letter == "L" else verdict


for _paragraph in PARAGRAPHS:
    _register(_paragraph)


def _known(book: Book, letter: str) -> Iterator[Block]:
    """What the workbook already knows, in plain sentences."""
    if letter == "b" and (names := [book.name(each) for each in book.rows(Feedstock)]):
        yield Prose(f"The materials to be composted are: {', '.join(names)}.")
    elif letter == "c":
        yield Hint(f"Land use is described and drawn out to {SiteLaw.of(book).land_use_radius} from the facility.")


@folding(PLAN)
def layout(book: Book) -> Iterator[Block]:
    yield Hint(
        "Write each answer in your own words. Paragraphs (e), (f) and (g) are filled in from the mixes and the sizing."
    )
    for each in PARAGRAPHS:
        excused = (
            "The site is exempt under sub. (7), and needs no pad."
            if each.letter == "L" and not owes(book, "pad").value
            else ""
        )
        blocks = [*_known(book, each.letter), *each.entries(book, book.form(Narrative))]
        yield Section(
            f"({each.letter}) {each.title}",
            blocks,
            citation=each.citation,
            folded=excused,
            anchor=f"plan-{each.letter.lower()}",
        )
        yield from compost_drawings(book) if each.letter == "c" else ()
