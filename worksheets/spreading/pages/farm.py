"""The farm: which rules bind it, its size under NR 243.05, its plan, and the prohibitions of NR 151.08."""

from collections.abc import Iterator
from functools import partial

from core.book import Book, left_blank
from core.fields import YesNoField
from core.layout import Block, Boxes, Column, Hint, Section, Table, column, inputs
from core.logic import NO, YES, Fact, all_of, answered, any_of, at_least, claimed, holds
from core.programs import programs_of
from core.records import Form
from core.sheets import Sheet
from core.values import Choice
from core.verdicts import Verdict, advise, attest, complete, not_applicable, require, when, worst
from worksheets.land.fields import CropField
from worksheets.site.facility import Regime, Site, is_permitted
from worksheets.site.herd import HerdGroup, Livestock, entered_groups, every_group
from worksheets.site.people import Applicant, Planner
from worksheets.site.signatures import planner_details
from worksheets.siting.runoff.nonpoint import Pile, is_unconfined_pile
from worksheets.siting.runoff.sheet import is_near_water
from worksheets.spreading.animal_units import Count, Unlisted, combined, factor, individual, kept, requested
from worksheets.spreading.farm import Period, Plan, is_cafo
from worksheets.spreading.law import CafoLaw, CroplandLaw
from worksheets.spreading.pages.winter import Stack, is_in_water_area

FARM = Sheet("farm", "The farm and its plan", "NR 151.07, NR 151.08, NR 243.05", short="Farm and plan")
_NEARLY = 99
"""Percent of the threshold. DNR counts 55,000 turkeys as a large CAFO, though the factor gives 990."""


class Prohibitions(Form, table="prohibitions", title="Manure management prohibitions"):
    no_overflow = YesNoField("No manure storage has overflowed")
    no_piles = YesNoField(
        "No unconfined manure pile lies in a water quality management area",
        help="That takes in land near lakes, streams, wells and conduits, and thin or coarse soil.",
    )
    no_runoff = YesNoField("No feedlot or stored manure runs off directly into waters of the state")
    banks = YesNoField(
        "Livestock are kept from water wherever they would strip its banks", help="Proper crossings are allowed."
    )


def keeps_livestock(book: Book) -> Fact:
    others = book.form(Unlisted)
    heads = (each for group in entered_groups(book) for each in (group.head, group.head_today))
    return YES if any(each.value for each in (*heads, others.veal, others.horses)) else book.form(Plan).livestock


def has_bedrock(book: Book) -> Fact:
    """Fields that are not answered for are asked about on their own page."""
    silurian = bool(book.where(CropField, CropField.silurian, True))
    return holds(silurian, otherwise="No field is on Silurian bedrock.")


def _holds_siting(book: Book) -> bool:
    return any(program.name == "siting" for program in programs_of(book))


@FARM.rule("spreading.regime", "NR 243.14, ATCP 51.16", "Which rules bind the farm")
def regime(book: Book) -> Verdict:
    plan, stated = book.form(Plan), book.form(Regime).permitted
    agreed = holds(not (stated.value is False and is_permitted(book).value), stated, otherwise="A permit is on record.")
    siting = Fact(_holds_siting(book))
    doubt = advise(siting & ~plan.sited, "This workbook holds a siting application, which brings in the 2005 edition.")
    return worst(require(answered(is_cafo(book), plan.sited, keeps_livestock(book)) & agreed), doubt or complete())


@FARM.rule("spreading.plan", "NR 151.07, NR 151.075(4), NR 243.14(1)", "A nutrient management plan")
def plan(book: Book) -> Verdict:
    own, fix = book.form(Plan), "Nothing may be spread until the plan is in order."
    # A “no” is not set aside while any field could be on that bedrock.
    unanswered = left_blank(book, CropField, CropField.silurian) if own.pathogens.value is False else []
    return worst(
        require(all_of(own.current, own.laboratory, answered(own.since, own.strategy)), fix, citation="NR 151.07"),
        when(
            any_of(has_bedrock(book), *map(answered, unanswered)), require(own.pathogens, fix, citation="NR 151.075(4)")
        ),
        when(is_cafo(book), require(own.approved, fix, citation="NR 243.14(1)")),
    )


@FARM.rule("spreading.wells", "NR 151.075(2), NR 243.14(2)(b)3.", "No well is contaminated")
def wells(book: Book) -> Verdict:
    return when(has_bedrock(book) | is_cafo(book), attest(book.form(Plan).wells, fix="Stop, and tell DNR."))


@FARM.rule("spreading.borings", "NR 151.075(5)", "Borings are backfilled")
def borings(book: Book) -> Verdict:
    return when(has_bedrock(book), attest(book.form(Plan).backfilled, fix="Fill them with soil."))


@FARM.rule("spreading.banks", "NR 151.03, NR 151.04(4)", "Tillage setback and surface water")
def banks(book: Book) -> Verdict:
    setback = CroplandLaw.of(book).tillage_setback
    return attest(book.form(Plan).banks, fix=f"Leave at least {setback} untilled from the top of each channel.")


BEHIND_EVERY_APPLICATION = [rule for rule in FARM.rules if rule.check in (plan, wells)]


def _is_large(book: Book, count: Count, percent: int = 100) -> Fact:
    threshold = CafoLaw.of(book).large_cafo
    limit = threshold if percent == 100 else threshold * percent / 100
    return at_least(combined(book, count), limit) | at_least(individual(book, count), limit)


@FARM.rule("spreading.cafo-size", "NR 243.05", "A large CAFO holds a permit")
def cafo_size(book: Book) -> Verdict:
    large, permitted = _is_large(book, kept), is_cafo(book)
    if large.value is False and not permitted.value:
        note = advise(
            _is_large(book, requested), "The herd requested is a large CAFO. Apply for a permit a year ahead."
        )
        near = advise(_is_large(book, kept, _NEARLY), "The herd is close to a large CAFO. Ask DNR how it counts it.")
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


@FARM.rule("spreading.no-overflow", "NR 151.08(2)", "No overflow of manure storage")
def no_overflow(book: Book) -> Verdict:
    return _prohibition(book, book.form(Prohibitions).no_overflow, "Add storage, or empty it sooner.")


@FARM.rule("spreading.no-piles", "NR 151.08(3)", "No unconfined pile near water")
def no_piles(book: Book) -> Verdict:
    listed = [(pile, is_unconfined_pile(book, pile) & is_near_water(book, pile)) for pile in book.rows(Pile)]
    if not _holds_siting(book):
        # No page then offers a pile's entries.
        listed = [(pile, claimed(near)) for pile, near in listed]
    standing = [
        (each, is_in_water_area(book, each))
        for each in book.rows(Stack)
        if not claimed(~each.removed.after(book.as_of)).value
    ]
    there = (near.said(f"{book.name(each)} lies in one.") for each, near in (*listed, *standing))
    return _prohibition(book, book.form(Prohibitions).no_piles & ~any_of(NO, *there), "Move the pile, or confine it.")


@FARM.rule("spreading.no-direct-runoff", "NR 151.08(4)", "No direct runoff from a feedlot or stored manure")
def no_direct_runoff(book: Book) -> Verdict:
    return _prohibition(book, book.form(Prohibitions).no_runoff, "Divert, collect or treat the runoff.")


@FARM.rule("spreading.livestock-access", "NR 151.08(5)", "Livestock access to water")
def livestock_access(book: Book) -> Verdict:
    return _prohibition(book, book.form(Prohibitions).banks, "Fence the banks, or limit access to proper crossings.")


def _herd(book: Book) -> Iterator[Block]:
    columns: list[Column[HerdGroup]] = [
        Column("Animal type", lambda group: group.livestock.label, width=2.6),
        column(HerdGroup.head, "Most head"),
        column(HerdGroup.head_today),
        *(
            Column(f"{name.capitalize()} factor", partial(_factor_text, book, name), numeric=True)
            for name in ("combined", "individual")
        ),
    ]
    yield Hint("Count every site of the operation. The higher of the two totals decides.")
    yield Table("Herd", every_group(book), columns, kind=HerdGroup, sparse=True)
    yield from (book.form(Unlisted).veal, book.form(Unlisted).horses)
    if book.get(HerdGroup, Livestock.GOATS):
        yield book.form(Unlisted).goats
    yield Boxes([combined(book), individual(book)])


def _factor_text(book: Book, name: str, group: HerdGroup) -> str:
    return factor(book, group, name).text


@FARM.layout
def layout(book: Book) -> Iterator[Block]:
    own, applicant, cafo = book.form(Plan), book.form(Applicant), is_cafo(book)
    permitted = book.form(Regime).permitted.otherwise(is_permitted(book)) if cafo.value else book.form(Regime).permitted
    livestock = own.livestock.otherwise(YES) if keeps_livestock(book).value else own.livestock
    yield Section("The farm", [applicant.legal_name, book.form(Site).name, permitted, own.sited, livestock])
    lines: list[Block] = [own.current, own.since, own.strategy, own.laboratory]
    lines += (
        [own.approved, own.period.otherwise(Choice(Period.CALENDAR)), own.report_due] if cafo.value is not False else []
    )
    lines += [own.pathogens, own.backfilled] if has_bedrock(book).value else []
    lines += [own.wells] if (has_bedrock(book) | cafo).value is not False else []
    yield Section("Nutrient management plan", [*lines, own.banks], citation="NR 151.07")
    none = "The farm keeps no livestock." if keeps_livestock(book).value is False else ""
    yield Section("Prohibitions", inputs(book.form(Prohibitions)), citation="NR 151.08", folded=none)
    yield Section("Animal units", [] if none else list(_herd(book)), citation="NR 243.05", folded=none)
    signers = [applicant.signer, applicant.signer_title, *planner_details(book.form(Planner))]
    yield Section("Who signs the reports", signers, printed=False)
