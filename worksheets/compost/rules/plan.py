"""NR 502.12(13): what the plan of operation must contain, apart from par. (g), which is in `plan_sizes`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from core.model.answers import statements
from core.model.book import Book
from core.model.records import inputs
from core.model.writing import Written
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, attest, complete, require, worst
from core.values.logic import Fact, all_of, answered, any_of, asking_for, more_than
from core.values.texts import is_placeholder
from core.values.traced import Traced
from worksheets.compost.calc import materials
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.calc.materials import feedstocks, yearly_tons, yearly_volume
from worksheets.compost.calc.mixes import all_mixes, materials_in, mix_moisture, mix_ratio, unmixed
from worksheets.compost.calc.production import has_quantity, loads_in, tonnage
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.logs import Bags, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.records.piles import Pad, Surface
from worksheets.compost.records.plan import Narrative
from worksheets.compost.rules.applicability import excused_from, if_owed
from worksheets.compost.rules.operating_standards import ask_for_its_mix
from worksheets.compost.rules.pad import pad_material
from worksheets.compost.terms import Duty, all_listed
from worksheets.shared.map.records import Layer, footprint, or_drawn, shapes_on
from worksheets.shared.site.facility import Site
from worksheets.shared.site.windrows import Pile, Stage

_ESTIMATE_MISSED = 2
"""No rule sets it. A year's receipts contradict the plan's estimate once they are this many times as much."""


_NONE = re.compile(r"\W*(?:there (?:is|are|will be) )?(?:none|nothing|no(?: \w+){0,2})(?: (?:is )?\w+ed)?\W*", re.I)


_SURFACE_WORDS = {
    Surface.ASPHALT: re.compile(r"\b(?:asphalt|bitumin|blacktop|hot.mix|HMA\b)", re.I),
    Surface.CONCRETE: re.compile(r"\b(?:concrete|cement)", re.I),
    Surface.CLAY: re.compile(r"\bclay", re.I),
}


def _says_none(answer: Written) -> bool:
    """Whether the whole answer is a denial, such as “None” or “No waste expected”."""
    said = [each for each in answer.statements if not is_placeholder(each)]
    return bool(said) and all(_NONE.fullmatch(each) for each in said)


def _described(*answers: Written) -> Fact:
    """Whether each is answered, for things that every site has, so that “None” is no description."""
    return all_of(*(asking_for(each) if _says_none(each) else answered(each) for each in answers))


@rule("compost.plan-exemption", "NR 502.12(13)", "Excused: plan of operation")
def plan_exemption(book: Book) -> Verdict | None:
    """Only a new or expanded site that is nonexempt, or exempt under sub. (7), needs a plan of operation."""
    return excused_from(book, Duty.PLAN)


def property_location(book: Book) -> list[Traced[Any]]:
    """The entries that say where the property is."""
    return inputs(book.form(Site), omit=[Site.name, Site.premises])


@rule("compost.plan-a", "NR 502.12(13)(a)", "(a) Location")
def location(book: Book) -> Verdict:
    """The plan must say where the property is."""
    return complete(*property_location(book))


def _far_more_received(book: Book, feedstock: Feedstock) -> Iterator[Objection]:
    """Only this year and the last count, since a plan may be for a site that has since shrunk."""
    this_year = book.as_of.or_earliest.year
    for year in (this_year - 1, this_year):
        loads = [each for each in loads_in(book, feedstock, year) if has_quantity(each)]
        tons = tonnage("Received", loads, materials.density(book, feedstock)).tons
        far_more = more_than(tons, feedstock.yearly * _ESTIMATE_MISSED)
        if far_more.is_true:
            yield Objection(f"The receipts for {year} come to {tons}, and {feedstock.yearly} is expected.", far_more)


@rule("compost.plan-b", "NR 502.12(13)(b)", "(b) The project")
def project(book: Book) -> Verdict:
    """The plan must describe the project and the area served, name every material, and estimate the tons and the volume
    handled in a year.
    """
    plan = book.form(Narrative)
    estimates = (upheld(book, answered(each.name, each.yearly), _far_more_received, each) for each in feedstocks(book))
    described = answered(yearly_tons(book), yearly_volume(book)) & _described(plan.project, plan.area_served)
    return require(all_of(described, all_listed(book), *estimates), "Correct the tons expected per year.")


def _not_on_the_map(book: Book, attached: Traced[Any]) -> Iterator[Objection]:
    """The map is the only drawing unless one is attached."""
    if attached.value or compost_site(book) is None:
        return
    lacking = [each.label.lower() for each in (Layer.PROPERTY, Layer.ROUTE) if not shapes_on(book, each)]
    active = book.where(Pile, Pile.stage, Stage.ACTIVE)
    lacking += [book.name(pile) for pile in active if footprint(book, pile) is None]
    if lacking:
        words = f"No drawing is attached, and the site map lacks: {'; '.join(lacking)}."
        yield Objection(words, Fact(True, parts=(attached,)))


@rule("compost.plan-c", "NR 502.12(13)(c)", "(c) The facility")
def facility(book: Book) -> Verdict:
    """The plan must describe and draw the facility: its piles, traffic, process flow, boundaries and haul routes, and
    the use of land within {SiteLaw.land_use_radius}.
    """
    plan = book.form(Narrative)
    drawn = answered(or_drawn(plan.drawings, compost_site(book)))
    shown = upheld(book, plan.drawings_show, _not_on_the_map, plan.drawings)
    described = require(_described(plan.facility, plan.routes, plan.land_use) & drawn)
    return worst(described, attest(shown, fix="Add what the drawings lack."))


def _plastic_bags(book: Book, answer: Written) -> Iterator[Objection]:
    """Loads in plastic bags have to be debagged, and leave waste to be disposed of."""
    if _says_none(answer):
        for load in book.where(Receipt, Receipt.bags, Bags.PLASTIC):
            yield from shown_by(book, load, load.bags.is_(Bags.PLASTIC))


@rule("compost.plan-d", "NR 502.12(13)(d)", "(d) Preparing the material")
def preparation(book: Book) -> Verdict:
    """The plan must say how material is prepared before it is mixed in, such as by debagging or grinding."""
    plan = book.form(Narrative)
    stated = upheld(book, answered(plan.preparation), _plastic_bags, plan.preparation)
    return require(stated, "Describe how loads are debagged.")


@rule("compost.feedstock-data", "NR 502.12(13)(e)", "Data for a raw material", each=feedstocks)
def raw_material_data(book: Book, feedstock: Feedstock) -> Verdict:
    """The plan must give each raw material's carbon, nitrogen, moisture and pH, from a laboratory or the literature."""
    entered = answered(
        feedstock.name,
        materials.carbon(book, feedstock),
        materials.nitrogen(book, feedstock),
        materials.moisture(book, feedstock),
        feedstock.ph,
        feedstock.source,
    )
    return if_owed(book, Duty.PLAN, require(entered & materials.literature_fits(feedstock)))


@rule("compost.impossible-carbon", "NR 502.12(13)(e)", "Carbon that is not credible", each=feedstocks)
def impossible_carbon(book: Book, feedstock: Feedstock) -> Verdict | None:
    """This is Headland's own check. A figure of more than {ProcessLaw.credible_carbon} carbon is not credible for a raw
    material.
    """
    too_high = more_than(materials.carbon(book, feedstock), ProcessLaw.of(book).credible_carbon)
    return advise(too_high, "No such material holds this much carbon, and it overstates C:N. Enter a measured value.")


def _mixes_and_unmixed(book: Book) -> Sequence[Mix | Feedstock]:
    return [*all_mixes(book), *unmixed(book)]


@rule("compost.mix-data", "NR 502.12(13)(f)", "Data for a mix", each=_mixes_and_unmixed)
def mix_data(book: Book, mix: Mix | Feedstock) -> Verdict:
    """The plan must propose a mix for its materials, with the mix's carbon, nitrogen, moisture and pH.

    Where the mix's pH is not measured, the range of its ingredients' is the calculation.
    """
    if isinstance(mix, Feedstock):
        return if_owed(book, Duty.PLAN, ask_for_its_mix(book, mix))
    of_ingredients = [each.ph for each in materials_in(book, mix)]
    ph = any_of(answered(mix.ph), answered(*of_ingredients)) if of_ingredients else answered(mix.ph)
    named = answered(*(row.mix for row in book.rows(Ingredient)))
    return if_owed(book, Duty.PLAN, complete(mix_ratio(book, mix), mix_moisture(book, mix), ph, named))


@rule("compost.plan-h", "NR 502.12(13)(h)", "(h) Process control")
def process_control(book: Book) -> Verdict:
    """The plan must say how C:N, temperature, moisture, oxygen, pH and stability are measured and kept in range, how
    piles are kept aerobic, and what is done about odors and upsets.
    """
    plan = book.form(Narrative)
    parameters = (plan.ratio, plan.temperature, plan.moisture, plan.oxygen, plan.ph, plan.stability)
    return require(_described(*parameters, plan.aerobic, plan.upsets))


@rule("compost.plan-i", "NR 502.12(13)(i)", "(i) Vehicles and equipment")
def vehicles_and_equipment(book: Book) -> Verdict:
    """The plan must describe the vehicles that haul material, and the equipment that turns, mixes and screens it."""
    plan = book.form(Narrative)
    return require(_described(plan.vehicles, plan.equipment))


@rule("compost.plan-j", "NR 502.12(13)(j)", "(j) Markets")
def markets(book: Book) -> Verdict:
    """The plan must discuss the likely markets for the compost, and what those markets require of it."""
    plan = book.form(Narrative)
    return require(_described(plan.markets) & answered(plan.specifications))


def _waste_with_nowhere_to_go(book: Book, disposal: Written, residue: Written) -> Iterator[Objection]:
    yield from _plastic_bags(book, disposal)
    if _says_none(disposal) and residue.is_answer and not _says_none(residue):
        yield Objection("The plan itself lists waste that will not compost.", Fact(True, parts=(residue,)))


@rule("compost.plan-k", "NR 502.12(13)(k)", "(k) Waste that will not compost")
def noncompostable_waste(book: Book) -> Verdict:
    """The plan must name any waste that will not compost, and each facility that will dispose of it."""
    plan = book.form(Narrative)
    residue = upheld(book, answered(plan.residue), _plastic_bags, plan.residue)
    disposal = upheld(book, answered(plan.disposal), _waste_with_nowhere_to_go, plan.disposal, plan.residue)
    return require(residue & disposal, "Name the waste, and where it goes.")


def _surfaces_in(text: str) -> list[Surface]:
    return [surface for surface, words in _SURFACE_WORDS.items() if words.search(text)]


def _another_pad(book: Book, answer: Written) -> Iterator[Objection]:
    """What the writer typed in the body decides. A heading counts only where that names no material."""
    yield from failures(book, pad_material)
    pad = book.form(Pad)
    typed = statements(answer.passage, lambda span: "" if span.live else span.text)
    named = _surfaces_in(" ".join(typed)) or _surfaces_in(answer.text)
    if named and pad.surface.is_(*_SURFACE_WORDS).is_true and pad.surface.is_(*named).is_false:
        words = f"Its material is {pad.surface.text.lower()}, but the plan describes {named[0].label.lower()}."
        yield from shown_by(book, pad, Fact(True, parts=(pad.surface,)), words)


@rule("compost.plan-l", "NR 502.12(13)(L)", "(L) The pad")
def pad_design(book: Book) -> Verdict:
    """Where a pad is required, the plan must specify its materials, thicknesses and tests, and how building it is
    documented.
    """
    plan = book.form(Narrative)
    specified = upheld(book, _described(plan.pad), _another_pad, plan.pad)
    return if_owed(book, Duty.PAD, require(specified, "Make this paragraph and the Sizing page agree."))


def _sampling_is_owed(book: Book, answer: Written) -> Iterator[Objection]:
    if _says_none(answer) and owes(book, Duty.SAMPLING).is_true:
        yield Objection("A nonexempt site has to sample its compost.", Fact(True, parts=(answer,)))


@rule("compost.plan-m", "NR 502.12(13)(m)", "(m) Sampling")
def sampling(book: Book) -> Verdict:
    """The plan must say how often finished compost will be sampled, and what it will be tested for."""
    plan = book.form(Narrative)
    stated = upheld(book, answered(plan.sampling), _sampling_is_owed, plan.sampling)
    return require(stated, "Give the frequency and the parameters.")


@rule("compost.plan-n", "NR 502.12(13)(n)", "(n) Storm water", rests_on=SiteLaw.storm_water_plan)
def storm_water(book: Book) -> Verdict:
    """The plan must include a storm water pollution prevention plan."""
    return complete(book.form(Narrative).storm_water)


@rule("compost.plan-o", "NR 502.12(13)(o)", "(o) Zoning and permits")
def zoning(book: Book) -> Verdict:
    """The plan must name the local zoning and permits that apply to the site."""
    return complete(book.form(Narrative).zoning)


@rule("compost.plan-p", "NR 502.12(13)(p)", "(p) Amendments")
def amendments(book: Book) -> Verdict:
    """The plan must say how it will be amended if something has to change."""
    return require(_described(book.form(Narrative).amending))
