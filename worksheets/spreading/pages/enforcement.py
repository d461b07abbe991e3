"""NR 151.09(3): whether a cropland standard can be enforced on a field, which is apart from whether it is met."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Rated, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Status
from core.values.traced import spoken
from worksheets.spreading.records.notices import Case
from worksheets.spreading.rules import enforcement
from worksheets.spreading.rules.enforcement import all_cases, enforceable, status_under


def is_met(book: Book, case: Case) -> Rated:
    field, standard = book.follow(case.field), case.standard.value
    if field is None or standard is None:
        return Rated(Status.NEEDS_INPUT)
    if (status := status_under(book, field, standard)) is None:
        return Rated(Status.NOT_APPLICABLE, "Not checked")
    return Rated(status, "Met on these records") if status is Status.MET else Rated(status)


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
    yield Section("Compliance and enforceability", [Table("Met and enforceable", all_cases(book), columns), note])


ENFORCEMENT = Sheet(
    "enforcement",
    "Can a standard be enforced?",
    "NR 151.09(3)",
    short="Enforceability",
    layout=layout,
    rules=rules_in(enforcement),
)
