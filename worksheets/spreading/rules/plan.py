"""NR 151.03 to 151.075, as they concern the whole farm: which rules bind it, its plan, its wells and its banks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from core.model.book import Book, left_blank
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, attest, require, when, worst
from core.values.logic import YES, Fact, all_of, answered, any_of, holds, less_than
from worksheets.shared.land.crops import crop_year_of
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import CroplandLaw
from worksheets.spreading.calc.annual import field_summaries
from worksheets.spreading.calc.applications import FertilizerApplication
from worksheets.spreading.calc.farm import (
    has_bedrock,
    holds_permit,
    is_cafo,
    is_sited,
    keeps_livestock,
    keeps_no_livestock,
    permit_as_stated,
)
from worksheets.spreading.records.applications import ReportYear
from worksheets.spreading.records.farm import Plan
from worksheets.spreading.rules import bedrock, fields, nrcs590, nrcs590_phosphorus


@rule("spreading.regime", "NR 243.14, ATCP 51.16", "Which rules bind the farm")
def regime(book: Book) -> Verdict:
    """The farm must say whether it holds a WPDES permit, is sited under ATCP 51 and keeps livestock, and its records
    must agree. This is Headland's own check, since those answers choose the rules that bind it.
    """
    own, sited = book.form(Plan), is_sited(book)
    agreed = all_of(
        permit_as_stated(book),
        keeps_no_livestock(book) if own.livestock.is_false else YES,
        holds(sited.value is own.sited.value, sited, otherwise="Siting brings in the 2005 edition of NRCS 590."),
    )
    known = answered(holds_permit(book), sited, keeps_livestock(book))
    return require(known & agreed.said(lambda: ""), "Correct the answer, or the record.")


def _fields_on_a_bank(book: Book, only: CropField | None = None) -> Iterator[Objection]:
    setback = CroplandLaw.of(book).tillage_setback
    for field in [only] if only else book.rows(CropField):
        near = less_than(field.stream, setback) | less_than(field.lake, setback)
        if near.is_true and not field.is_held(book.as_of).is_false:
            yield from shown_by(book, field, near)


@rule("spreading.banks", "NR 151.03, NR 151.04(4)", "Tillage setback and surface water")
def banks(book: Book) -> Verdict:
    """Tillage must keep at least {CroplandLaw.tillage_setback} back from the top of each surface water's channel, and
    leave that strip in sod. No manure or fertilizer may be applied to surface water.
    """
    setback = CroplandLaw.of(book).tillage_setback
    kept_back = upheld(book, book.form(Plan).banks, _fields_on_a_bank)
    return attest(kept_back, fix=f"Leave at least {setback} untilled from the top of each channel.")


def _unfit_when_fertilized(book: Book) -> Iterator[Objection]:
    """The year's fertilizer that went on an eroding field, or with no current soil test. Manure has rules for both."""
    for summary in field_summaries(book):
        for each in summary.applications:
            if isinstance(each, FertilizerApplication):
                tested = nrcs590.has_current_soil_test(summary.conditions, each.day)
                yield from shown_by(book, each.row, ~tested.test, "The soil test was too old, or had too few samples.")
                yield from shown_by(book, each.row, ~nrcs590.within_tolerable_loss(summary.conditions).test)


def _against_the_plan(book: Book, field: CropField | None = None) -> Iterator[Objection]:
    """The records that show the plan not to be current, or not followed. With a field, no other field counts."""
    own, this_year = book.form(Plan), crop_year_of({}, book.as_of.or_latest)
    to_come = holds((own.since.value or 0) > this_year, own.since, otherwise="")
    yield from shown_by(book, own, to_come, f"Its first crop year, {own.since.text}, has not begun.")
    # A past year's report is not held to the state of the fields today.
    if book.form(ReportYear).year.is_blank:
        yield from failures(book, fields.tested, fields.tolerable_loss, about=field)
    else:
        yield from _unfit_when_fertilized(book)
    yield from failures(
        book,
        nrcs590.soil_test,
        nrcs590.soil_loss,
        nrcs590.nitrogen,
        nrcs590_phosphorus.phosphorus,
        nrcs590.fertilizer_nitrogen,
        nrcs590_phosphorus.fertilizer_phosphorus,
        about=field,
    )


def _against_the_bedrock_plan(book: Book, field: CropField | None = None) -> Iterator[Objection]:
    return failures(book, bedrock.depth_verified, bedrock.ranked, about=field)


class PlanParts(NamedTuple):
    """The verdict on the plan under each of the three sections that call for one."""

    nutrients: Verdict
    bedrock: Verdict
    permit: Verdict


def _plan_parts(book: Book, is_current: Fact, guards_bedrock: Fact) -> PlanParts:
    own, fix = book.form(Plan), "Nothing may be spread until the plan is in order."
    in_order = all_of(is_current, own.laboratory, answered(own.since, own.strategy))
    # A “no” is not set aside while any field could be on that bedrock.
    unanswered = left_blank(book, CropField, CropField.silurian) if own.pathogens.is_false else []
    on_bedrock = any_of(has_bedrock(book), *map(answered, unanswered))
    return PlanParts(
        nutrients=require(in_order, fix, citation="NR 151.07"),
        bedrock=when(on_bedrock, require(guards_bedrock, fix, citation="NR 151.075(4)")),
        permit=when(is_cafo(book), require(own.approved, fix, citation="NR 243.14(1)")),
    )


@rule("spreading.plan", "NR 151.07, NR 151.075(4), NR 243.14(1)", "A nutrient management plan")
def has_a_plan(book: Book) -> Verdict:
    """Nutrients may go on only under a current plan that meets NRCS 590 and rests on a certified laboratory's soil
    tests. On Silurian bedrock the plan must also guard against pathogens, and at a CAFO it needs DNR's approval.
    """
    own = book.form(Plan)
    # A year's log answers for what was spread, and not for what is planned.
    is_a_log = not book.form(ReportYear).year.is_blank
    is_current = upheld(book, own.current, _against_the_plan, by_the_excerpt=is_a_log)
    guards_bedrock = upheld(book, own.pathogens, _against_the_bedrock_plan, by_the_excerpt=is_a_log)
    return worst(*_plan_parts(book, is_current, guards_bedrock))


@rule("spreading.wells", "NR 151.075(2), NR 243.14(2)(b)3.", "No well is contaminated")
def wells(book: Book) -> Verdict:
    """Manure that goes on Silurian bedrock, or that a CAFO spreads, must not cause fecal contamination of a well."""
    return when(has_bedrock(book) | is_cafo(book), attest(book.form(Plan).wells, fix="Stop, and tell DNR."))


@rule("spreading.borings", "NR 151.075(5)", "Borings are backfilled")
def borings(book: Book) -> Verdict:
    """Each boring that is made to find Silurian bedrock must be promptly backfilled with soil."""
    return when(has_bedrock(book), attest(book.form(Plan).backfilled, fix="Fill them with soil."))


BEHIND_EVERY_APPLICATION = [has_a_plan, wells]
"""While either of these is open, no field may be spread."""


def _borne_out_on(
    book: Book, field: CropField, answer: Fact, against: Callable[[Book, CropField], Iterator[Objection]]
) -> Fact:
    return all_of(answer, *(~each.trace for each in against(book, field)))


def plan_on_one_field(book: Book, field: CropField) -> PlanParts:
    """The verdicts on the plan, with no other field's records held against it."""
    own = book.form(Plan)
    is_current = _borne_out_on(book, field, own.current, _against_the_plan)
    return _plan_parts(book, is_current, _borne_out_on(book, field, own.pathogens, _against_the_bedrock_plan))


def banks_on_one_field(book: Book, field: CropField) -> Verdict:
    """The verdict on the tillage setback, with no other field's records held against it."""
    return require(_borne_out_on(book, field, book.form(Plan).banks, _fields_on_a_bank))
