"""NR 151.09(3): whether a cropland standard can be enforced on a field, which is apart from whether it is met."""

import re
from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Rated, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.catalog import Deadline
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, advise, complete
from core.values.logic import Fact, answered, at_least, claimed, on_record, pick
from core.values.traced import spoken
from worksheets.spreading.law import CroplandLaw
from worksheets.spreading.notices import Case, Cropland, Standard
from worksheets.spreading.pages.farm import FARM, as_on_one_field
from worksheets.spreading.pages.fields import FIELD_CHECKS
from worksheets.spreading.pages.winter import WINTER, Stack
from worksheets.spreading.rules.log import FERTILIZER, MANURE

ENFORCEMENT = Sheet("enforcement", "Can a standard be enforced?", "NR 151.09(3)", short="Enforceability")


def _grounds(book: Book, case: Case) -> list[tuple[Fact, str, str]]:
    share = CroplandLaw.of(book).cost_share.number
    offered = on_record(case.offer) & at_least(
        case.offer, pick(claimed(case.hardship), share("hardship"), share("usual"))
    )
    notified = approved(book, case.notice)
    permit = case.standard.is_(Standard.NUTRIENTS) & claimed(case.storage_permit)
    return [
        (case.cropland.is_(Cropland.NEW), "(d)", "it is new cropland"),
        (case.once_met, "(b)", "it was once met, and must stay so"),
        (~case.eligible, "(c)2.", "the remedy has no eligible costs"),
        (permit, "(c)3.", "a storage permit requires the plan"),
        (offered & notified, "(c)1.", "cost sharing was offered and notice given"),
    ]


def _cases(book: Book) -> list[Case]:
    return list(book.rows(Case))


@ENFORCEMENT.rule("spreading.enforceable", "NR 151.09(3)", "Whether a standard is enforceable", each=_cases)
def enforceable(book: Book, case: Case) -> Verdict:
    """Either answer is only information: DNR or the municipality makes the determination."""
    grounds = _grounds(book, case)
    if case.field.value and case.standard.value:
        for holds, paragraph, words in grounds:
            if holds.value:
                return Verdict(
                    Status.ADVICE,
                    answered(holds),
                    message=f"Enforceable: {words}.",
                    citation=f"NR 151.09(3){paragraph}",
                )
    if (known := complete(case.field, case.standard, *(holds for holds, _, _ in grounds))).status is not Status.MET:
        return known
    words = "Not enforceable until enough cost sharing is offered and notice is given."
    return Verdict(Status.ADVICE, known.test, message=words, citation="NR 151.09(3)(c)1.")


@ENFORCEMENT.rule("spreading.notice-period", "NR 151.09(5)(b)2.", "The time that a notice allows", each=_cases)
def notice_period(book: Book, case: Case) -> Verdict | None:
    least, most = (CroplandLaw.of(book).compliance_period.number(row) for row in ("least", "most"))
    if early := advise(case.notice.after(book.as_of), "The notice is dated in the future, so it is not yet given."):
        return early
    outside = case.due.before(case.notice.plus(least)) | case.due.after(case.notice.plus(most))
    return advise(outside, f"A notice allows {least} to {most}, except for an imminent threat or by an extension.")


def _is_under(citation: str, standard: Standard) -> bool:
    named = re.search(rf"NR {re.escape(standard)}(?!\d)", citation) is not None
    return named or (standard is Standard.NUTRIENTS and "NRCS 590 (2015)" in citation)


def is_met(book: Book, case: Case) -> Rated:
    field, standard = book.follow(case.field), case.standard.value
    if field is None or standard is None:
        return Rated(Status.NEEDS_INPUT)
    logs = (FIELD_CHECKS, MANURE, FERTILIZER)
    # NR 151.075(4) takes in the nutrient management plan and NRCS 590.
    parts = {standard, Standard.NUTRIENTS} if standard is Standard.BEDROCK and field.silurian.value else {standard}
    stacks = book.where(Stack, Stack.field, field.id)
    cited = [
        *((each.status, each.rule.citation) for log in logs for each in log.flagged(book, field)),
        *(as_on_one_field(book, field, each) for each in FARM.findings(book)),
        *((each.status, each.citation) for each in WINTER.findings(book) if each.subject in stacks),
    ]
    if found := [each for each, by in cited if each.is_open and any(_is_under(by, part) for part in parts)]:
        return Rated(min(found, key=lambda each: each.rank))
    checked = any(_is_under(rule.citation, standard) for log in logs for rule in log.complying(book, field))
    whole = not any(log.has_unchecked(book, field) for log in logs)
    return (
        Rated(Status.MET, "Met on these records") if checked and whole else Rated(Status.NOT_APPLICABLE, "Not checked")
    )


def notice_deadlines(book: Book) -> Iterator[Deadline]:
    for case in _cases(book):
        if case.due.value:
            yield Deadline(f"Comply with the notice: {book.name(case)}", "NR 151.09(5)", "Operator", case.due)


@ENFORCEMENT.layout
def layout(book: Book) -> Iterator[Block]:
    hint = Hint("Add a row where a field fails a standard, or where a notice has come. Nothing here excuses a finding.")
    cases = Table("Enforceability", _cases(book), columns_for(Case.fields.values()), kind=Case, wide=True, lead=2)
    yield Section("Cropland status, cost sharing and notice", [hint, cases], citation="NR 151.09(4) to (6)")
    columns: list[Column[Case]] = [
        Column("Field and standard", book.name, width=2),
        Column("Is it met?", partial(is_met, book), width=1.4),
        Column(
            "Can it be enforced?", lambda case: spoken(enforceable(book, case).message) or "Not yet known.", width=3
        ),
    ]
    note = Note(
        "DNR or the municipality makes the determination. A WPDES permit or a siting approval binds regardless."
    )
    yield Section("The two answers", [Table("Met and enforceable", _cases(book), columns), note])
