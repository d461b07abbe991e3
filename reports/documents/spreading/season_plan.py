"""One crop year's plan, for the farmer: what goes where and when, what to buy, and each field's restrictions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from core.model.book import Book
from core.model.fields import NumberField
from core.programs.catalog import catalog_of
from core.rules.findings import Finding
from core.values.logic import standing_on
from core.values.numbers import show_number, with_unit
from core.values.quantities import Quantity, total
from reports.documents.common import SOME_UNCHECKED, conclusion, findings_table
from reports.documents.entries import entered_columns, facts_given
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Cover,
    Figure,
    Part,
    Prose,
    Section,
    Table,
    Tone,
    Worded,
    column,
    is_entered,
)
from reports.documents.wording import NOT_KNOWN
from worksheets.shared.land.recommendations import Nutrient
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Planner
from worksheets.spreading.calc.spreading_map import spreading_plan
from worksheets.spreading.records.manure import Unit
from worksheets.spreading.records.season_plan import (
    BalanceLine,
    FertilizerLine,
    FieldLine,
    ManureLine,
    PlanBasis,
    PlanHeading,
    RuleLine,
    SourceLine,
)

_TO_SETTLE = "To settle before spreading"
_MOST_NAMED = 12


def season_plan(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    yield _cover(book, findings)
    chapters: dict[str, Callable[[Book], Iterator[Part]]] = {
        "What goes on each field": _applications,
        "Manure made and placed": _manure,
        "Fertilizer and lime to buy": _to_buy,
        "Nutrient balance": _balance,
        "Spreading restrictions": _restrictions,
    }
    for number, (title, parts) in enumerate(chapters.items(), 1):
        yield Section(title, list(parts(book)), number=f"{number}.", anchor=f"part-{number}")
    if findings:
        yield Section(_TO_SETTLE, [findings_table(findings)], anchor="open")


def _cover(book: Book, findings: Sequence[Finding]) -> Cover:
    heading, site, planner = book.form(PlanHeading), book.form(Site), book.form(Planner)
    address = [each for each in (site.street, site.municipality, site.county) if is_entered(each)]
    where = ", ".join(each.text + " County" * (each is address[-1] and is_entered(site.county)) for each in address)
    who = [each for each in (planner.name, planner.firm, planner.phone) if is_entered(each)]
    recalled = book.form(PlanBasis).recalled
    year = Worded(heading.year.text, [heading.year, recalled, standing_on(recalled.value or ())])
    return Cover(
        f"Manure and fertilizer plan for {heading.year.text}".removesuffix(" for "),
        site.name if is_entered(site.name) else Worded(catalog_of(book).site_name(book), []),
        facts=[
            *facts_given(book.form(Applicant).legal_name.labelled("Operator")),
            *([Box(Worded(where, address), "Farm")] if address else []),
            *([Box(Worded(", ".join(each.text for each in who), who), "Planner")] if who else []),
            Box(year, "Crop year"),
        ],
        parts=list(_conclusions(book, findings)),
    )


def _conclusions(book: Book, findings: Sequence[Finding]) -> Iterator[Prose]:
    if findings or len(book.rows(ManureLine)) + len(book.rows(FertilizerLine)):
        yield conclusion(findings, "Every application in this plan meets the rules that were checked.", _TO_SETTLE)
    if not book.rows(ManureLine):
        yield Prose("No manure is planned or logged for this crop year.", tone=Tone.WARNING)
    sources = book.rows(SourceLine)
    left = [
        f"{_amount(row.unplaced, row).words} from {row.name.text}" for row in sources if (row.unplaced.value or 0) > 0
    ]
    if left:
        yield Prose(f"Manure that has no field yet: {'; '.join(left)}.", tone=Tone.WARNING)
    for row in (each for each in sources if is_entered(each.fills)):
        yield Prose("As planned, the storage for ", row.name, " would be full on ", row.fills, ".", tone=Tone.WARNING)
    if unknown := [row.name.text for row in sources if row.unplaced.is_blank]:
        yield Prose(f"It is not known whether all the manure from {_named(unknown)} is placed.", tone=Tone.WARNING)
    elif sources and not left:
        yield Prose("All of the year's manure is placed.")
    if book.rows(BalanceLine):
        yield Prose(f"Still to buy: {'; '.join(f'{each.label}, {_bought(book, each)}' for each in Nutrient)}.")
    if any(cell.unverified for cell in book.form(PlanBasis).recalled.value or ()):
        yield Prose(SOME_UNCHECKED, tone=Tone.NOTE)


def _named(names: Sequence[str]) -> str:
    more = [f"and {len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return ", ".join([*names[:_MOST_NAMED], *more])


def _amount(amount: Quantity, row: ManureLine | SourceLine) -> Worded:
    unit: Unit | None = row.unit.value
    words = with_unit(amount.text, unit.plural if unit else "") if amount.text else NOT_KNOWN
    return Worded(words, [amount, row.unit])


def _applications(book: Book) -> Iterator[Part]:
    rows = book.rows(ManureLine)
    has_loads = any(is_entered(row.loads) for row in rows)
    for done, caption in ((False, "Manure to spread"), (True, "Manure already spread for this crop")):
        columns: list[Column[ManureLine]] = [
            column(ManureLine.name, width=1.25),
            column(ManureLine.date, "Spread on" if done else "Planned for", width=1.3),
            Column("Source", lambda row: Worded(row.what.text, [row.what, row.done]), width=1.1),
            column(ManureLine.acres, width=0.6),
            Column("Rate per acre", lambda row: _amount(row.rate, row), numeric=True, width=1.05),
            Column("In all", lambda row: _amount(row.amount, row), numeric=True, width=1.4),
            *([column(ManureLine.loads, width=1.65)] if has_loads else []),
            column(ManureLine.how, width=2.3),
        ]
        own = [row for row in rows if bool(row.done.value) is done]
        if own or not done:
            yield Table(own, columns, caption=caption, lead=2, empty="No manure is still to be spread.")
    if any(not row.done.value for row in rows):
        note = "Ask the planner before changing a field, a rate, a method or the season, or spreading on frost or snow."
        loads = " Where the plan names no spreader, loads are for the one that last hauled that manure."
        yield Prose(note + loads * has_loads, tone=Tone.NOTE)
    if is_entered(lapsed := book.form(PlanHeading).lapsed):
        words = "Planned applications whose day has passed count only once they are logged. Left out: "
        yield Prose(words, lapsed, ".", tone=Tone.WARNING)
    if fertilizer := book.rows(FertilizerLine):
        lead = [column(FertilizerLine.name, width=1.4), column(FertilizerLine.date, width=1.3)]
        figures = (FertilizerLine.acres, FertilizerLine.nitrogen, FertilizerLine.phosphate, FertilizerLine.potash)
        columns = [*lead, column(FertilizerLine.what, "Product", width=2), *map(column, figures)]
        yield Table(fertilizer, columns, caption="Fertilizer in the plan", lead=2)


def _manure(book: Book) -> Iterator[Part]:
    def amount(field: NumberField, row: SourceLine) -> Cell:
        figure = field.of(row)
        if figure.value is not None and figure.value < 0:
            return Worded(f"None: {_amount(figure * -1, row).words} more than is made", [figure, row.unit])
        return _amount(figure, row)

    figures = (SourceLine.made, SourceLine.logged, SourceLine.planned, SourceLine.unplaced)
    columns = [column(SourceLine.name), *(Column(each.label, partial(amount, each), numeric=True) for each in figures)]
    yield Table(book.rows(SourceLine), columns, empty="No source of manure is listed.")
    yield from (Prose(row.name, ": ", row.why) for row in book.rows(SourceLine) if is_entered(row.why))


def _lines_of(book: Book, nutrient: Nutrient) -> dict[str, BalanceLine]:
    """By the id of the field's line."""
    suffix = f"-{nutrient.name}"
    return {row.id.removesuffix(suffix): row for row in book.rows(BalanceLine) if row.id.endswith(suffix)}


def _balanced(book: Book) -> list[FieldLine]:
    lines = _lines_of(book, Nutrient.N)
    return [row for row in book.rows(FieldLine) if row.id in lines]


def _bought(book: Book, nutrient: Nutrient) -> str:
    """The farm's total, which is only a floor while any field's is not known."""
    amounts = [row.to_buy for row in _lines_of(book, nutrient).values()]
    known = total(each for each in amounts if not each.is_blank).value or 0
    words = with_unit(show_number(Decimal(known), 0), "tons" if nutrient is Nutrient.LIME else "lb")
    if any(each.is_blank for each in amounts):
        return f"at least {words}" if known else "not known"
    return words if known else "none"


def _to_buy(book: Book) -> Iterator[Part]:
    def each_acre(nutrient: Nutrient) -> Column[FieldLine]:
        lines = _lines_of(book, nutrient)

        def cell(row: FieldLine) -> Cell:
            line = lines[row.id]
            return Worded(line.rate.text or NOT_KNOWN, [line.rate, line.to_buy, line.name, line.nutrient])

        heading = f"{nutrient.label} ({nutrient.unit})"
        return Column(heading, cell, numeric=True, width=1.3, footer=_bought(book, nutrient).capitalize())

    columns: list[Column[FieldLine]] = [
        replace(column(FieldLine.name, width=1.4), footer="In all"),
        column(FieldLine.crop, width=1.9),
        column(FieldLine.acres, width=0.7),
        *map(each_acre, Nutrient),
    ]
    yield Table(_balanced(book), columns, empty="No field is listed.")
    note = (
        "This is what each crop lacks, averaged over the whole field, with any fertilizer or lime that is planned for "
        "a day still to come. Pounds are of the nutrient, and not of the product. Have the planner add fertilizer to "
        "the plan before it goes on, so that it is checked too. Lime is of grade "
    )
    yield Prose(note, book.form(PlanHeading).grade, ".", tone=Tone.NOTE)
    yield from _not_known(book)


def _not_known(book: Book) -> Iterator[Part]:
    alike = defaultdict[tuple[str, str], list[BalanceLine]](list)
    for nutrient in Nutrient:
        for line in (each for each in _lines_of(book, nutrient).values() if each.to_buy.is_blank):
            alike[nutrient.label, line.lacks.text].append(line)
    for (name, lacks), lines in alike.items():
        needs = f" Still needed: {lacks}." if lacks else ""
        words = f"{name} is not known for {_named([each.name.text for each in lines])}.{needs}"
        yield Prose(Worded(words, [each.lacks for each in lines]), tone=Tone.NOTE)


def _short_or_over(line: BalanceLine) -> Cell:
    if (short := line.short.value) is None:
        return NOT_KNOWN
    if line.legume.value and short >= 0:
        return Worded("Legume", [line.short, line.legume])
    return Worded(f"{show_number(abs(short))} {'short' if short > 0 else 'over'}" if short else "Even", [line.short])


def _balance_columns(book: Book, nutrient: Nutrient, prefix: str = "") -> list[Column[FieldLine]]:
    """The need and the result, and between them whatever supplies any field."""
    lines = _lines_of(book, nutrient)

    def of(heading: str, cell: Callable[[BalanceLine], Cell]) -> Column[FieldLine]:
        heading = "Applied" if nutrient is Nutrient.LIME and heading == BalanceLine.fertilizer.label else heading
        words = f"{prefix} {heading.lower()}" if prefix else heading
        return Column(words, lambda row: cell(lines[row.id]), numeric=True)

    supplies = (BalanceLine.legume_credit, BalanceLine.manure_credit, BalanceLine.manure, BalanceLine.fertilizer)
    used = (each for each in supplies if any(each.raw(line) for line in lines.values()))
    return [*(of(each.label, each.of) for each in (BalanceLine.recommended, *used)), of("Balance", _short_or_over)]


def _balance(book: Book) -> Iterator[Part]:
    rows, name = _balanced(book), column(FieldLine.name, width=1.4)
    if not rows:
        yield Prose("No field is listed.")
        return
    yield Table(rows, [name, *_balance_columns(book, Nutrient.N)], caption="Nitrogen, in lb/acre")
    others = [each for own in (Nutrient.P2O5, Nutrient.K2O) for each in _balance_columns(book, own, own.label)]
    yield Table(rows, [name, *others], caption="Phosphate and potash, in lb/acre")
    lime = _lines_of(book, Nutrient.LIME)
    if limed := [row for row in rows if lime[row.id].recommended.value or lime[row.id].fertilizer.value]:
        yield Table(limed, [name, *_balance_columns(book, Nutrient.LIME)], caption="Lime, in tons/acre")
    lines = book.rows(BalanceLine)
    notes = {
        "Needs are UW-Extension A2809's, unless the planner has given another source.": True,
        "A legume takes up the nitrogen in manure, but none is bought for it.": any(e.legume.value for e in lines),
        "“Earlier manure” includes any other nitrogen credit.": any(e.manure_credit.value for e in lines),
    }
    yield Prose(" ".join(note for note, is_needed in notes.items() if is_needed), tone=Tone.NOTE)


def _restrictions(book: Book) -> Iterator[Part]:
    def cell(row: FieldLine) -> Cell:
        words = [f"No manure. {row.bar.text}" * is_entered(row.bar), row.duties.text]
        return Worded(" ".join(filter(None, words)), [row.bar, row.duties])

    if plan := spreading_plan(book.uncut):
        yield Figure(plan, "Spreading map")
    if not (rules := book.rows(RuleLine)):
        yield Prose("No field can be spread.")
    own = [row for row in book.rows(FieldLine) if any(map(is_entered, (row.bar, row.duties, row.rules)))]
    numbers: Sequence[Column[Any]] = entered_columns(own, [column(FieldLine.rules, "See numbers", width=1.2)])
    if own:
        columns = [column(FieldLine.name, width=1.3), Column("Conditions", cell, width=5), *numbers]
        yield Table(own, columns, caption="Fields with restrictions of their own")
    cited = [column(RuleLine.words, width=7), column(RuleLine.citation, width=1.9)]
    if numbered := [row for row in rules if is_entered(row.number)]:
        yield Table(numbered, [column(RuleLine.number, width=0.4), *cited], caption="What the numbers mean")
    if general := [row for row in rules if not is_entered(row.number)]:
        yield Table(general, cited, caption="On every field")
