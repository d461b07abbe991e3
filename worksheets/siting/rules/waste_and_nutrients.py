"""ATCP 51.16: waste and nutrient management, on worksheet 3."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.checking import is_met
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Verdict, advise, complete, exemption, flag, provided, require, when, worst
from core.values.logic import (
    Fact,
    all_of,
    answered,
    any_of,
    at_least,
    at_most,
    equal,
    holds,
    less_than,
    more_than,
    on_total,
)
from core.values.quantities import Quantity, total
from core.values.spellings import normalize_name
from core.values.traced import Traced
from core.values.units import WHOLE
from worksheets.shared.land.fields import CropField, acres_available
from worksheets.shared.law import WasteLaw
from worksheets.shared.map.records import all_fields, or_drawn
from worksheets.shared.replies import Reply
from worksheets.shared.site.animal_units import units_for_thresholds
from worksheets.shared.site.people import Applicant, Owner, Planner, planner_details
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.application import permit_covers
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.calc.waste_and_nutrients import (
    acre_ratio,
    acres_for_spreading,
    checklist_answers_tagged,
    in_tons,
    must_describe_disposal,
    required_ratio,
    volumes_suit_the_herd,
    weighted_acres,
    whole_herd_ratio,
)
from worksheets.siting.records.deadlines import Outcome, Timeline
from worksheets.siting.records.waste_and_nutrients import CHECKLIST, Answer, LandBase
from worksheets.siting.rules.application import permit_exemption
from worksheets.siting.rules.checklist_objections import against_not_applicable, against_yes
from worksheets.storage.calc.capacity import duration, usable_capacity
from worksheets.storage.calc.routing import (
    all_streams,
    has_volume_and_destination,
    herd_is_covered,
    same_measure,
    streams_through,
    worked_out,
    yearly_volume,
)
from worksheets.storage.calc.structures import downstream, is_possible, storages
from worksheets.storage.records.sources import WasteSource
from worksheets.storage.records.structures import PumpOut, Storage

DRAWN_FROM_STOCK = Quantity(Decimal("1.25"))
"""No rule sets it. A year's spreading may be this many times its share, since storage can be drawn down."""


NOT_REQUIRED = "The facility is exempt from the checklist."


def _more_is_spread(book: Book, share: Quantity, change: Traced[str]) -> Iterator[Objection]:
    """Objects where the log or the plan spreads more than this share. A stated change sets aside only the log."""
    records, with_log = spreading_records(book), not change.is_answer
    if share.is_zero:
        yield from records.applications_to_land(with_log=with_log)
        for pump_out in book.rows(PumpOut):
            yield from shown_by(book, pump_out, pump_out.to_field)
    elif share.value != WHOLE.value and (streams := all_streams(book)):
        made = total(in_tons(each.yearly, each.measure.value).given(each.measure) for each in streams)
        stated = (made * share / WHOLE).named("That share of the yearly waste", "tons", 0)
        for period, tons in records.tons_spread(with_log=with_log).items():
            spread = Quantity(tons).named(period, "tons", 0)
            if more_than(spread, stated * DRAWN_FROM_STOCK).is_true:
                yield Objection(f"{period}: {spread}. {stated.label}: {stated}.", answered(share))


@derived
def share_is_borne_out(book: Book) -> Fact:
    """Whether the share applied to land is entered, and the log and the plan spread no more than that."""
    land = book.form(LandBase)
    return upheld(book, answered(land.spread), _more_is_spread, land.spread, land.change)


def _is_under_checklist_size(book: Book) -> Fact:
    return less_than(units_for_thresholds(book), WasteLaw.of(book).checklist_size)


def _is_accounted_for(book: Book) -> Fact:
    land = book.form(LandBase)
    whole = on_total(
        [land.spread, land.sold, land.other], "The three shares together", lambda shares: at_most(shares, WHOLE)
    )
    return equal(whole.actual, WHOLE) & share_is_borne_out(book) if whole.is_true else whole


@derived
def is_exempt_from_checklist(book: Book) -> Fact:
    spreads = more_than(book.form(LandBase).spread, 0)
    if spreads.is_false:
        return (
            _is_under_checklist_size(book) & (~spreads).said("No waste is applied to land.") & _is_accounted_for(book)
        )
    return _is_under_checklist_size(book) & at_least(acre_ratio(book), required_ratio(book)) & share_is_borne_out(book)


def files_checklist(book: Book) -> Fact:
    anyway = book.form(LandBase).files_anyway
    return anyway if anyway.is_true else ~is_exempt_from_checklist(book)


def against_answer(book: Book, answer: Answer) -> Iterator[Objection]:
    if answer.reply.is_(Reply.NOT_APPLICABLE).is_true:
        yield from against_not_applicable(book, answer.id)
    # Fields that lack a current test may be covered by another of the three ways.
    elif answer.id != "3a" or not any(
        each.reply.is_(Reply.YES).is_true for each in checklist_answers_tagged(book, "interim")
    ):
        yield from against_yes(book, answer.id)


Objections = Callable[[Book, Answer], Iterator[Objection]]


def answer_holds(book: Book, answer: Answer, objections: Objections) -> Fact:
    agreed = answer.reply.is_(Reply.YES, Reply.NOT_APPLICABLE)
    stated = agreed.failing_with(f"Question {answer.id} is answered no.")
    return upheld(book, stated, objections, answer) if stated.is_true else stated


def statements_made(book: Book) -> list[Answer]:
    """The answers that must hold. A way of finding soil nutrient levels that is not used states nothing."""
    soil = checklist_answers_tagged(book, "soil")
    return [each for each in checklist_answers_tagged(book) if each not in soil or each.reply.is_(Reply.YES).is_true]


def answers_are_true(book: Book, objections: Objections) -> Verdict:
    soil = checklist_answers_tagged(book, "soil")
    all_agreed = all_of(*(answer_holds(book, answer, objections) for answer in statements_made(book)))
    one_way = any_of(*(answer.reply.is_(Reply.YES) for answer in soil))
    tested = one_way.failing_with("No way of finding soil nutrient levels is answered yes.")
    if book.form(LandBase).spread.is_zero:
        tested = share_is_borne_out(book)
    whole = all_of(all_agreed, tested, answered(*(answer.reply for answer in soil)))
    fix = "Revise the nutrient management plan until each answer is true. The State's checklist has no box for no."
    return require(whole, fix)


@rule("siting.checklist", "ATCP 51.16(1)(a)2.", "Nutrient checklist (NRCS 590, September 2005)", rests_on=CHECKLIST)
def checklist(book: Book) -> Verdict:
    """Unless the facility is exempt, each question of the nutrient management checklist must be truly answered yes or
    not applicable, with a yes to one way of finding soil nutrient levels.
    """
    return when(files_checklist(book), answers_are_true(book, against_answer), NOT_REQUIRED)


def independent_planner(book: Book) -> Verdict:
    planner, applicant = book.form(Planner), book.form(Applicant)
    operators = (applicant.legal_name, applicant.signer, *(owner.name for owner in book.rows(Owner)))
    same = [name for name in operators if name.value and normalize_name(name.text) == normalize_name(planner.name.text)]
    other = holds(
        not same, planner.name, otherwise=f"{planner.name.text} is also the applicant, its signer or an owner."
    )
    independent = all_of(~planner.is_operator, other, answered(*planner_details(planner)))
    return require(independent, "Have a qualified planner who is not the operator complete the checklist.")


@rule("siting.planner", "ATCP 51.16(1)(a)2.", "A qualified planner other than the operator")
def planner_is_independent(book: Book) -> Verdict:
    """Unless the facility is exempt, a qualified nutrient management planner other than the operator must complete the
    checklist.
    """
    return when(files_checklist(book), independent_planner(book), NOT_REQUIRED)


def _soil_tests_assumed(book: Book) -> bool:
    assumed = any(answer.reply.is_(Reply.YES).is_true for answer in checklist_answers_tagged(book, "interim"))
    return assumed and files_checklist(book).is_true and not is_met(book, waste_permit_exemption)


@rule("siting.soil-sampling", "ATCP 51.16(1)(a)2.", "Soil tests that were assumed", rests_on=CHECKLIST)
def soil_sampling(book: Book) -> Verdict | None:
    """Fields whose soil nutrient levels were assumed or estimated must be sampled within {WasteLaw.sampling_deadline}
    of approval, and the plan revised.
    """
    message = f"Sample those fields within {WasteLaw.of(book).sampling_deadline} of approval, and revise the plan."
    return advise(holds(_soil_tests_assumed(book), otherwise=""), message)


def sampling_deadlines(book: Book) -> Sequence[Deadline]:
    dates = book.form(Timeline)
    if not (_soil_tests_assumed(book) and dates.decided.is_answer and dates.outcome.is_(Outcome.GRANTED).is_true):
        return []
    due = dates.decided.plus(WasteLaw.of(book).sampling_deadline)
    return [Deadline("Sample the fields whose soil tests were assumed", "Worksheet 3, part C", "Operator", due)]


@rule("siting.checklist-exemption", "ATCP 51.16(1)(c)", "Exemption from the nutrient checklist")
def checklist_exemption(book: Book) -> Verdict:
    """A facility under {WasteLaw.checklist_size} needs no checklist if it spreads no waste, or has enough acres for
    each animal unit: {WasteLaw.acre_ratios[cattle].text} for cattle, {WasteLaw.acre_ratios[swine].text} for swine,
    {WasteLaw.acre_ratios[sheep-goats].text} for sheep and goats, {WasteLaw.acre_ratios[chickens-ducks].text} for
    chickens and ducks, or {WasteLaw.acre_ratios[turkeys].text} for turkeys.
    """
    return exemption(is_exempt_from_checklist(book), "The checklist is not required.", "The checklist is required.")


@rule(
    "siting.ratio-divisor",
    "ATCP 51.16(1)(c)",
    "The exemption rests on the form's divisor",
    rests_on=WasteLaw.worksheet_lines,
)
def ratio_divisor(book: Book) -> Verdict | None:
    """Headland's own check points out an exemption that holds only because the form leaves out the animal units whose
    waste is not spread.
    """
    spreads = more_than(book.form(LandBase).spread, 0)
    only_by_share = is_exempt_from_checklist(book) & spreads & less_than(whole_herd_ratio(book), required_ratio(book))
    message = "The exemption holds only if waste that is not spread is left out. Confirm that, or file the checklist."
    return flag(only_by_share, message, decisive=~files_checklist(book))


@rule("siting.mixed-species", "ATCP 51.16(1)(c)", "Acres for mixed species")
def mixed_species(book: Book) -> Verdict | None:
    """Headland's own check points out a mixed herd that misses the strictest ratio of acres, but would be exempt if
    each species had its own.
    """
    enough = at_least(acres_for_spreading(book), weighted_acres(book))
    message = (
        "The acres would do if each species had its own ratio, but the rule gives no such method. File the checklist."
    )
    return advise(_is_under_checklist_size(book) & ~is_exempt_from_checklist(book) & enough, message)


@rule("siting.waste-covers-herd", "ATCP 51.16(2)", "Waste is stated for the whole herd requested")
def waste_covers_herd(book: Book) -> Verdict:
    """Worksheet 3 must state the waste of the whole herd requested, counting each animal once. Each source that is
    worked out must have its volume and its destination.
    """
    covered = herd_is_covered(book) & volumes_suit_the_herd(book)
    verdict = require(covered, "Estimate the waste at the full size requested, counting each animal once.")
    stated = all_of(*(has_volume_and_destination(book, each) for each in worked_out(book)))
    return provided(stated, verdict, "Correct the waste sources first.")


def typed_waste_sources(book: Book) -> Sequence[WasteSource]:
    return book.rows(WasteSource)


@rule(
    "siting.waste-source",
    "ATCP 51.16(2)",
    "A waste source and where it goes",
    each=typed_waste_sources,
    rests_on=WasteLaw.worksheet_lines,
)
def waste_source(book: Book, source: WasteSource) -> Verdict:
    """Worksheet 3 must give each source's type and yearly volume, and either the storage that it enters or that it is
    not stored.
    """
    return require(has_volume_and_destination(book, source), "Send it to one standing storage, in that storage's unit.")


@rule(
    "siting.storage-duration",
    "ATCP 51.16(2)",
    "Storage duration is stated",
    each=storages,
    rests_on=WasteLaw.worksheet_lines,
)
def storage_duration(book: Book, structure: Structure) -> Verdict:
    """Worksheet 3 must state how many days of its waste each storage holds. It sets no minimum."""
    link, route = book.slot(Storage, structure).flows_to, downstream(book, structure)
    onward = all_of(
        holds(structure not in route, link, otherwise="Its waste flows in a circle."),
        holds(
            all(each in storages(book) for each in route),
            link,
            otherwise="It empties into something that will not be waste storage.",
        ),
    )
    days, volume = duration(book, structure), yearly_volume(book, structure)
    stated = answered(days).said(lambda: f"It holds {days} of its waste.")
    if more_than(volume, 0).is_false:
        stated = answered(usable_capacity(book, structure)).said("It receives no waste in a normal year.")
    alike = all_of(*(same_measure(book, stream, structure) for stream in streams_through(book, structure)))
    return require(
        onward & alike & is_possible(book, structure) & stated,
        "Correct its dimensions, its route or the units of its sources.",
    )


@rule("siting.disposal-shares", "ATCP 51.16(2)", "All waste is accounted for", rests_on=WasteLaw.worksheet_lines)
def disposal_shares(book: Book) -> Verdict:
    """The shares of the waste that are spread, sold and otherwise disposed of must add up to the whole, and other ways
    of disposal must be described.
    """
    land = book.form(LandBase)
    described = answered(land.other_ways) if must_describe_disposal(land) else answered()
    return require(
        _is_accounted_for(book) & described, "Make lines 2a, 2b and 2c add up, and agree with what is spread."
    )


@rule("siting.land-base", "ATCP 51.16(2)", "Acres and a map for spreading")
def land_base(book: Book) -> Verdict:
    """A facility that spreads waste must state the acres of cropland now available for it, and include a map of that
    land.
    """
    land = book.form(LandBase)
    acres = acres_for_spreading(book)
    some = more_than(acres, 0)
    stated = (
        complete(acres, or_drawn(land.spreading_map, all_fields(book)))
        if not some.is_false
        else require(some, "Waste that is spread needs land.")
    )
    if not land.acres.is_blank and book.rows(CropField):
        remedy = Remedy("Take the acres from the fields", [(land, LandBase.acres, None)])
        listed = at_most(land.acres, acres_available(book))
        stated = worst(stated, require(listed, "The fields listed add up to less.", remedies=lambda: [remedy]))
    verdict = when(more_than(land.spread, 0), stated, "No waste is applied to land.")
    return provided(share_is_borne_out(book), verdict, "Correct line 2a.") if land.spread.is_zero else verdict


@rule("siting.waste-permit-exemption", "ATCP 51.16(4)", "WPDES exemption from worksheet 3")
def waste_permit_exemption(book: Book) -> Verdict:
    """A WPDES permit for the same facility, and for at least the animal units requested, stands in for the nutrient
    management standards if a copy is enclosed.
    """
    return permit_exemption(permit_covers(book), "worksheet 3")
