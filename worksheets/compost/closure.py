"""NR 502.12(13)(g) and ch. NR 520: whether a closure estimate is needed, and the proof of financial responsibility."""

import re
from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book, derived, has_happened, has_rows
from core.model.fields import ChoiceField, DateField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.programs.evidence import Objection, upheld
from core.rules.verdicts import Verdict, require, when, worst
from core.values.choices import Option
from core.values.logic import Comparison, Fact, all_of, answered, any_of, equal, holds, less_than, more_than, pick
from core.values.quantities import Quantity, constant, total
from core.values.units import WHOLE
from worksheets.compost.law import SiteLaw
from worksheets.compost.materials import FOODS, YARD_AND_WOOD, Feedstock, Type
from worksheets.compost.piles import finished_on_site, volume_on_site
from worksheets.compost.tier import all_listed, duty_sheet, folding

CLOSURE = duty_sheet("closure", "Closure cost", "NR 502.12(13)(g)", "plan")
_TYPES = {
    "yard": YARD_AND_WOOD,
    "other": tuple(each for each in Type if each not in (*YARD_AND_WOOD, Type.CARCASSES, Type.OTHER_WASTE)),
    "food": FOODS,
}
_YARDS = re.compile(r"(?:c\W*y|cu(?:bic)?\W*y(?:ar)?d|y(?:ar)?d)s?\W*[3³]?", re.IGNORECASE)
_OTHER_BULK = re.compile(r"ton|load|truck|trip", re.IGNORECASE)


class Cost(Record, table="closure-costs", title="Closure costs"):
    item = TextField("Item")
    quantity = NumberField("Quantity")
    unit = TextField("Unit")
    price = NumberField("Unit cost", "$")
    source = TextField("Source of the cost")
    key = (item,)


class Method(Option):
    BOND = "bond", "Bond, letter of credit or insurance"
    ACCOUNT = "account", "Escrow, trust or department account"


class Estimate(Form, table="closure-estimate", title="Closure estimate"):
    dated = DateField("Date of the estimate")
    whole = YesNoField(
        "It is a third party's cost, at the dearest time to close, of removing all waste, compost and equipment",
        help="With transport, disposal, labor, supervision, overhead and taxes.",
    )
    method = ChoiceField("Method of proof", Method)
    inflation = NumberField("Inflation rate", "%", most=100)
    earnings = NumberField("Weighted average return on the account", "%", most=100)


@derived
def trigger(book: Book, row: str) -> Comparison:
    """Finished compost counts here, shared among the materials as they stand on site."""
    feedstocks, limit = book.rows(Feedstock), SiteLaw.of(book).closure_triggers.number(row)
    counted = [each.on_site for each in feedstocks if each.type.value in _TYPES[row]]
    own, typed = total(counted), answered(all_listed(book), *(each.type for each in feedstocks))
    raw_alone = more_than(own.named(limit.label, "cy", 0), limit)
    if not counted:
        return more_than(own.given(typed).named(limit.label, "cy", 0), limit)
    share = own * (volume_on_site(book) + finished_on_site(book)) / total(each.on_site for each in feedstocks)
    with_finished = more_than(share.given(typed).named(limit.label, "cy", 0), limit)
    return raw_alone if with_finished.value is None and raw_alone.value else with_finished


def needs_estimate(book: Book) -> Fact:
    return any_of(*(trigger(book, row) for row in _TYPES))


def closure_cost(book: Book) -> Quantity:
    costs = book.rows(Cost)
    listed = total(each.quantity * each.price for each in costs).given(has_rows(Cost, costs)).named("Items", "$", 2)
    return (listed * (WHOLE + SiteLaw.of(book).contingency) / WHOLE).named("Closure cost, with contingency", "$", 2)


def proof_needed(book: Book) -> Quantity:
    estimate = book.form(Estimate)
    earned = pick(estimate.method.is_(Method.ACCOUNT), estimate.earnings, constant(0))
    return (closure_cost(book) * (WHOLE + estimate.inflation) / (WHOLE + earned)).named(
        "Proof of financial responsibility", "$", 2
    )


def _left_unpriced(book: Book) -> Iterator[Objection]:
    """Removal that is priced by the ton or the load cannot be compared with a volume."""
    costs = book.rows(Cost)
    if (free := equal(closure_cost(book), 0)).value:
        yield Objection("The items come to nothing.", free)
    by_yard = [each.quantity for each in costs if _YARDS.fullmatch(each.unit.text)]
    if by_yard and not any(_OTHER_BULK.search(each.unit.text) for each in costs):
        priced, on_site = total(by_yard).named("Priced", "cy", 0), volume_on_site(book)
        if (short := less_than(priced, on_site)).value:
            yield Objection(f"The items price {priced}, but the site holds {on_site} raw and in process.", short)


@CLOSURE.rule("compost.closure-estimate", "NR 502.12(13)(g)", "Closure cost estimate")
def closure_estimate(book: Book) -> Verdict:
    estimate, proof = book.form(Estimate), proof_needed(book)
    sourced = answered(
        estimate.dated, proof, *(entry for each in book.rows(Cost) for entry in (each.item, each.unit, each.source))
    )
    whole = all_of(sourced, upheld(book, estimate.whole, _left_unpriced))
    whole = whole.said(lambda: f"Proof of {proof} is due before licensing.")
    lapses = estimate.dated.plus(SiteLaw.of(book).estimate_life)
    current = holds(
        (~book.as_of.after(lapses)).value, lapses, otherwise=lambda: f"The estimate lapsed on {lapses.text}."
    )
    verdict = worst(
        require(whole, "Add the costs that are missing."),
        require(has_happened(book, estimate.dated), "Correct the date."),
        require(current, "Make a new estimate."),
    )
    return when(needs_estimate(book), verdict, "No volume is past its threshold.")


@folding(CLOSURE)
def layout(book: Book) -> Iterator[Block]:
    estimate, needed = book.form(Estimate), needs_estimate(book)
    triggers: list[Column[Comparison]] = [
        Column("On site at one time", lambda row: row.limit.label, width=2.4),
        Column("Volume (cy)", lambda row: row.actual.shown(row.limit), numeric=True),
        Column("Threshold (cy)", lambda row: row.limit, numeric=True),
        Column("Past it", lambda row: row.text, width=0.6),
    ]
    note = Note("Finished compost is counted, shared among the materials. Food counts in the last two rows.")
    yield Section(
        "Is an estimate needed?", [Table("Thresholds", [trigger(book, row) for row in _TYPES], triggers), note]
    )
    costs: list[Column[Cost]] = [
        column(Cost.item, width=2),
        column(Cost.quantity, width=0.8),
        column(Cost.unit, width=0.6),
        column(Cost.price, width=0.9),
        Column("Cost ($)", lambda row: (row.quantity * row.price).named("Cost", places=2), numeric=True),
        column(Cost.source, width=1.8),
    ]
    account = estimate.method.value is Method.ACCOUNT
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
        folded="No volume is past its threshold." * (needed.value is False),
    )
