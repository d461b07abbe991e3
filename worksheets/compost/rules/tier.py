"""NR 502.12(1) to (7): the site's tier, whether the records bear it out, and the conditions within a tier.

The tiers themselves are defined in `terms`.
"""

from collections.abc import Callable, Iterator, Sequence

from core.model.book import Book
from core.model.records import Record
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.citing import Citation, cite
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, flag, provided, require
from core.values.logic import Fact, all_of, answered, at_most, holds, more_than
from core.values.quantities import total
from worksheets.compost.calc.capacity import excesses, load_volume
from worksheets.compost.calc.drawn import drawn_volume
from worksheets.compost.calc.duties import (
    against_landspreading,
    is_existing_facility,
    owed_under,
    owes,
    tier_is_borne_out,
)
from worksheets.compost.calc.expansion import (
    ASK_FOR_THE_CHANGEOVER,
    apparent_operation,
    changeover_question,
    current_operation,
    current_placement,
    current_volume,
    day_before,
    expansion_is_described,
    is_before_changeover,
    operation_began,
    signs_of_earlier_expansion,
)
from worksheets.compost.calc.materials import feedstocks, yearly_yards
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.calc.production import loads_in, years_with_records
from worksheets.compost.calc.tier import placement, proposed_operation, tier_of
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.materials import Feedstock, MaterialType, Origin
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.plan import Letter
from worksheets.compost.rules.applicability import once_opening_is_known
from worksheets.compost.rules.approvals import comes_first, if_the_proposal_owes, unless_left_from_before
from worksheets.compost.rules.plan_sizes import sizes_agree_with_the_map
from worksheets.compost.rules.quantities import LOADS
from worksheets.compost.terms import FARM_TIERS, ONLY_IF_NEW_OR_EXPANDED, Duty, Tier
from worksheets.shared.map.records import Layer, shapes_on
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.windrows import Pile

_LOOSENESS = 2
"""A load may measure this many times what it takes up once it is mixed in. No rule sets it."""


def _permits_in_force(book: Book) -> Iterator[Objection]:
    for permit in book.rows(Permit) if book.form(Operation).on_farm.is_true else ():
        yield from shown_by(book, permit, permit.in_force)


def _would_owe_more_if_new(book: Book) -> bool:
    scope, tier = proposed_operation(book), tier_of(book)
    return any(owed_under(book, duty, scope, tier).is_true for duty in ONLY_IF_NEW_OR_EXPANDED)


@rule("compost.tier", "NR 502.12(1) to (7)", "The site's tier")
def tier_is_known(book: Book) -> Verdict:
    """A site's materials and the most that it holds raw or in process set its tier, and its records must keep within
    that tier. The capacities are {SiteLaw.small_site} for a small site, {SiteLaw.farm_site} for a farm that takes
    off-site material, {SiteLaw.yard_site} for a yard site and {SiteLaw.sscm_site} for a source-separated site.
    """
    tier, operation = tier_of(book), book.form(Operation)
    if tier.is_(Tier.OTHER).is_true:
        message = "This site falls under NR 502.08, which Headland does not cover. Ask DNR how to apply."
        return Verdict(Status.NEEDS_APPROVAL, answered(tier), message=message)
    is_small = tier.is_(Tier.HOUSEHOLD, Tier.SMALL).is_true
    asked = [] if is_small else [operation.new_or_expanded, operation.permitted_farm]
    known = require(answered(tier, *asked).said(lambda: f"{tier.text}."))
    statements = [] if tier.is_blank else [tier_is_borne_out(book)]
    claims_to_be_old = operation.new_or_expanded.is_false and _would_owe_more_if_new(book)
    if claims_to_be_old:
        statements.append(is_existing_facility(book))
    if (capacity := placement(book).capacity) is not None and (over := more_than(drawn_volume(book), capacity)).is_true:
        statements.append(~over)
    if operation.permitted_farm.is_false:
        statements.append(upheld(book, ~operation.permitted_farm, _permits_in_force))
    fix = "Correct the record, or describe the site as it is."
    if claims_to_be_old and is_existing_facility(book).is_false:
        fix = f"Answer yes to “{operation.new_or_expanded.label}”."
    return provided(all_of(*statements), known, fix)


@rule("compost.permitted-farm", "NR 502.12(1)", "Composting at a permitted livestock operation")
def permitted_farm(book: Book) -> Verdict | None:
    """At a livestock operation with an NR 243 permit, DNR decides whether this section or the permit governs."""
    operation = book.form(Operation)
    undecided = operation.permitted_farm & Fact(operation.program.is_blank)
    return flag(
        undecided, "DNR may regulate it under the WPDES permit instead, by NR 243.15(8). Ask, and enter the answer."
    )


@rule("compost.farm-carcasses", "NR 502.12(4)(e)", "Carcasses on a farm", rests_on=SiteLaw.higher_tiers)
def farm_carcasses(book: Book) -> Verdict | None:
    """An exempt farm that composts carcasses has further conditions to meet, which Headland does not check."""
    is_a_farm = tier_of(book).is_(*FARM_TIERS).said("Carcasses are composted.")
    takes_carcasses = Fact(bool(book.where(Feedstock, Feedstock.type, MaterialType.CARCASSES)))
    return flag(
        is_a_farm & takes_carcasses,
        "Sub. (4)(e) has conditions that Headland does not know. Read them, or confirm with DNR.",
    )


def _received_from_off_site(book: Book, brought: Sequence[Feedstock]) -> Iterator[Objection]:
    for year in years_with_records(book):
        volumes = (load_volume(book, load) for each in brought for load in loads_in(book, each, year))
        yearly = total(each for each in volumes if each.value).named(f"Brought in during {year}", "cy", 0)
        if (over := more_than(yearly, SiteLaw.of(book).farm_site)).is_true:
            yield Objection(" ".join(over.reasons()), over)


@rule("compost.off-site-total", "NR 502.12(5)", "Off-site material taken by a farm", rests_on=SiteLaw.higher_tiers)
def off_site_total(book: Book) -> Verdict | None:
    """An exempt farm that takes off-site material is limited to {SiteLaw.farm_site}. That may cap what it accepts as
    well as what it holds at once, so Headland asks for DNR's confirmation where more comes in during a year.
    """
    if not tier_of(book).is_(Tier.FARM_PLUS).is_true:
        return None
    brought = [each for each in feedstocks(book) if not each.origin.is_(Origin.FARM).is_true]
    yearly = total(yearly_yards(book, each) for each in brought).named("Brought in per year", "cy", 0)
    within = upheld(book, at_most(yearly, SiteLaw.of(book).farm_site), _received_from_off_site, brought)
    fix = "DNR's guidance can be read as capping what is accepted, not what is on site at once. Confirm it."
    return require(within, fix, otherwise=Status.NEEDS_APPROVAL)


@rule("compost.yard-inspection", "NR 502.12(6)", "Initial inspection of a yard site", rests_on=SiteLaw.tier_duties)
def yard_inspection(book: Book) -> Verdict | None:
    """DNR must inspect a new or expanded yard site of more than {SiteLaw.inspected_yard_site} before it operates.

    A site that owes a plan is held to NR 500.04 instead.
    """
    if owes(book, Duty.PLAN).is_true:
        return None
    day = book.form(Letter).inspected
    inspected = comes_first(book, day, operation_began(book), "Ask DNR to inspect the site.")
    verdict = once_opening_is_known(book, unless_left_from_before(book, inspected, day))
    return if_the_proposal_owes(book, Duty.SITE_INSPECTION, verdict)


@rule("compost.drawn-piles", "NR 502.12(3) to (7)", "The piles are no larger on the map")
def drawn_piles(book: Book) -> Verdict | None:
    """This is Headland's own check. The tier rests on the typed sizes, so the map may show no more or larger piles.

    Where a plan is owed, par. (13)(g) makes this test.
    """
    is_sized_and_drawn = book.rows(Pile) and shapes_on(book, Layer.WINDROW)
    return sizes_agree_with_the_map(book) if is_sized_and_drawn and not owes(book, Duty.PLAN).is_true else None


@LOADS.rule("compost.receipt-size", "NR 502.12", "A load is larger than its material's most on site")
def receipt_size(book: Book, load: Receipt) -> Verdict | None:
    """This is Headland's own check. The tier rests on the most of each material on site, so a load may not be far more
    than that, or more than the whole site holds.

    A row may hold a day's loads, some of them mixed in already.
    """
    if (feedstock := book.follow(load.material)) is None:
        return None
    volume, fix = load_volume(book, load), "Correct the quantity, or this material's “Most on site”."
    of_this_material, of_all_materials = feedstock.on_site, volume_on_site(book)
    if is_before_changeover(book, load.date.value):
        of_this_material, of_all_materials = current_volume(book, feedstock), current_operation(book).volume
    loose = (of_this_material * _LOOSENESS).named("Most on site, measured loose", "cy", 0)
    if (impossible := more_than(volume, of_all_materials) | more_than(volume, loose)).is_true:
        return require(~impossible, fix)
    return advise(more_than(volume, of_this_material), fix)


@rule("compost.site-volume", "NR 502.12", "The loads and batches fit on the site")
def site_volume(book: Book) -> Verdict | None:
    """This is Headland's own check. The loads that arrive close together, and each finished batch, must fit within the
    volume on site that sets the tier.
    """
    return first_excess(book, lambda row: True)


def first_excess(book: Book, among: Callable[[Record], bool]) -> Verdict | None:
    """The verdict on the first of these loads or batches that the site could not hold, if there is one."""
    found = excesses(book, volume_on_site(book), book.form(Operation).changeover.or_earliest)
    if (first := next((each for each in found if among(each.record)), None)) is None:
        return None
    verdict = require(~first.fact, "Correct the quantities, or the volumes on “Which rules apply”.")
    return verdict.saying(f"More than the site holds: {first.record.title} · {book.name(first.record)}.")


def _signs_of_expansion(book: Book) -> Iterator[Citation]:
    if apparent := apparent_operation(book):
        yield Citation(
            Status.NEEDS_INPUT,
            f"The earlier receipts fit another tier: {apparent[1].text.lower()}. {ASK_FOR_THE_CHANGEOVER}",
        )


def _against_the_current_operation(book: Book) -> Iterator[Objection]:
    for each in signs_of_earlier_expansion(book):
        yield from shown_by(book, each.record, each.fact)
    stated = book.form(Operation).changeover.value
    if stated and current_placement(book).tier.is_(*FARM_TIERS).is_true:
        yield from against_landspreading(book, last=day_before(stated))


@rule("compost.changeover", "NR 502.12(13)", "The current operation, and the changeover to the proposed one")
def changeover_is_described(book: Book) -> Verdict | None:
    """An expansion takes on its new tier's duties when it begins. Headland asks for that day and for the operation
    until then, and the earlier records must fit that operation.
    """
    operation = book.form(Operation)
    if not operation.is_expanding:
        signs = cite(book, changeover_is_described.id, lambda: _signs_of_expansion(book))
        return Verdict(Status.NEEDS_INPUT, changeover_question(book), message=signs[0].message) if signs else None
    if (volume := current_operation(book).volume).is_zero:
        nothing = holds(False, volume, otherwise="The current operation composts nothing.")
        return require(nothing, "Enter what is on site now. For a new site, answer no and leave the date empty.")
    tier = current_placement(book).tier
    described = expansion_is_described(book).said(lambda: f"Until {operation.changeover.text}: {tier.text.lower()}.")
    borne_out = upheld(book, answered(operation.changeover), _against_the_current_operation)
    return provided(borne_out, require(described), "Correct the record, the changeover date or the current volumes.")
