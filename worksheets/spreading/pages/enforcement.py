"""NR 151.09(3): whether a cropland standard can be enforced on a field, which is apart from whether it is met."""

import re
from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Rated, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Status
from core.values.traced import spoken
from worksheets.spreading.calc.enforcement import all_cases
from worksheets.spreading.pages.farm import FARM
from worksheets.spreading.pages.winter import WINTER
from worksheets.spreading.records.notices import Case, Standard
from worksheets.spreading.records.winter import Stack
from worksheets.spreading.rules import enforcement
from worksheets.spreading.rules.enforcement import enforceable
from worksheets.spreading.rules.farm import as_on_one_field
from worksheets.spreading.rules.fields import FIELD_CHECKS
from worksheets.spreading.rules.logs import FERTILIZER, MANURE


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


def layout(book: Book) -> Iterator[Block]:
    hint = Hint("Add a row where a field fails a standard, or where a notice has come. Nothing here excuses a finding.")
    cases = Table("Enforceability", all_cases(book), columns_for(Case.fields.values()), kind=Case, wide=True, lead=2)
    yield Section("Cropland status, cost sharing and notice", [hint, cases], citation="NR 151.09(4) to (6)")
    columns: list[Column[Case]] = [
        Column("Field and standard", book.name, width=2),
        Column("Is it met?", partial(is_met, book), width=1.4),
        Column(
            "Can it be enforced?",
            lambda case: spoken(enforceable.check(book, case).message) or "Not yet known.",
            width=3,
        ),
    ]
    note = Note(
        "DNR or the municipality makes the determination. A WPDES permit or a siting approval binds regardless."
    )
    yield Section("The two answers", [Table("Met and enforceable", all_cases(book), columns), note])


ENFORCEMENT = Sheet(
    "enforcement",
    "Can a standard be enforced?",
    "NR 151.09(3)",
    short="Enforceability",
    layout=layout,
    rules=rules_in(enforcement),
)
