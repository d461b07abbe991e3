"""Choosing among the fields' offers, with at most one row for each field.

No rule sets the weights. In order, they keep storage from filling, place the year's manure, put it where the crop is
short of phosphate and then of nitrogen, and favor a few rows at full rates.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from core.values.linear_programs import LinearProgram
from worksheets.spreading.planning.offers import Offer
from worksheets.spreading.planning.supplies import Supply
from worksheets.spreading.records.manure import Unit

_OVERFLOW, _PLACED, _HAULED, _PHOSPHATE, _NITROGEN, _LEAN_SOIL, _ROW = -4, 1.7, -0.7, 0.4, 0.2, 0.05, -0.2
"""What a ton is worth. `_ROW` is for each ton of a row at its lowest rate."""
_TONS = {Unit.TONS: 1, Unit.GALLONS: 1 / 240}
"""Near enough to weigh one source against another."""


def _add_supply(program: LinearProgram, supply: Supply, draws: dict[date, dict[int, float]]) -> None:
    """Hold the draws to what the storage has on each day, and reward those that place the year's manure."""
    tons, store = _TONS[supply.unit], supply.store
    placed = program.variable(max(supply.unplaced, 0) * tons, _PLACED)
    program.keep({placed: -1} | {steps: each for day in draws.values() for steps, each in day.items()}, least=0)
    carried: dict[int, float] = {}
    opening = store.opening
    for stage in store.stages(draws):
        left, over = program.variable(), program.variable(worth=_OVERFLOW * (stage.day <= store.until))
        held, net = {left: 1.0} | draws.get(stage.day, {}), (opening + stage.made - stage.drawn) * tons
        program.keep(held | {over: 1} | carried, net, net)
        program.keep(held, most=(store.room - stage.drawn) * tons)
        carried, opening = {left: -1}, 0


def choose(supplies: Sequence[Supply], offers: Sequence[Offer]) -> list[tuple[Offer, int]]:
    """The offers to take up, each with its rate in steps."""
    if not offers:
        return []
    program, rates = LinearProgram(), []
    on_field = defaultdict[str, dict[int, float]](dict)
    draws = {supply.source: defaultdict[date, dict[int, float]](dict) for supply in supplies}
    for offer in offers:
        tons, need = offer.amount(1) * _TONS[offer.hauling.unit], offer.need
        worth = _HAULED + _PHOSPHATE * need.phosphate + _NITROGEN * need.nitrogen + _LEAN_SOIL * need.lean_soil
        steps = program.variable(offer.most, worth * tons, whole=True)
        used = program.variable(1, _ROW * offer.hauling.fewest * tons, whole=True)
        program.keep({steps: 1, used: -offer.hauling.fewest}, least=0)
        program.keep({steps: 1, used: -offer.most}, most=0)
        on_field[offer.field.id][used] = 1
        draws[offer.hauling.source][offer.day][steps] = tons
        rates.append(steps)
    for rows in on_field.values():
        program.keep(rows, most=1)
    for supply in supplies:
        _add_supply(program, supply, draws[supply.source])
    best = program.best()
    return [(offer, count) for offer, steps in zip(offers, rates, strict=True) if (count := round(best[steps]))]
