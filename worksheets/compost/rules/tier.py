"""TODO The page “Which rules apply”: the tier, the answers that set it, and any expansion."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.citing import Citation, cite
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, flag, provided, require
from core.values.logic import Fact, all_of, answered, at_most, holds, more_than
from core.values.quantities import total
from worksheets.compost.calc.capacity import load_volume
from worksheets.compost.calc.drawn import drawn_volume
from worksheets.compost.calc.duties import against_landspreading, is_existing_facility, tier_is_borne_out
from worksheets.compost.calc.expansion import (
    ASK_FOR_THE_CHANGEOVER,
    apparent_operation,
    changeover_question,
    current_operation,
    current_placement,
    day_before,
    expansion_is_described,
    signs_of_earlier_expansion,
)
from worksheets.compost.calc.materials import yearly_yards
from worksheets.compost.calc.production import loads_in, years_with_records
from worksheets.compost.calc.tier import placement, tier_of
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock, MaterialType, Origin
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import Tier
from worksheets.shared.site.facility import Permit


def against_the_current_operation(book: Book) -> Iterator[Objection]:
    for each in signs_of_earlier_expansion(book):
        yield from shown_by(book, each.record, each.fact)
    stated = book.form(Operation).changeover.value
    if stated and current_placement(book).tier.value in (Tier.FARM, Tier.FARM_PLUS):
        yield from against_landspreading(book, last=day_before(stated))


def _composts_carcasses(book: Book) -> bool:
    return bool(book.where(Feedstock, Feedstock.type, MaterialType.CARCASSES))


def _permits_in_force(book: Book) -> Iterator[Objection]:
    for permit in book.rows(Permit) if book.form(Operation).on_farm.value else ():
        yield from shown_by(book, permit, permit.in_force)


@rule("compost.tier", "NR 502.12(1) to (7)", "The site's tier")
def tier_is_known(book: Book) -> Verdict:
    tier, operation = tier_of(book), book.form(Operation)
    if tier.value is Tier.OTHER:
        message = "This site falls under NR 502.08, which Headland does not cover. Ask DNR how to apply."
        return Verdict(Status.NEEDS_APPROVAL, answered(tier), message=message)
    small = tier.value in (Tier.HOUSEHOLD, Tier.SMALL)
    asked = [] if small else [operation.new_or_expanded, operation.permitted_farm]
    known = require(answered(tier, *asked).said(lambda: f"{tier.text}."))
    statements = [tier_is_borne_out(book)] if tier.value else []
    statements += [is_existing_facility(book)] if operation.new_or_expanded.value is False else []
    if (room := placement(book).capacity) is not None and (over := more_than(drawn_volume(book), room)).value:
        statements.append(~over)
    if operation.permitted_farm.value is False:
        statements.append(upheld(book, ~operation.permitted_farm, _permits_in_force))
    fix = "Correct the record, or describe the site as it is."
    if operation.is_expanding and operation.new_or_expanded.value is False:
        fix = f"Answer yes to “{operation.new_or_expanded.label}”."
    return provided(all_of(*statements), known, fix)


def _signs_of_expansion(book: Book) -> Iterator[Citation]:
    if apparent := apparent_operation(book):
        yield Citation(
            Status.NEEDS_INPUT,
            f"The earlier receipts fit another tier: {apparent[1].text.lower()}. {ASK_FOR_THE_CHANGEOVER}",
        )


@rule("compost.changeover", "NR 502.12(13)", "The current operation, and the changeover to the proposed one")
def changeover_is_described(book: Book) -> Verdict | None:
    operation = book.form(Operation)
    if not operation.is_expanding:
        signs = cite(book, "compost.changeover", lambda: _signs_of_expansion(book))
        return Verdict(Status.NEEDS_INPUT, changeover_question(book), message=signs[0].message) if signs else None
    if current_operation(book).volume.value == 0:
        none = holds(False, current_operation(book).volume, otherwise="The current operation composts nothing.")
        return require(none, "Enter what is on site now. For a new site, answer no and leave the date empty.")
    tier = current_placement(book).tier
    described = expansion_is_described(book).said(lambda: f"Until {operation.changeover.text}: {tier.text.lower()}.")
    borne_out = upheld(book, answered(operation.changeover), against_the_current_operation)
    return provided(borne_out, require(described), "Correct the record, the changeover date or the current volumes.")


def _received_from_off_site(book: Book, brought: Sequence[Feedstock]) -> Iterator[Objection]:
    for year in years_with_records(book):
        volumes = (load_volume(book, load) for each in brought for load in loads_in(book, each, year))
        yearly = total(each for each in volumes if each.value).named(f"Brought in during {year}", "cy", 0)
        if (over := more_than(yearly, SiteLaw.of(book).farm_site)).value:
            yield Objection(" ".join(over.reasons()), over)


@rule("compost.permitted-farm", "NR 502.12(1)", "Composting at a permitted livestock operation")
def permitted_farm(book: Book) -> Verdict | None:
    operation = book.form(Operation)
    undecided = operation.permitted_farm & Fact(operation.program.value is None)
    return flag(
        undecided, "DNR may regulate it under the WPDES permit instead, by NR 243.15(8). Ask, and enter the answer."
    )


@rule("compost.farm-carcasses", "NR 502.12(4)(e)", "Carcasses on a farm", rests_on=SiteLaw.higher_tiers)
def farm_carcasses(book: Book) -> Verdict | None:
    raised = tier_of(book).is_(Tier.FARM, Tier.FARM_PLUS).said("Carcasses are composted.") & Fact(
        _composts_carcasses(book)
    )
    return flag(raised, "Sub. (4)(e) has conditions that Headland does not know. Read them, or confirm with DNR.")


@rule("compost.off-site-total", "NR 502.12(5)", "Off-site material taken by a farm", rests_on=SiteLaw.higher_tiers)
def off_site_total(book: Book) -> Verdict | None:
    if tier_of(book).value is not Tier.FARM_PLUS:
        return None
    brought = [each for each in book.rows(Feedstock) if each.origin.value is not Origin.FARM]
    yearly = total(yearly_yards(book, each) for each in brought).named("Brought in a year", "cy", 0)
    fix = "DNR's guidance can be read as capping what is accepted, not what is on site at once. Confirm it."
    within = upheld(book, at_most(yearly, SiteLaw.of(book).farm_site), _received_from_off_site, brought)
    return require(within, fix, otherwise=Status.NEEDS_APPROVAL)
