"""The plan, sections and charts of a storage: what they say, and that their words stand clear."""

from itertools import combinations
from random import Random

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from core.layout.charts import Area, Line, Text
from core.layout.lettering import spread
from reports.documents.parts import Figure, values_in
from reports.pdf import style
from tests.worksheets.storage.support import T4, example, farm_with
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.balance import balance
from worksheets.storage.calc.drawings import drawing_sheet, marker_section, plan_of, sections_of, stage_storage_curve
from worksheets.storage.calc.levels import operating_volume
from worksheets.storage.calc.structures import designed
from worksheets.storage.calc.volume_charts import BalanceChart
from worksheets.storage.records.construction import Boring, Construction
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades
from worksheets.storage.records.structures import StagePoint

POND = T4 | {"width": 100}


def sited(design=POND, borings=((-60, 20), (70, -30)), **grades):
    """Its floor is at 800 ft and the ground at 808 ft, under a bank with a 10 ft top and a 4:1 outside."""
    farm = farm_with(**design)
    farm.enter(Grades, structure="Pond", **{"floor": 800, "ground": 808} | grades)
    farm.enter(Earthwork, structure="Pond", top_width=10, outside_slope=4, liner=24)
    farm.enter(Construction, structure="Pond", liner="clay")
    for number, (along, across) in enumerate(borings, 1):
        found = {"depth": 20, "saturation": 14} if number % 2 else {"depth": 18, "bedrock": 17}
        farm.enter(Boring, structure="Pond", name=f"B-{number}", along=along, across=across, ground=809, **found)
    return farm


def surveyed():
    farm = farm_with(shape="surveyed", solids=1)
    for elevation, area in ((900, 10_000), (904, 16_000), (910, 40_000)):
        farm.enter(StagePoint, structure="Pond", elevation=elevation, area=area)
    return farm


def crowded():
    farm = sited(borings=[(5, 5)] * 6 + [(None, None), (5000, 0), (1, 1)], along=3, across=-4)
    return farm.enter(Boring, structure="Pond", name="B-1", depth=300, bedrock=290)


FARMS = {
    "dairy": example,
    "level": sited,
    "crowded": crowded,
    "hillside": lambda: sited(along=6, across=-8),
    "too steep": lambda: sited(along=30, across=30),
    "perched": lambda: sited(ground=790),
    "sunken": lambda: sited(ground=830),
    "long": lambda: sited(POND | {"length": 3000, "width": 10, "depth": 4}),
    "wide": lambda: sited(POND | {"length": 10, "width": 2000}),
    "round": lambda: sited({"shape": "round-pond", "measured_at": "floor", "diameter": 90, "depth": 12, "slope": 2}),
    "silo": lambda: sited({"shape": "round-tank", "diameter": 12, "depth": 40}, borings=[(9, 0)]),
    "tank": lambda: sited({"shape": "tank", "length": 120, "width": 60, "depth": 12}, along=2, across=2),
    "pit": lambda: farm_with(shape="pit", length=400, width=12, depth=8),
    "pad": lambda: sited({"shape": "pad", "length": 80, "width": 40, "depth": 6, "slope": 1}, ground=799),
    "surveyed": surveyed,
    "depths alone": lambda: farm_with(**POND, solids=1, marker=9),
    "unanswered": lambda: farm_with(**POND, roofed=None, ramps=None, solids=None),
}


def charts(book):
    for each in designed(book):
        yield from filter(None, (draw(book, each) for draw in (drawing_sheet, marker_section, stage_storage_curve)))
        if periods := balance(book, each).periods:
            yield BalanceChart("Balance", periods, operating_volume(book, each))


def drawn(draw, farm):
    return draw(farm.book, farm.book.rows(Structure)[0])


def words(chart):
    return [shape.text for shape in chart.shapes(style.WIDTH) if isinstance(shape, Text)]


def extent(text):
    width = stringWidth(text.text, style.REGULAR, 8.5)
    left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    return left, text.middle - 4, left + width, text.middle + 4


def assert_legible(farm):
    found = list(charts(farm.book))
    assert len(found) >= 2
    for chart, width in ((chart, width) for chart in found for width in (460, style.WIDTH, 800)):
        shapes = list(chart.shapes(width))
        boxes = [(shape.text, *extent(shape)) for shape in shapes if isinstance(shape, Text)]
        points = [point for shape in shapes if isinstance(shape, Line | Area) for point in shape.points]
        for x, y in [*points, *(corner for box in boxes for corner in (box[1:3], box[3:]))]:
            assert -1 <= x <= width + 1 and -1 <= y <= chart.height + 1, (chart.name, width, x, y)
        for a, b in combinations(boxes, 2):
            assert a[3] <= b[1] or b[3] <= a[1] or a[4] <= b[2] or b[4] <= a[2], (chart.name, width, a, b)
        assert width < style.WIDTH or not [box for box in boxes if box[0].endswith("…")]


@pytest.mark.parametrize("name", FARMS)
def test_no_label_is_clipped_or_touches_another(name):
    assert_legible(FARMS[name]())


@pytest.mark.parametrize("seed", [*range(15), 23, 29, 73, 77, 138])
def test_nor_at_any_proportions(seed):
    pick = Random(seed).choice
    sizes, slopes = (2, 15, 80, 400, 2500), (0, 1, 3, 8)
    design = {name: pick(sizes) for name in ("length", "width", "diameter")} | {"depth": pick((2, 6, 14, 45))}
    design |= {"slope": pick(slopes), "end": pick(slopes), "solids": pick((0, 1)), "marker": pick((None, 1, 2))}
    design |= {"shape": pick(("pond", "pond", "round-pond", "tank", "round-tank")), "measured_at": "floor"}
    borings = [(pick((-300, -20, 0, 45)), pick((-90, 0, 8, 600))) for _ in range(pick((0, 3, 8)))]
    ground = {"ground": pick((None, 700, 799, 804, 860)), "along": pick((0, 5, -11)), "across": pick((0, -2, 9))}
    assert_legible(sited(design, borings, **ground))


def test_the_fullest_sheet_prints_on_one_page():
    sheet = drawn(drawing_sheet, crowded())
    headings_and_caption = 56
    assert sheet.height + headings_and_caption <= style.PAGE[1] - 2 * style.MARGIN


def test_the_plan_dimensions_each_outline():
    """12 ft at 3:1 adds 72 ft, the top 20 ft, and 4 ft at 4:1 adds 32 ft."""
    shown = words(drawn(plan_of, sited()))
    assert {"Floor 200 ft", "Rim 272 ft", "Top 292 ft", "Toe 324 ft"} <= set(shown)
    assert {"100 ft", "172 ft", "192 ft", "224 ft", "3:1", "B-1", "B-2", "A", "B"} <= set(shown)


def test_the_toe_runs_further_downhill():
    """Ground rising 2% is 6.08 ft and 9.92 ft above the floor under the top's edges, 96 ft either side."""
    left, right = 96 + 5.92 / (0.25 - 0.02), 96 + 2.08 / (0.25 + 0.02)
    farm = sited(along=0, across=2)
    across = drawn(sections_of, farm).views[0]
    assert (across.left.bank[1][0], across.right.bank[1][0]) == pytest.approx((left, right))
    assert f"{left + right:.1f} ft" in words(drawn(plan_of, farm))


def test_the_sections_give_elevations_and_what_the_borings_found():
    shown = words(drawn(sections_of, sited()))
    assert [shown.count(each) for each in ("800.00 ft", "808.00 ft", "812.00 ft", "4:1")] == [2, 2, 2, 4]
    assert "B-1: saturation 795.00 ft; no bedrock to 789.00 ft." in shown[-1]
    assert "B-2: bedrock 792.00 ft; no saturation to 791.00 ft." in shown[-1]


def test_the_stated_exaggeration_is_the_one_drawn():
    view = drawn(sections_of, FARMS["pit"]()).views[1]
    rim, floor, _, other = next(each for each in view.shapes(500) if isinstance(each, Line) and each.weight > 1).points
    stretch = (floor[1] - rim[1]) / 8 / ((other[0] - rim[0]) / 400)
    assert stretch > 1
    assert f"Vertical exaggeration {stretch:.0f}×" in words(view)


def test_the_operator_reads_heights_and_nothing_of_the_site():
    shown = words(drawn(marker_section, sited(POND | {"marker": 9})))
    assert {"9.00 ft", "Stop filling", "12.00 ft", "Rim, at its lowest"} <= set(shown)
    assert not {"800.00 ft", "B-1", "Ground at the middle"} & set(shown)


def test_the_curve_gives_the_volume_at_the_rim():
    gallons = 12 / 6 * (200 * 100 + 4 * 236 * 136 + 272 * 172) * 1728 / 231
    curve = drawn(stage_storage_curve, sited())
    assert curve.curve[-1] == pytest.approx((gallons, 12))
    assert {"812.00 ft", "Rim", "Maximum operating level", "Elevation (ft)"} <= set(words(curve))


@pytest.mark.parametrize("design", [{"shape": "pond"}, POND | {"depth": 0}, POND | {"measured_at": "rim", "slope": 9}])
def test_nothing_is_drawn_of_dimensions_that_are_missing_or_impossible(design):
    assert not list(charts(farm_with(**design).book))


def test_a_figure_hands_a_filing_the_entries_that_it_shows():
    fields = {value.place.field for value in values_in(Figure(drawn(drawing_sheet, sited()))) if value.place}
    assert {Earthwork.top_width, Earthwork.outside_slope, Earthwork.liner, Construction.liner, Boring.name} <= fields
    assert Earthwork.shrinkage not in fields


def test_labels_move_apart_no_more_than_they_must():
    assert spread([1, 50, 52, 99], 10, 5, 95) == [5, 46, 56, 95]
