"""NR 502.12(13): the plan of operation's own paragraphs. Pars. (e) to (g) are the pages on mixes and sizing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from core.layout.blocks import Block, Hint, Prose, Section, inputs
from core.model.book import Book, has_rows
from core.model.fields import FilesField, TextField, YesNoField
from core.model.records import Form
from core.programs.evidence import upheld
from core.rules.verdicts import Verdict, attest, complete, require, worst
from core.values.logic import Fact, all_of, answered, asking_for
from core.values.quantities import Quantity, total
from core.values.traced import Traced
from worksheets.compost import materials
from worksheets.compost import plan_objections as against
from worksheets.compost.law import SiteLaw
from worksheets.compost.materials import Feedstock
from worksheets.compost.tier import all_listed, duty_sheet, folding, if_owed, owes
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


def _all_materials(book: Book, amount: Callable[[Feedstock], Quantity]) -> Quantity:
    feedstocks = book.rows(Feedstock)
    return total(map(amount, feedstocks)).given(has_rows(Feedstock, feedstocks))


def yearly_tons(book: Book) -> Quantity:
    return _all_materials(book, lambda each: each.yearly).named("Material expected a year, by weight", "tons", 0)


def yearly_volume(book: Book) -> Quantity:
    yards = _all_materials(book, lambda each: materials.yearly_yards(book, each))
    return yards.named("Material expected a year, by volume", "cy", 0)


def _location(book: Book) -> list[Traced[Any]]:
    return inputs(book.form(Site), omit=[Site.name, Site.premises])


# fmt: off
PARAGRAPHS = (
    Paragraph("a", "Location", lambda book, _: _location(book)),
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


def _described(*answers: Traced[str]) -> Fact:
    """For what every site has, so that “None” is no description of it."""
    return all_of(*(asking_for(each) if against.says_none(each) else answered(each) for each in answers))


@PLAN.rule("compost.plan-a", "NR 502.12(13)(a)", "(a) Location")
def location(book: Book) -> Verdict:
    return complete(*_location(book))


@PLAN.rule("compost.plan-b", "NR 502.12(13)(b)", "(b) The project")
def project(book: Book) -> Verdict:
    plan = book.form(Narrative)
    listed = book.rows(Feedstock)
    estimates = (upheld(book, answered(each.name, each.yearly), against.more_received, each) for each in listed)
    described = answered(yearly_tons(book), yearly_volume(book)) & _described(plan.project, plan.area_served)
    return require(all_of(described, all_listed(book), *estimates), "Correct the tons expected a year.")


@PLAN.rule("compost.plan-c", "NR 502.12(13)(c)", "(c) The facility")
def facility(book: Book) -> Verdict:
    plan = book.form(Narrative)
    drawn = answered(or_drawn(plan.drawings, compost_site(book)))
    shown = upheld(book, plan.drawings_show, against.not_on_the_map, plan.drawings)
    described = require(_described(plan.facility, plan.routes, plan.land_use) & drawn)
    return worst(described, attest(shown, fix="Add what the drawings lack."))


@PLAN.rule("compost.plan-d", "NR 502.12(13)(d)", "(d) Preparing the material")
def preparation(book: Book) -> Verdict:
    plan = book.form(Narrative)
    stated = upheld(book, answered(plan.preparation), against.plastic_bags, plan.preparation)
    return require(stated, "Describe how loads are debagged.")


@PLAN.rule("compost.plan-h", "NR 502.12(13)(h)", "(h) Process control")
def process_control(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(
        _described(
            plan.ratio, plan.temperature, plan.moisture, plan.oxygen, plan.ph, plan.stability, plan.aerobic, plan.upsets
        )
    )


@PLAN.rule("compost.plan-i", "NR 502.12(13)(i)", "(i) Vehicles and equipment")
def vehicles_and_equipment(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(_described(plan.vehicles, plan.equipment))


@PLAN.rule("compost.plan-j", "NR 502.12(13)(j)", "(j) Markets")
def markets(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(_described(plan.markets) & answered(plan.specifications))


@PLAN.rule("compost.plan-k", "NR 502.12(13)(k)", "(k) Waste that will not compost")
def residue(book: Book) -> Verdict:
    plan = book.form(Narrative)
    residue = upheld(book, answered(plan.residue), against.plastic_bags, plan.residue)
    disposal = upheld(book, answered(plan.disposal), against.waste_with_nowhere_to_go, plan.disposal, plan.residue)
    return require(residue & disposal, "Name the waste, and where it goes.")


@PLAN.rule("compost.plan-l", "NR 502.12(13)(L)", "(L) The pad")
def pad(book: Book) -> Verdict:
    plan = book.form(Narrative)
    specified = upheld(book, _described(plan.pad), against.another_pad, plan.pad)
    return if_owed(book, "pad", require(specified, "Make this paragraph and the Sizing page agree."))


@PLAN.rule("compost.plan-m", "NR 502.12(13)(m)", "(m) Sampling")
def sampling(book: Book) -> Verdict:
    plan = book.form(Narrative)
    stated = upheld(book, answered(plan.sampling), against.sampling_is_owed, plan.sampling)
    return require(stated, "Give the frequency and the parameters.")


@PLAN.rule("compost.plan-n", "NR 502.12(13)(n)", "(n) Storm water", rests_on=SiteLaw.storm_water_plan)
def storm_water(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return complete(plan.storm_water)


@PLAN.rule("compost.plan-o", "NR 502.12(13)(o)", "(o) Zoning and permits")
def zoning(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return complete(plan.zoning)


@PLAN.rule("compost.plan-p", "NR 502.12(13)(p)", "(p) Amendments")
def amendments(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(_described(plan.amending))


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
