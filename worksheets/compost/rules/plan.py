"""TODO NR 502.12(13): the plan of operation's own paragraphs. Pars. (e) to (g) are the pages on mixes and sizing."""

from core.model.book import Book
from core.programs.evidence import upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, attest, complete, require, worst
from core.values.logic import Fact, all_of, answered, asking_for
from core.values.traced import Traced
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.calc.materials import yearly_tons, yearly_volume
from worksheets.compost.calc.plan import property_location
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.plan import Narrative
from worksheets.compost.rules import plan_objections as against
from worksheets.compost.rules.applicability import excused_from, if_owed
from worksheets.compost.terms import Duty, all_listed
from worksheets.shared.map.printed import or_drawn


def _described(*answers: Traced[str]) -> Fact:
    """For what every site has, so that “None” is no description of it."""
    return all_of(*(asking_for(each) if against.says_none(each) else answered(each) for each in answers))


@rule("compost.plan-exemption", "NR 502.12(13)", "Excused: plan of operation")
def plan_exemption(book: Book) -> Verdict | None:
    return excused_from(book, Duty.PLAN)


@rule("compost.plan-a", "NR 502.12(13)(a)", "(a) Location")
def location(book: Book) -> Verdict:
    return complete(*property_location(book))


@rule("compost.plan-b", "NR 502.12(13)(b)", "(b) The project")
def project(book: Book) -> Verdict:
    plan = book.form(Narrative)
    listed = book.rows(Feedstock)
    estimates = (upheld(book, answered(each.name, each.yearly), against.more_received, each) for each in listed)
    described = answered(yearly_tons(book), yearly_volume(book)) & _described(plan.project, plan.area_served)
    return require(all_of(described, all_listed(book), *estimates), "Correct the tons expected a year.")


@rule("compost.plan-c", "NR 502.12(13)(c)", "(c) The facility")
def facility(book: Book) -> Verdict:
    plan = book.form(Narrative)
    drawn = answered(or_drawn(plan.drawings, compost_site(book)))
    shown = upheld(book, plan.drawings_show, against.not_on_the_map, plan.drawings)
    described = require(_described(plan.facility, plan.routes, plan.land_use) & drawn)
    return worst(described, attest(shown, fix="Add what the drawings lack."))


@rule("compost.plan-d", "NR 502.12(13)(d)", "(d) Preparing the material")
def preparation(book: Book) -> Verdict:
    plan = book.form(Narrative)
    stated = upheld(book, answered(plan.preparation), against.plastic_bags, plan.preparation)
    return require(stated, "Describe how loads are debagged.")


@rule("compost.plan-h", "NR 502.12(13)(h)", "(h) Process control")
def process_control(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(
        _described(
            plan.ratio, plan.temperature, plan.moisture, plan.oxygen, plan.ph, plan.stability, plan.aerobic, plan.upsets
        )
    )


@rule("compost.plan-i", "NR 502.12(13)(i)", "(i) Vehicles and equipment")
def vehicles_and_equipment(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(_described(plan.vehicles, plan.equipment))


@rule("compost.plan-j", "NR 502.12(13)(j)", "(j) Markets")
def markets(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(_described(plan.markets) & answered(plan.specifications))


@rule("compost.plan-k", "NR 502.12(13)(k)", "(k) Waste that will not compost")
def residue(book: Book) -> Verdict:
    plan = book.form(Narrative)
    residue = upheld(book, answered(plan.residue), against.plastic_bags, plan.residue)
    disposal = upheld(book, answered(plan.disposal), against.waste_with_nowhere_to_go, plan.disposal, plan.residue)
    return require(residue & disposal, "Name the waste, and where it goes.")


@rule("compost.plan-l", "NR 502.12(13)(L)", "(L) The pad")
def pad(book: Book) -> Verdict:
    plan = book.form(Narrative)
    specified = upheld(book, _described(plan.pad), against.another_pad, plan.pad)
    return if_owed(book, Duty.PAD, require(specified, "Make this paragraph and the Sizing page agree."))


@rule("compost.plan-m", "NR 502.12(13)(m)", "(m) Sampling")
def sampling(book: Book) -> Verdict:
    plan = book.form(Narrative)
    stated = upheld(book, answered(plan.sampling), against.sampling_is_owed, plan.sampling)
    return require(stated, "Give the frequency and the parameters.")


@rule("compost.plan-n", "NR 502.12(13)(n)", "(n) Storm water", rests_on=SiteLaw.storm_water_plan)
def storm_water(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return complete(plan.storm_water)


@rule("compost.plan-o", "NR 502.12(13)(o)", "(o) Zoning and permits")
def zoning(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return complete(plan.zoning)


@rule("compost.plan-p", "NR 502.12(13)(p)", "(p) Amendments")
def amendments(book: Book) -> Verdict:
    plan = book.form(Narrative)
    return require(_described(plan.amending))
