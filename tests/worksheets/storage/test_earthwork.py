"""Quantities, against hand arithmetic and a numerical integration that shares no code with them."""

import math

import numpy as np
import pytest

from reports.documents import parts
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.documents.storage.quantities import quantities_chapter
from tests.support import words_of
from tests.worksheets.storage.support import farm_with, near
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.earthwork import cubic_yards, quantities
from worksheets.storage.pages.quantities import QUANTITIES
from worksheets.storage.records.construction import Construction
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades

POND = {"shape": "pond", "measured_at": "floor", "length": 200, "width": 100, "depth": 12, "slope": 3}
ROUND = {"shape": "round-pond", "measured_at": "floor", "diameter": 120, "depth": 12, "slope": 3}
UNEQUAL = POND | {"slope": 2, "other_side": 3, "end": 0, "other_end": 6}
TANK = {"shape": "tank", "length": 60, "width": 40, "depth": 10}
ROUND_TANK = {"shape": "round-tank", "diameter": 60, "depth": 10}
PAD = {"shape": "pad", "length": 60, "width": 40, "depth": 6, "slope": 0, "end": 1, "other_end": 0}
BANK = {"height": 4, "top_width": 10, "outside_slope": 4, "stripping": 0, "shrinkage": 0, "liner": 0, "concrete": 0}
SLAB = {"height": 2, "clearance": 3, "outside_slope": 1, "stripping": 0, "shrinkage": 0, "concrete": 6, "wall": 12}


def built(design, work, along=None, across=None):
    farm = farm_with(**design)
    farm.enter(Earthwork, structure="Pond", **work)
    farm.enter(Grades, structure="Pond", along=along, across=across)
    return farm


def worked(farm):
    return quantities(farm.book, farm.book.rows(Structure)[0])


def grid(reach, cells=1080):
    step = 2 * reach / cells
    middles = np.arange(cells) * step - reach + step / 2
    return *np.meshgrid(middles, middles), step * step


def integrated(design, work, along, across):
    """Cut, fill and footprint of a pond, by the midpoint rule."""
    x, y, cell = grid(270)
    depth, slope = design["depth"], design["slope"]
    if "diameter" in design:
        walls = [(np.hypot(x, y) - design["diameter"] / 2, slope)]
    else:
        half_length, half_width = design["length"] / 2, design["width"] / 2
        walls = [(-y - half_width, slope), (y - half_width, design.get("other_side", slope))]
        walls += [(-x - half_length, design.get("end", slope)), (x - half_length, design.get("other_end", slope))]
    inside = np.clip(np.max([out / max(run, 1e-9) for out, run in walls], axis=0), 0, depth)
    beyond = np.max([out - run * depth - work["top_width"] for out, run in walls], axis=0)
    ground = depth - work["height"] + (along * x + across * y) / 100
    drop = np.maximum(beyond, 0) / work["outside_slope"]
    finished = np.where(beyond > 0, np.clip(ground, depth - drop, depth + drop), inside)
    disturbed = (beyond <= 0) | (finished != ground)
    dug = np.where(disturbed, ground - work["stripping"] / 12 - finished, 0)
    is_cut_slope = (beyond > 0) & (ground > depth)
    return dug[dug > 0].sum() * cell, -dug[(dug < 0) & ~is_cut_slope].sum() * cell, disturbed.sum() * cell


def test_a_pond_on_level_ground_by_the_prismoidal_formula():
    found = worked(built(POND, BANK))
    cut = 8 / 6 * (200 * 100 + 4 * 224 * 124 + 248 * 148)
    fill = 4 / 6 * (292 * 192 + 4 * 308 * 208 + 324 * 224) - 4 / 6 * (248 * 148 + 4 * 260 * 160 + 272 * 172)
    assert (cut, round(fill, 1)) == (223_744, 90_005.3)
    assert near(found.excavation, cut, 1e-6)
    assert near(found.fill, fill, 1e-6)
    assert found.footprint.value == 72_576
    assert cubic_yards(found.excavation).text == "8,287"
    assert {(abs(point.along), abs(point.across), point.height) for point in found.toe} == {(162, 112, 8)}


@pytest.mark.parametrize("design", [POND, ROUND, UNEQUAL], ids=["square", "round", "unequal"])
@pytest.mark.parametrize(
    ("height", "stripping", "along", "across"),
    [
        pytest.param(4, 0, 0, 0, id="level"),
        pytest.param(4, 9, 0, 0, id="stripped"),
        pytest.param(5, 6, 1.5, -1, id="sloping"),
        pytest.param(11, 6, -3, 2, id="through the floor"),
        pytest.param(1, 12, 2, 4, id="through the rim"),
        pytest.param(14, 6, 0, 0, id="all fill"),
        pytest.param(-3, 6, 0, 0, id="all cut"),
    ],
)
def test_a_pond_agrees_with_integration(design, height, stripping, along, across):
    work = BANK | {"height": height, "stripping": stripping}
    found = worked(built(design, work, str(along), str(across)))
    cut, fill, footprint = integrated(design, work, along, across)
    assert float(found.excavation.value) == pytest.approx(cut, rel=0.003)
    assert float(found.fill.value) == pytest.approx(fill, rel=0.005)
    assert float(found.footprint.value) == pytest.approx(footprint, rel=0.004)


@pytest.mark.parametrize("design", [POND, ROUND, UNEQUAL, TANK, ROUND_TANK])
def test_the_formula_and_the_sum_over_faces_meet_as_the_ground_levels_out(design):
    work = (BANK | {"liner": 24, "side_liner": 36, "concrete": 5} if "slope" in design else SLAB) | {"stripping": 6}
    level, tilted = worked(built(design, work)), worked(built(design, work, "0.0001", 0))
    assert level.footprint.method != tilted.footprint.method
    for formula, faces in zip([*level.areas, *level.volumes], [*tilted.areas, *tilted.volumes], strict=True):
        assert float(faces.value) == pytest.approx(float(formula.value), rel=1e-4)


def test_lining_stripping_ramps_and_shrinkage():
    work = BANK | {"liner": 24, "side_liner": 36, "stripping": 12, "shrinkage": 20}
    found = worked(built(POND | {"ramps": 900, "sumps": 200}, work))
    sides, in_cut = ((272 * 172 - 20_000) * math.sqrt(10) / 3, (242 * 142 - 20_000) * math.sqrt(10) / 3)
    cut = 7 / 6 * (20_000 + 4 * 221 * 121 + 242 * 142)
    fill = 90_005.33 + 72_576 - (223_744 - cut) - 3 * (sides - in_cut) + 900
    excavation = cut + 2 * 20_000 + 3 * in_cut + 200
    assert near(found.liner_area, 20_000 + sides)
    assert near(found.soil_liner, 2 * 20_000 + 3 * sides)
    assert near(found.topsoil, 72_576)
    assert near(found.excavation, excavation)
    assert near(found.fill, fill)
    assert near(found.balance, excavation - fill / 0.8)
    assert found.concrete is None


def test_a_concrete_lining_needs_no_soil_liner_entered():
    farm = built(ROUND, BANK | {"liner": None, "concrete": 6})
    assert "soil liner on the floor" in worked(farm)
    farm.enter(Construction, structure="Pond", liner="concrete")
    found = worked(farm)
    assert near(found.concrete, (math.pi * 60**2 + math.pi * (60 + 96) * math.hypot(36, 12)) / 2)


def test_tanks():
    found, cut = worked(built(TANK, SLAB)), 8.5 / 6 * (68 * 48 + 4 * 76.5 * 56.5 + 85 * 65)
    assert near(found.concrete, 62 * 42 * 10.5 - 60 * 40 * 10)
    assert near(found.excavation, cut)
    assert near(found.backfill, cut - 62 * 42 * 8.5)
    assert near(found.balance, 62 * 42 * 8.5)
    assert near(found.footprint, 85 * 65)
    assert near(worked(built(ROUND_TANK, SLAB)).concrete, math.pi * (31**2 * 10.5 - 30**2 * 10))


def test_a_pad_half_in_cut_has_walls_only_where_its_stack_has_no_slope():
    found = worked(built(PAD, SLAB | {"height": "0.5", "outside_slope": 0}, 4, 0))
    assert near(found.concrete, 61 * 42 / 2 + (2 * 61 + 40) * 6)
    wedge = 33.5 * (33.5 * 0.04) / 2 * 48
    assert near(found.excavation, wedge)
    assert near(found.fill, wedge)
    assert found.backfill is None


def test_elevations_give_the_same_as_a_typed_height():
    farm = built(POND, BANK | {"height": None})
    farm.enter(Grades, structure="Pond", floor=800, ground=808)
    assert near(worked(farm).excavation, 223_744)


def printed(farm):
    (section,) = quantities_chapter(farm.book)
    return section.parts


@pytest.mark.parametrize("missing", BANK)
def test_a_half_entered_set_prints_no_figure(missing):
    farm = built(POND, BANK | {missing: None})
    assert "still need" in worked(farm)
    assert not any(isinstance(part, parts.Table | parts.Calculation) for part in printed(farm))
    assert not QUANTITIES.findings(farm.book)


def test_what_has_no_quantities_says_why():
    assert "ground slope across" in worked(built(POND, BANK, 2))
    assert "never meet" in worked(built(POND, BANK, 20, 5))
    assert "thicker" in worked(built(POND, BANK | {"liner": 240, "top_width": 0, "outside_slope": 0}))
    assert "its dimensions" in worked(built(POND | {"measured_at": "rim", "width": 50}, BANK))
    assert "survey" in worked(built({"shape": "surveyed"}, BANK))
    assert not list(quantities_chapter(farm_with(**POND).book))


def test_the_chapter_says_what_ground_it_assumes_and_works_each_figure_once():
    assumed, *_, calculation, _ = printed(built(POND, BANK))
    assert "top above the ground 4 ft; embankment top width 10 ft" in assumed.spans[0].words
    assert assumed.spans[1].words == "The ground is taken as level."
    steps = {step.label: step.formula for step in calculation.steps}
    assert len(steps) == len(calculation.steps)
    assert steps["Cut to grade"].startswith("Vc = hg × (Af + Mc × 4 + Ac) ÷ 6\n= 8.00 ft × (20,000 ft² + 27,776 ft²")
    assert "rises 2% along the length and falls 1% across" in printed(built(POND, BANK, 2, -1))[0].spans[1].words


@pytest.mark.parametrize(
    ("design", "work", "slopes"),
    [
        (ROUND, BANK | {"liner": 24}, ()),
        (UNEQUAL, BANK | {"concrete": 5, "height": 1}, (2, 1)),
        (TANK, SLAB, ()),
        (ROUND_TANK, SLAB, (2, 1)),
        (POND, BANK | {"shrinkage": None}, (2, 1)),
    ],
)
def test_the_design_prints_the_same_from_what_it_embeds(design, work, slopes):
    farm = built(design, work, *slopes)
    issued = parse_embedded(CATALOG, embed(first := Printout(farm.book, REPORTS["storage-design"]), 1), "it")
    assert "Earthwork and quantities" in words_of(first)
    assert words_of(Printout(issued.book, issued.report)) == words_of(first)


def test_a_lining_alone_begins_no_quantities():
    assert not list(quantities_chapter(built(POND, {"liner": 36}).book))
