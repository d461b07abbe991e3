"""The examples' drawn sites. They lie on open water in Lake Michigan, so that they describe no one's land."""

import math

from core.gis.outlines import Outline, circle, rectangle
from core.layout.charts import Point
from tools.entry import Typist
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.records import LINKS, Layer, Shape, Survey, Surveyed

# fmt: off
# Left, bottom, length and width, in feet.
STRUCTURES = {
    "Barn 1": (0, 330, 500, 120), "Barn 2": (0, 170, 400, 120), "Parlor": (-150, 300, 110, 90),
    "Heifer barn": (0, 30, 240, 70), "Heifer lot": (0, -80, 140, 90), "Calf hutches": (-330, 40, 160, 90),
    "Pond A": (600, 200, 340, 240), "Pond B": (600, -130, 360, 260), "Stacking pad": (300, -80, 120, 80),
    "Old pit": (-330, -110, 100, 100), "Bunkers": (-380, 520, 300, 160), "Silage pad": (0, 540, 260, 150),
}
NEIGHBORS = {
    "Residence E1": (1550, 60), "Residence N1": (150, 2050), "Residence SW1": (-1500, -1150), "Farmhouse": (-520, -350),
}
# The left and bottom of each. All are half a mile wide, or a quarter if they are small.
FIELDS = {
    "Home north": (-1200, 2300), "Home south": (-1200, -7000), "Creek": (1600, -5000), "Church": (-7400, -400),
    "East forty": (2000, 300), "Highway": (4500, -400), "Ridge": (-4400, -400), "West": (-7400, -6600),
    "Town line": (4500, -7400), "Upper ledge": (1700, 2300), "Lower ledge": (1700, 4600), "Old lease": (-4000, -5000),
}
# fmt: on


def _draw(farm: Typist, layer: Layer, outline: Outline, name: str | None = None) -> None:
    farm.enter(Shape, layer=layer, outline=outline, **{LINKS[layer].name if layer in LINKS else "name": name})


def _box(left: float, bottom: float, length: float, width: float) -> Outline:
    return rectangle((left + length / 2, bottom + width / 2), length, width)


def _point(at: Point) -> Outline:
    return Outline.of("point", [at])


def _winding(north: float, swing: float, reach: int, step: int) -> Outline:
    return Outline.of(
        "line", [(x, round(north + swing * math.sin(x / step / 3))) for x in range(-reach, reach + 1, step)]
    )


def draw_dairy(farm: Typist) -> None:
    for name, place in STRUCTURES.items():
        _draw(farm, Layer.STRUCTURE, _box(*place), name)
    for name, at in NEIGHBORS.items():
        _draw(farm, Layer.NEIGHBOR, _point(at), name)
    for field in farm.book.rows(CropField):
        acres = float(field.acres.value or 0)
        across = 2640 if acres > 100 else 1320
        _draw(farm, Layer.FIELD, _box(*FIELDS[field.name.text], across, acres * 43_560 / across), field.name.text)
    _draw(farm, Layer.PROPERTY, _box(-640, -520, 2020, 1480))
    _draw(farm, Layer.ROAD, _box(-12_000, -586, 24_000, 66), "Example Road")
    _draw(farm, Layer.STREAM, _winding(-780, 90, 12_000, 200), "Example Creek")
    _draw(farm, Layer.PRIVATE_WELL, _point((-300, 330)), "Farm well")
    for step in range(6):
        _draw(farm, Layer.CONTOUR, _winding(-340 + 250 * step, 35, 1300, 100), f"{842 + 2 * step} ft")
    farm.enter(Survey, reach=10_560, whole=";".join(Surveyed), latitude="44.2", longitude="-87.2")


def draw_compost_yard(yard: Typist) -> None:
    _draw(yard, Layer.PAD, _box(0, 0, 560, 300), "Asphalt pad")
    _draw(yard, Layer.BASIN, _box(205, -80, 150, 60), "Leachate basin")
    piles = [("Receiving bunker", _box(15, 170 + 60 * each, 40, 30)) for each in range(2)]
    piles += [("Windrows", _box(90, 60 + 28 * each, 260, 16)) for each in range(8)]
    piles += [("Aerated pile", _box(390, 60, 100, 24))]
    piles += [("Curing rows", _box(390, 110 + 36 * each, 120, 24)) for each in range(2)]
    piles += [("Screened compost", circle((420 + 80 * each, 240), 60)) for each in range(2)]
    for name, outline in piles:
        _draw(yard, Layer.WINDROW, outline, name)
    _draw(yard, Layer.PROPERTY, _box(-310, -400, 1300, 1100))
    _draw(yard, Layer.ROAD, _box(-3000, -466, 6000, 66), "Example Road")
    _draw(yard, Layer.ROUTE, Outline.of("line", [(35, -400), (35, 30), (535, 30), (535, -400)]), "In, and out")
    _draw(yard, Layer.PRIVATE_WELL, _point((-620, 100)), "Neighbor's well")
    _draw(yard, Layer.BUILDING, _box(-720, 120, 60, 40), "House")
    _draw(yard, Layer.STREAM, _winding(1290, 90, 3000, 150), "Example Creek")
    yard.enter(Survey, reach=10_560, whole=";".join(Surveyed), latitude="44.1", longitude="-87.2")
