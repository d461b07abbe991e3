"""The largest mix that reaches a C:N and a moisture target within the amounts available, or why none does."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from core.model.book import Book, derived
from core.rules.verdicts import Remedy
from core.values.linear_programs import LinearProgram
from core.values.numbers import rounded, show_number
from core.values.traced import blank_places
from worksheets.compost.calc import materials
from worksheets.compost.calc.mixes import ingredients
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.materials import Ingredient, Mix

_NUDGE = Decimal("0.01")


class AvailableMaterial(NamedTuple):
    """What a pound of one material holds, in percent of its wet weight, and how many pounds there are."""

    water: Decimal
    carbon: Decimal
    nitrogen: Decimal
    available: Decimal


class Solution(NamedTuple):
    words: str
    remedy: Remedy | None = None


def largest_mix(
    stocks: Sequence[AvailableMaterial], ratio: Decimal | None, moisture: Decimal | None
) -> list[Decimal] | None:
    program = LinearProgram()
    masses = [program.variable(float(stock.available), worth=1) for stock in stocks]
    for target, excess in (
        (ratio, [stock.carbon - (ratio or 0) * stock.nitrogen for stock in stocks]),
        (moisture, [stock.water - (moisture or 0) for stock in stocks]),
    ):
        if target is not None:
            program.keep(dict(zip(masses, map(float, excess), strict=True)), 0, 0)
    # The solver works within a tolerance, so its answer is rounded and held to what is available.
    found = [
        min(rounded(Decimal(mass), 2), stock.available) for mass, stock in zip(program.best(), stocks, strict=True)
    ]
    # Plain water meets any ratio, and is no mix.
    return found if any(mass and stock.water < 100 for mass, stock in zip(found, stocks, strict=True)) else None


def _span(values: Sequence[Decimal], unit: str = "") -> str:
    low, high = (show_number(each, 1) + unit for each in (min(values), max(values)))
    return f"only {low}" if low == high else f"{low} to {high}"


def why_not(stocks: Sequence[AvailableMaterial], ratio: Decimal | None, moisture: Decimal | None) -> str:
    if not (stocks := [stock for stock in stocks if stock.available]):
        return "Nothing is available."
    waters = [stock.water for stock in stocks]
    if moisture is not None and not min(waters) <= moisture <= max(waters):
        need = "water or a wetter material" if moisture > max(waters) else "a drier material"
        return f"These materials give a moisture of {_span(waters, '%')}. Add {need}."
    blends = [(each.carbon, each.nitrogen) for each in stocks if moisture in (None, each.water)]
    for wet, dry in combinations(sorted(stocks, reverse=True), 2) if moisture is not None else ():
        if moisture is not None and wet.water > moisture > dry.water:
            a, b = moisture - dry.water, wet.water - moisture
            blends.append((a * wet.carbon + b * dry.carbon, a * wet.nitrogen + b * dry.nitrogen))
    if not (ratios := [carbon / nitrogen for carbon, nitrogen in blends if nitrogen]):
        return "None of these materials has any nitrogen."
    need = "carbon" if ratio is not None and ratio > max(ratios) else "nitrogen"
    these = "These materials" if moisture is None else f"At {moisture}% moisture these materials"
    return f"{these} give a C:N of {_span(ratios)}. Add one richer in {need}, or change a target."


@derived
def solve(book: Book, mix: Mix) -> Solution | None:
    ratio, moisture, law = mix.target_ratio.value, mix.target_moisture.value, ProcessLaw.of(book)
    if ratio is None and moisture is None:
        return None
    rows = [(row, each) for row in ingredients(book, mix.id) if (each := book.follow(row.material))]
    stocks, entries, is_capped = [], [], False
    for row, each in rows:
        wet = materials.moisture(book, each)
        chemistry = [materials.carbon(book, each), materials.nitrogen(book, each)] if ratio and wet.value != 100 else []
        entries += [wet, row.available, *chemistry]
        water = wet.value or Decimal(0)
        carbon, nitrogen = [(part.value or 0) * (100 - water) / 100 for part in chemistry] or [Decimal(0)] * 2
        credible = (law.credible_carbon.value or 0) * (100 - water) / 100
        is_capped |= carbon > credible
        stocks.append(AvailableMaterial(water, min(carbon, credible), nitrogen, row.available.value or Decimal(0)))
    if lacking := blank_places(entries):
        return Solution(f"The solver needs: {'; '.join(map(book.describe, lacking[:4]))}.")
    # Rounding the amounts must not drop a mix that aims at the legal minimum just under it.
    aim = ratio + _NUDGE if ratio is not None and ratio == law.least_ratio.value else ratio
    if not rows or (found := largest_mix(stocks, aim, moisture)) is None:
        return Solution(f"No mix reaches that. {why_not(stocks, ratio, moisture)}")
    listed = "; ".join(
        f"{show_number(mass, 1)} lb of {book.name(each)}" for mass, (_, each) in zip(found, rows, strict=True)
    )
    changes = [
        entry
        for mass, (row, _) in zip(found, rows, strict=True)
        for entry in ((row, Ingredient.weight, mass), (row, Ingredient.volume, None))
    ]
    capped = f" It counts no more than {law.credible_carbon} carbon in any material." * is_capped
    return Solution(f"The largest mix that reaches it: {listed}.{capped}", Remedy("Use these amounts", changes))
