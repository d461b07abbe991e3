"""TODO The farm: which rules bind it, its size under NR 243.05, its plan, and the prohibitions of NR 151.08."""

from collections.abc import Callable, Iterator

from core.model.book import Book, left_blank
from core.programs.evidence import Objection, upheld
from core.rules.declaring import rule
from core.rules.findings import Finding
from core.rules.verdicts import Status, Verdict, advise, attest, not_applicable, require, when, worst
from core.values.logic import YES, Fact, all_of, answered, any_of, claimed, holds
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import CroplandLaw
from worksheets.shared.site.cafo_units import head_kept, head_requested, is_large_cafo
from worksheets.shared.site.facility import Permit, Regime
from worksheets.shared.site.herd import Unlisted, entered_groups
from worksheets.spreading.calc.farm import holds_permit, is_cafo, is_sited
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.records.farm_more import Prohibitions
from worksheets.spreading.rules import objections

_NEARLY = 99
"""Percent of the threshold. DNR counts 55,000 turkeys as a large CAFO, though the factor gives 990."""


def keeps_livestock(book: Book) -> Fact:
    others = book.form(Unlisted)
    heads = (each for group in entered_groups(book) for each in (group.head, group.head_today))
    return YES if any(each.value for each in (*heads, others.veal, others.horses)) else ~_keeps_none(book)


def _keeps_none(book: Book) -> Fact:
    stated = ~book.form(Plan).livestock
    return upheld(book, stated, objections.signs_of_livestock) if stated.value else stated


def _permit_as_stated(book: Book) -> Fact:
    """Whether the answer on the permit, if there is one, agrees with the permits listed."""
    stated = book.form(Regime).permitted
    if stated.value is None:
        return YES
    if stated.value:
        return upheld(book, stated, objections.permits_not_held)
    return upheld(book, ~stated, objections.permits_held)


def has_bedrock(book: Book) -> Fact:
    """Fields that are not answered for are asked about on their own page."""
    silurian = bool(book.where(CropField, CropField.silurian, True))
    return holds(silurian, otherwise="No field is on Silurian bedrock.")


@rule("spreading.regime", "NR 243.14, ATCP 51.16", "Which rules bind the farm")
def regime(book: Book) -> Verdict:
    plan, sited = book.form(Plan), is_sited(book)
    agreed = [
        _permit_as_stated(book),
        _keeps_none(book) if plan.livestock.value is False else YES,
        holds(sited.value is plan.sited.value, sited, otherwise="Siting brings in the 2005 edition of NRCS 590."),
    ]
    known = answered(holds_permit(book), sited, keeps_livestock(book))
    return require(known & all_of(*agreed).said(lambda: ""), "Correct the answer, or the record.")


@rule("spreading.plan", "NR 151.07, NR 151.075(4), NR 243.14(1)", "A nutrient management plan")
def plan(book: Book) -> Verdict:
    own = book.form(Plan)
    current = upheld(book, own.current, objections.against_the_plan)
    return _plan_in_order(book, current, upheld(book, own.pathogens, objections.against_the_bedrock_plan))


def _plan_in_order(book: Book, current: Fact, pathogens: Fact) -> Verdict:
    own, fix = book.form(Plan), "Nothing may be spread until the plan is in order."
    # A “no” is not set aside while any field could be on that bedrock.
    unanswered = left_blank(book, CropField, CropField.silurian) if own.pathogens.value is False else []
    return worst(
        require(all_of(current, own.laboratory, answered(own.since, own.strategy)), fix, citation="NR 151.07"),
        when(any_of(has_bedrock(book), *map(answered, unanswered)), require(pathogens, fix, citation="NR 151.075(4)")),
        when(is_cafo(book), require(own.approved, fix, citation="NR 243.14(1)")),
    )


@rule("spreading.wells", "NR 151.075(2), NR 243.14(2)(b)3.", "No well is contaminated")
def wells(book: Book) -> Verdict:
    return when(has_bedrock(book) | is_cafo(book), attest(book.form(Plan).wells, fix="Stop, and tell DNR."))


@rule("spreading.borings", "NR 151.075(5)", "Borings are backfilled")
def borings(book: Book) -> Verdict:
    return when(has_bedrock(book), attest(book.form(Plan).backfilled, fix="Fill them with soil."))


@rule("spreading.banks", "NR 151.03, NR 151.04(4)", "Tillage setback and surface water")
def banks(book: Book) -> Verdict:
    setback = CroplandLaw.of(book).tillage_setback
    kept_back = upheld(book, book.form(Plan).banks, objections.fields_on_a_bank)
    return attest(kept_back, fix=f"Leave at least {setback} untilled from the top of each channel.")


def as_on_one_field(book: Book, field: CropField, finding: Finding) -> tuple[Status, str]:
    """The status and citation of one of this page's findings, with no other field's records held against it."""

    def borne_out(answer: Fact, against: Callable[[Book, CropField], Iterator[Objection]]) -> Fact:
        return all_of(answer, *(~each.trace for each in against(book, field)))

    own = book.form(Plan)
    if finding.status.is_open and finding.rule is plan:
        current = borne_out(own.current, objections.against_the_plan)
        verdict = _plan_in_order(book, current, borne_out(own.pathogens, objections.against_the_bedrock_plan))
        return verdict.status, verdict.citation or finding.citation
    if finding.status.is_open and finding.rule is banks:
        return require(borne_out(own.banks, objections.fields_on_a_bank)).status, finding.citation
    return finding.status, finding.citation


BEHIND_EVERY_APPLICATION = [plan, wells]


@rule("spreading.cafo-size", "NR 243.05", "A large CAFO holds a permit")
def cafo_size(book: Book) -> Verdict:
    large, permitted = is_large_cafo(book, head_kept), holds_permit(book)
    if book.form(Regime).permitted.value:
        permitted = _permit_as_stated(book)
    elif permitted.value:
        permitted = any_of(*(each.in_force & ~claimed(each.issued.after(book.as_of)) for each in book.rows(Permit)))
    if large.value is False and not permitted.value:
        note = advise(
            is_large_cafo(book, head_requested), "The herd requested is a large CAFO. Apply for a permit a year ahead."
        )
        near = advise(
            is_large_cafo(book, head_kept, _NEARLY), "The herd is close to a large CAFO. Ask DNR how it counts it."
        )
        return note or near or not_applicable(" ".join(large.reasons()), large)
    sized = " ".join(large.reasons())
    held = holds(
        (permitted | ~large).value if large.value is not None else None,
        large,
        permitted,
        otherwise=f"{sized} It holds no permit.",
    )
    return when(keeps_livestock(book), require(held.said(sized), "Apply for a WPDES permit."))


def _prohibition(book: Book, answer: Fact, fix: str) -> Verdict:
    return when(keeps_livestock(book), attest(answer, fix=fix), "The farm keeps no livestock.")


@rule("spreading.no-overflow", "NR 151.08(2)", "No overflow of manure storage")
def no_overflow(book: Book) -> Verdict:
    answer = upheld(book, book.form(Prohibitions).no_overflow, objections.signs_of_overflow)
    return _prohibition(book, answer, "Add storage, or empty it sooner.")


@rule("spreading.no-piles", "NR 151.08(3)", "No unconfined pile near water")
def no_piles(book: Book) -> Verdict:
    answer = upheld(book, book.form(Prohibitions).no_piles, objections.against_no_piles)
    undecided = (near for _, near in objections.piles_near_water(book) if near.value is None)
    return _prohibition(book, all_of(answer, *undecided), "Move the pile, or confine it.")


@rule("spreading.no-direct-runoff", "NR 151.08(4)", "No direct runoff from a feedlot or stored manure")
def no_direct_runoff(book: Book) -> Verdict:
    answer = upheld(book, book.form(Prohibitions).no_runoff, objections.signs_of_runoff)
    return _prohibition(book, answer, "Divert, collect or treat the runoff.")


@rule("spreading.livestock-access", "NR 151.08(5)", "Livestock access to water")
def livestock_access(book: Book) -> Verdict:
    answer = upheld(book, book.form(Prohibitions).banks, objections.signs_of_bare_banks)
    return _prohibition(book, answer, "Fence the banks, or limit access to proper crossings.")
