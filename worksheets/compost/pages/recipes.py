"""The Feedstocks and mixes page: the data for NR 502.12(13)(e) and (f), and the solver."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from core.layout.blocks import Action, Block, Column, Hint, Note, Section, Table, column
from core.layout.charts import Gauge
from core.model.book import Book
from core.model.fields import NumberField
from core.programs.sheets import Sheet
from core.values.quantities import Quantity
from worksheets.compost.calc import materials
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.mixes import all_mixes, credible_mix_ratio, materials_in, mix_moisture, mix_ratio, weight
from worksheets.compost.calc.solver import solve
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.rules import operating_standards, plan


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
        "Start from book values, shown in italics, and type any laboratory results over them. The book gives no pH."
    )
    yield Table(
        "Chemistry", feedstocks(book), columns, empty="List the materials on the page “Which rules apply” first."
    )
    if any(each.literature.value for each in feedstocks(book)):
        source = ProcessLaw.literature.shipped.edition
        yield Note(f"Book values are from the {source}. Their carbon is nitrogen × C:N.")


def _mix(book: Book, mix: Mix) -> Iterator[Block]:
    law, best = ProcessLaw.of(book), ProcessLaw.of(book).best_ranges.number
    ratio, moisture, capped = mix_ratio(book, mix), mix_moisture(book, mix), credible_mix_ratio(book, mix)
    yield Gauge("C:N, by dry mass", ratio, (0, 60), (best("ratio", "low"), best("ratio", "high")), law.least_ratio)
    yield Gauge("Moisture", moisture, (0, 100), (best("moisture", "low"), best("moisture", "high")))
    yield from (ratio, *([capped] if capped.value != ratio.value else []), moisture)
    used = materials_in(book, mix)
    if values := [each.ph.value for each in used if each.ph.value is not None]:
        stands_in = mix.ph.value is None and len(values) == len(used)
        unmeasured = " The mix's own is not measured, and is taken to lie in that range." * stands_in
        yield Note(f"The ingredients' pH runs from {min(values)} to {max(values)}.{unmeasured}")
    yield mix.ph


def _solver(book: Book, mix: Mix) -> Iterator[Block]:
    yield Hint("Give one target or both, and the amount available of each ingredient.")
    yield from (mix.target_ratio, mix.target_moisture)
    if solution := solve(book, mix):
        yield Note(solution.words)
        if solution.remedy:
            yield Action(solution.remedy)


def layout(book: Book) -> Iterator[Block]:
    yield Section("(e) Raw materials", list(_chemistry(book)), citation="NR 502.12(13)(e)")
    columns: list[Column[Any]] = [
        column(Ingredient.mix, width=1.3),
        column(Ingredient.material, width=1.5),
        Column(Ingredient.weight.heading, lambda row: weight(book, row), numeric=True),
        column(Ingredient.volume),
        replace(column(Ingredient.available), printed=False),
    ]
    hint = Hint("One row for each material in each mix, by weight or by volume.")
    table = Table("Mixes", book.rows(Ingredient), columns, kind=Ingredient)
    yield Section("(f) Mixes", [hint, table], citation="NR 502.12(13)(f)")
    for mix in all_mixes(book):
        yield Section(mix.id, list(_mix(book, mix)), key=f"mix {mix.id}")
        yield Section(f"Find proportions for {mix.id}", list(_solver(book, mix)), printed=False, key=f"solve {mix.id}")


RECIPES = Sheet(
    "mixes",
    "Feedstocks and mixes",
    "NR 502.12(10)(e), (13)(e), (f)",
    layout=layout,
    rules=[
        plan.raw_material_data,
        plan.impossible_carbon,
        operating_standards.carbon_to_nitrogen,
        operating_standards.enough_carbon_a_year,
        operating_standards.best_ratio,
        operating_standards.best_moisture,
        plan.mix_data,
    ],
)
