"""The Feedstocks and mixes page: NR 502.12(10)(e) and (g), and (13)(e) and (f)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from core.book import Book, has_rows
from core.charts import Gauge
from core.fields import NumberField
from core.layout import Action, Block, Column, Hint, Note, Section, Table, column
from core.logic import Fact, answered, at_least, less_than, more_than
from core.quantities import Quantity
from core.sheets import Sheet
from core.verdicts import Status, Verdict, advise, complete, provided, require, worst
from worksheets.compost import materials
from worksheets.compost.law import ProcessLaw
from worksheets.compost.materials import Feedstock, feedstocks
from worksheets.compost.mixes import Ingredient, Mix, all_mixes, ingredients, mix_moisture, mix_ratio, weight
from worksheets.compost.solver import solve
from worksheets.compost.tier import if_owed

RECIPES = Sheet("mixes", "Feedstocks and mixes", "NR 502.12(10)(e), (13)(e), (f)")


@RECIPES.rule("compost.feedstock-data", "NR 502.12(13)(e)", "Data for a raw material", each=feedstocks)
def feedstock_data(book: Book, feedstock: Feedstock) -> Verdict:
    chemistry = (value(book, feedstock) for value in (materials.carbon, materials.nitrogen, materials.moisture))
    return if_owed(book, "plan", complete(feedstock.name, *chemistry, feedstock.ph, feedstock.source))


@RECIPES.rule("compost.impossible-carbon", "NR 502.12(13)(e)", "Carbon that is not credible", each=feedstocks)
def impossible_carbon(book: Book, feedstock: Feedstock) -> Verdict | None:
    too_high = more_than(materials.carbon(book, feedstock), ProcessLaw.of(book).credible_carbon)
    return advise(too_high, "No such material holds this much carbon, and it overstates C:N. Enter a measured value.")


def _mixes_or_none(book: Book) -> Sequence[Mix | None]:
    return all_mixes(book) or [None]


@RECIPES.rule("compost.carbon-nitrogen", "NR 502.12(10)(e)", "Initial C:N ratio", each=_mixes_or_none)
def carbon_to_nitrogen(book: Book, mix: Mix | None) -> Verdict:
    if mix is None:
        return if_owed(book, "operating", complete(has_rows(Ingredient, [])))
    least = ProcessLaw.of(book).least_ratio
    stated = require(
        at_least(mix_ratio(book, mix, False), least), "Add a carbon-rich material. The solver finds how much."
    )
    doubt = "It passes only on a carbon figure that is not credible. Have that material tested."
    capped = require(at_least(mix_ratio(book, mix, True), least), doubt, otherwise=Status.NEEDS_APPROVAL)
    # A row with no mix's name could belong to any of them.
    named = answered(*(row.mix for row in book.rows(Ingredient)))
    return if_owed(
        book, "operating", provided(named, stated if capped.status is Status.MET else worst(stated, capped), "")
    )


def _outside(book: Book, figure: Quantity, row: str) -> Fact:
    best = ProcessLaw.of(book).best_ranges
    return less_than(figure, best.number(row, "low")) | more_than(figure, best.number(row, "high"))


@RECIPES.rule("compost.best-ratio", "NR 502.12(10)(e) Note", "C:N above the best range", each=all_mixes)
def best_ratio(book: Book, mix: Mix) -> Verdict | None:
    high = more_than(mix_ratio(book, mix, False), ProcessLaw.of(book).best_ranges.number("ratio", "high"))
    return advise(high, "This is lawful, but will compost slowly.")


@RECIPES.rule("compost.best-moisture", "NR 502.12(10)(g) Note", "Moisture outside the best range", each=all_mixes)
def best_moisture(book: Book, mix: Mix) -> Verdict | None:
    return advise(
        _outside(book, mix_moisture(book, mix), "moisture"), "This is lawful, but not the best for composting."
    )


@RECIPES.rule("compost.mix-data", "NR 502.12(13)(f)", "Data for a mix", each=all_mixes)
def mix_data(book: Book, mix: Mix) -> Verdict:
    return if_owed(book, "plan", complete(mix_ratio(book, mix, False), mix_moisture(book, mix), mix.ph))


def _chemistry(book: Book) -> Iterator[Block]:
    def value(field: NumberField, function: Callable[[Book, Feedstock], Quantity]) -> Column[Feedstock]:
        return Column(field.heading, lambda row: function(book, row), numeric=True, width=0.8, help=field.help)

    columns: list[Column[Feedstock]] = [
        Column("Material", book.name, width=1.3),
        column(Feedstock.literature, width=1.5),
        value(Feedstock.moisture, materials.moisture),
        value(Feedstock.carbon, materials.carbon),
        value(Feedstock.nitrogen, materials.nitrogen),
        column(Feedstock.ph, width=0.5),
        value(Feedstock.density, materials.density),
        column(Feedstock.source, width=1.6),
    ]
    yield Hint(
        "Pick a literature row to start from, shown in italics, and type laboratory values over it. It has no pH."
    )
    yield Table(
        "Chemistry", feedstocks(book), columns, empty="List the materials on the page “Which rules apply” first."
    )
    if any(each.literature.value for each in feedstocks(book)):
        source = ProcessLaw.literature.shipped.edition
        yield Note(
            f"Where a literature row is named, values not measured are from the {source}. "
            "Carbon is its nitrogen × its C:N."
        )


def _mix(book: Book, mix: Mix) -> Iterator[Block]:
    law, best = ProcessLaw.of(book), ProcessLaw.of(book).best_ranges.number
    ratio, moisture, capped = mix_ratio(book, mix, False), mix_moisture(book, mix), mix_ratio(book, mix, True)
    yield Gauge("C:N, by dry mass", ratio, (0, 60), (best("ratio", "low"), best("ratio", "high")), law.least_ratio)
    yield Gauge("Moisture", moisture, (0, 100), (best("moisture", "low"), best("moisture", "high")))
    yield from (ratio, *([capped] if capped.value != ratio.value else []), moisture)
    values = [
        each.ph.value for row in ingredients(book, mix.id) if (each := book.follow(row.material)) and each.ph.value
    ]
    if values:
        yield Note(f"The ingredients' pH runs from {min(values)} to {max(values)}.")
    yield mix.ph


def _solver(book: Book, mix: Mix) -> Iterator[Block]:
    yield Hint("Give one target or both, and the amount available of each ingredient.")
    yield from (mix.target_ratio, mix.target_moisture)
    if solution := solve(book, mix):
        yield Note(solution.words)
        if solution.remedy:
            yield Action(solution.remedy)


@RECIPES.layout
def layout(book: Book) -> Iterator[Block]:
    yield Section("(e) Raw materials", list(_chemistry(book)), citation="NR 502.12(13)(e)", anchor="plan-e")
    columns: list[Column[Any]] = [
        column(Ingredient.mix, width=1.3),
        column(Ingredient.material, width=1.5),
        Column(Ingredient.weight.heading, lambda row: weight(book, row), numeric=True),
        column(Ingredient.volume),
        replace(column(Ingredient.available), printed=False),
    ]
    hint = Hint("One row for each material in each mix, by weight or by volume.")
    table = Table("Mixes", book.rows(Ingredient), columns, kind=Ingredient)
    yield Section("(f) Mixes", [hint, table], citation="NR 502.12(13)(f)", anchor="plan-f")
    for mix in all_mixes(book):
        yield Section(mix.id, list(_mix(book, mix)), key=f"mix {mix.id}")
        yield Section(f"Solve {mix.id}", list(_solver(book, mix)), printed=False, key=f"solve {mix.id}")
