"""The farm: which rules bind it, its size under NR 243.05, its plan, and the prohibitions of NR 151.08."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Boxes, Column, Hint, Section, Table, column
from core.model.book import Book
from core.model.records import inputs
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.values.choices import Choice
from core.values.logic import YES
from worksheets.shared.site.cafo_units import (
    cafo_factor,
    combined_units,
    individual_units,
)
from worksheets.shared.site.facility import Regime, Site, is_permitted
from worksheets.shared.site.herd import HerdGroup, Livestock, Unlisted, every_group
from worksheets.shared.site.people import Applicant, Planner, planner_details
from worksheets.spreading.calc.farm import has_bedrock, is_cafo, keeps_livestock
from worksheets.spreading.records.farm import Period, Plan, Prohibitions
from worksheets.spreading.rules import cafo_size, plan, prohibitions


def _herd(book: Book) -> Iterator[Block]:
    columns: list[Column[HerdGroup]] = [
        Column("Animal type", lambda group: group.livestock.label, width=2.6),
        column(HerdGroup.head, "Maximum head"),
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
    yield Boxes([combined_units(book), individual_units(book)])


def _factor_text(book: Book, name: str, group: HerdGroup) -> str:
    return cafo_factor(book, group, name).text


def layout(book: Book) -> Iterator[Block]:
    own, applicant, cafo = book.form(Plan), book.form(Applicant), is_cafo(book)
    permitted = (
        book.form(Regime).permitted.otherwise(is_permitted(book)) if cafo.is_true else book.form(Regime).permitted
    )
    livestock = own.livestock.otherwise(YES) if keeps_livestock(book).is_true else own.livestock
    yield Section("The farm", [applicant.legal_name, book.form(Site).name, permitted, own.sited, livestock])
    lines: list[Block] = [own.current, own.since, own.strategy, own.laboratory]
    lines += (
        [own.approved, own.period.otherwise(Choice(Period.CALENDAR)), own.report_due] if cafo.value is not False else []
    )
    lines += [own.pathogens, own.backfilled] if has_bedrock(book).is_true else []
    lines += [own.wells] if (has_bedrock(book) | cafo).value is not False else []
    yield Section("Nutrient management plan", [*lines, own.banks], citation="NR 151.07")
    none = "The farm keeps no livestock." if keeps_livestock(book).is_false else ""
    yield Section("Prohibitions", inputs(book.form(Prohibitions)), citation="NR 151.08", folded=none)
    yield Section("Animal units", [] if none else list(_herd(book)), citation="NR 243.05", folded=none)
    signers = [applicant.signer, applicant.signer_title, *planner_details(book.form(Planner), asking=True)]
    yield Section("Who signs the reports", signers, printed=False)


FARM = Sheet(
    "farm",
    "The farm and its plan",
    "NR 151.07, NR 151.08, NR 243.05",
    short="Farm and plan",
    layout=layout,
    rules=rules_in(plan, prohibitions, cafo_size),
)
