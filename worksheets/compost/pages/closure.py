"""The Closure cost page: the thresholds of NR 502.12(13)(g), the estimate, and the proof that it calls for."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.values.logic import Comparison
from worksheets.compost.calc.closure import (
    THRESHOLD_MATERIALS,
    closure_cost,
    item_cost,
    needs_estimate,
    past_threshold,
    proof_needed,
)
from worksheets.compost.law import SiteLaw
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.plan import Cost, Estimate, ProofMethod
from worksheets.compost.rules import plan_sizes


def layout(book: Book) -> Iterator[Block]:
    estimate, needed = book.form(Estimate), needs_estimate(book)
    triggers: list[Column[Comparison]] = [
        Column("On site at one time", lambda row: row.limit.label, width=2.4),
        Column("Volume (cy)", lambda row: row.actual.shown(row.limit), numeric=True),
        Column("Threshold (cy)", lambda row: row.limit, numeric=True),
        Column("Exceeded", lambda row: row.text, width=0.7),
    ]
    note = Note("Finished compost is counted, shared among the materials. Food counts in the last two rows.")
    yield Section(
        "Is an estimate needed?",
        [Table("Thresholds", [past_threshold(book, row) for row in THRESHOLD_MATERIALS], triggers), note],
    )
    costs: list[Column[Cost]] = [
        column(Cost.item, width=2),
        column(Cost.quantity, width=0.8),
        column(Cost.unit, width=0.6),
        column(Cost.price, width=0.9),
        Column("Cost ($)", item_cost, numeric=True),
        column(Cost.source, width=1.8),
    ]
    account = estimate.method.value is ProofMethod.ACCOUNT
    blocks: list[Block] = [
        Hint("Price each item by the unit, in today's dollars."),
        Table("Closure costs", book.rows(Cost), costs, kind=Cost),
        *(estimate.whole, estimate.dated, closure_cost(book), estimate.method, estimate.inflation),
        *([estimate.earnings] if account else []),
        proof_needed(book),
        Note(
            f"The contingency is {SiteLaw.of(book).contingency}. "
            f"Proof is cost × (1 + inflation){' ÷ (1 + return)' * account}."
        ),
    ]
    yield Section(
        "Estimate",
        blocks,
        citation="NR 520.07, 520.08",
        folded="No volume exceeds its threshold." * (needed.is_false),
    )


CLOSURE = duty_sheet(
    "closure",
    "Closure cost",
    "NR 502.12(13)(g)",
    waiver=plan_sizes.closure_exemption,
    layout=layout,
    rules=[plan_sizes.closure_estimate],
)
