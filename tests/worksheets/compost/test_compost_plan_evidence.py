"""The plan's answers and figures, against the records that can show them false."""

import json
from datetime import date, timedelta

import pytest

from core.gis.outlines import Outline
from core.layout.blocks import Table, flattened
from core.model.edits import Edit
from reports.documents.catalog import report_named
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from tests.worksheets.compost.support import assert_usable, batch, day, example, in_tier, log
from tests.worksheets.support import MET, NEEDS_APPROVAL, NEEDS_INPUT, NOT_MET, finding, missing, paper, result, status
from tools.example_compost import FOOD, GRASS, LEAVES, WOOD
from worksheets.catalog import CATALOG
from worksheets.compost.pages.checklist import CHECKLIST
from worksheets.compost.records.laboratory import Result, Sample
from worksheets.compost.records.location import Separation, Setting
from worksheets.compost.records.logs import Batch, Move, Outgoing, Reading, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.records.monitoring import Inspection
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Pad, Stock
from worksheets.compost.records.plan import Cost, Estimate, Letter, Narrative
from worksheets.compost.records.standards import Practice
from worksheets.shared.map.records import Layer, Shape
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.windrows import Heap


def draw(site, layer, x, y, across, up, **entries):
    corners = [(x, y), (x + across, y), (x + across, y + up), (x, y + up)]
    site.enter(Shape, layer=layer.value, outline=Outline.of("area", corners), **entries)


def erase(site, rows):
    site.book.apply(Edit(site.book, "").remove(*rows).changes())


def change(site, rows, field, value):
    edit = Edit(site.book, "")
    for row in rows:
        edit.set(row, field, field.valid(value))
    site.book.apply(edit.changes())


def readings_of(site, name):
    return site.book.where(Reading, Reading.batch, site.book.called(Batch, name)[0].id)


def keep(site, rule):
    (conflict,) = finding(site, rule).verdict.turning.conflicts
    edit = Edit(site.book, "")
    edit.set(conflict.settlement, type(conflict.settlement).reason, "Surveyed in May.")
    site.book.apply(edit.changes())


def checklist(site):
    (table,) = (each for each in flattened(CHECKLIST.blocks(site.book)) if isinstance(each, Table))
    return {row.letter: table.columns[2].cell(row) for row in table.rows}


LATE_FOOD = {"date": "2026-06-01", "material": FOOD, "tons": 5, "bags": "none", "mixed": "2026-06-03", "cover": 8}
LATE_GRASS = {"date": "2026-06-01", "material": GRASS, "tons": 5, "bags": "none", "mixed": "2026-06-09", "odor": False}
ODOR = LATE_GRASS | {"mixed": "2026-06-01", "odor": True}
UNDONE = {"date": "2026-07-01", "storm_water": True, "work_needed": True}


@pytest.mark.parametrize(
    ("rule", "kind", "entries"),
    [
        ("compost.surface-water", Pad, {"collected": False}),
        ("compost.surface-water", Pad, {"capacity": 1000}),
        ("compost.surface-water", Setting, {"in_floodplain": True}),
        ("compost.surface-water", Practice, {"vegetated": False}),
        ("compost.surface-water", Separation, {"feature": "stream", "distance": 20}),
        ("compost.groundwater", Pad, {"surface": "none"}),
        ("compost.groundwater", Separation, {"feature": "groundwater", "distance": 2}),
        ("compost.groundwater", Feedstock, {"name": FOOD, "off_pad": True}),
        ("compost.prompt-handling", Receipt, LATE_FOOD),
        ("compost.prompt-handling", Receipt, LATE_GRASS),
        ("compost.animal-access", Receipt, LATE_FOOD),
        ("compost.aeration", Batch, {"name": "Windrow 26-A", "aerobic": False}),
        ("compost.nuisance", Batch, {"name": "Windrow 26-A", "aerobic": False}),
        ("compost.nuisance", Receipt, ODOR),
        ("compost.erosion", Inspection, UNDONE),
        ("compost.improvements", Inspection, UNDONE),
        ("compost.room", Pad, {"working_area": 1000}),
        ("compost.room", Feedstock, {"name": LEAVES, "on_site": 30_000}),
        ("compost.marketing", Batch, {"name": "Windrow 26-A", "tons": 5000}),
        ("compost.leachate", Pad, {"surface": "none"}),
        ("compost.leachate", Pad, {"capacity": 0}),
        ("compost.pad-area", Pad, {"surface": "none"}),
        ("compost.plan-b", Feedstock, {"name": FOOD, "yearly": 500}),
        ("compost.plan-k", Narrative, {"disposal": "None"}),
        ("compost.plan-l", Pad, {"surface": "none"}),
        ("compost.plan-l", Pad, {"surface": "clay"}),
        ("compost.plan-m", Narrative, {"sampling": "No sampling is planned."}),
    ],
)
def test_a_statement_fails_once_a_record_contradicts_it(rule, kind, entries):
    site = example()
    assert status(site, rule) is MET
    site.enter(kind, **entries)
    assert result(site, rule).is_open
    assert "otherwise" in finding(site, rule).message
    assert_usable(site)


@pytest.mark.parametrize(
    ("rule", "entries"),
    [("compost.animal-access", LATE_GRASS), ("compost.nuisance", ODOR | {"date": "2026-01-06", "mixed": "2026-01-06"})],
)
def test_a_load_that_does_not_bear_on_a_standard_leaves_it_met(rule, entries):
    site = example()
    site.enter(Receipt, **entries)
    assert status(site, rule) is MET


@pytest.mark.parametrize(
    ("rule", "layer"),
    [("compost.wetlands", Layer.WETLAND), ("compost.groundwater", Layer.KARST), ("compost.surface-water", Layer.LAKE)],
)
def test_a_site_drawn_over_a_feature_does_not_protect_it(rule, layer):
    site = example()
    draw(site, layer, 2000, 0, 50, 50)
    assert status(site, rule) is MET
    draw(site, layer, 100, 100, 50, 50)
    assert status(site, rule) is NOT_MET


@pytest.mark.parametrize(
    ("rule", "parameter", "figure", "expected"),
    [
        ("compost.toxins", "lead", "9000", NOT_MET),
        ("compost.toxins", "lead", "301", NOT_MET),
        ("compost.toxins", "lead", ">300", NOT_MET),
        ("compost.toxins", "lead", "Fail", NOT_MET),
        ("compost.toxins", "lead", "300", MET),
        ("compost.toxins", "lead", "100", MET),
        ("compost.toxins", "lead", "<500", MET),
        ("compost.toxins", "lead", None, MET),
        ("compost.toxins", "chromium", "360", MET),
        ("compost.toxins", "chromium", "361", NOT_MET),
        ("compost.toxins", "coliform", "2000000", NOT_MET),
        ("compost.toxins", "salmonella", "40", NOT_MET),
        ("compost.stabilized", "coliform", "2000000", NOT_MET),
        ("compost.stabilized", "respirometry", "5", MET),
        ("compost.stabilized", "respirometry", "18", NOT_MET),
        ("compost.stabilized", "solvita", "2", MET),
        ("compost.sharps", "contaminants", "3", MET),
        ("compost.sharps", "contaminants", "3.1", NOT_MET),
        ("compost.source-separated", "contaminants", "12", NOT_MET),
    ],
)
def test_a_laboratory_result_counts_once_it_is_well_past_class_a(rule, parameter, figure, expected):
    site = example()
    site.enter(Result, sample="C26-1", parameter=parameter, result=figure)
    assert status(site, rule) is expected


@pytest.mark.parametrize(("retested", "expected"), [("2026-09-01", MET), ("2026-09-20", NOT_MET)])
def test_a_retest_clears_pathogens_only_before_any_compost_leaves(retested, expected):
    site = example()
    site.enter(Result, sample="C26-1", parameter="coliform", result="50000")
    site.enter(Sample, name="Again", date=retested, batch="Windrow 26-B")
    site.enter(Result, sample="Again", parameter="coliform", result="10")
    assert status(site, "compost.toxins") is expected


@pytest.mark.parametrize("name", ["Windrow 26-A", "Windrow 26-B", "Pile 26-C", "Windrow 26-D"])
def test_compost_that_never_got_warm_is_not_stabilized(name):
    site = example()
    change(site, readings_of(site, name), Reading.fahrenheit, 70)
    found = finding(site, "compost.stabilized")
    assert found.status is NOT_MET
    assert name in found.message
    assert name in {site.book.name(place.record) for place in found.places}


def test_a_batch_that_is_still_running_may_be_cold():
    site = example()
    change(site, readings_of(site, "Windrow 26-F"), Reading.fahrenheit, 70)
    assert status(site, "compost.stabilized") is MET


def test_a_cool_batch_that_is_not_class_a_is_cleared_by_its_own_sample():
    site = example()
    change(site, readings_of(site, "Windrow 26-B"), Reading.fahrenheit, 110)
    site.enter(Batch, name="Windrow 26-B", class_a=False)
    assert status(site, "compost.stabilized") is MET


@pytest.mark.parametrize(
    ("hot", "cold", "expected"),
    [
        pytest.param(range(14), range(14, 30), NOT_MET, id="14 hot days"),
        pytest.param(range(15), range(15, 30), MET, id="15 hot days"),
        pytest.param((0, 7, 14), (21, 28), MET, id="read once a week"),
        pytest.param((), (0,), MET, id="one cold reading on the first day"),
        pytest.param((), range(60, 90), MET, id="read only while curing"),
    ],
)
def test_a_windrow_is_not_stabilized_only_if_its_readings_rule_it_out(hot, cold, expected):
    site = example()
    batch(site, "Trial", class_a=False)
    log(site, "Trial", hot, turned=hot)
    log(site, "Trial", cold, degrees=100, turned=cold)
    assert status(site, "compost.stabilized") is expected


def test_compost_that_left_on_its_fifth_day_is_not_stabilized():
    site = example()
    site.enter(Outgoing, date=date(2026, 1, 12) + timedelta(4), use="sold", batch="Windrow 26-A", yards=5)
    assert status(site, "compost.stabilized") is NOT_MET


def test_heat_after_a_merge_counts_for_what_was_merged():
    site = example()
    batch(site, "Cold", class_a=False, finished=None)
    log(site, "Cold", range(20), degrees=90, turned=[3])
    batch(site, "Hot", start=20, class_a=False)
    site.enter(Move, source="Cold", target="Hot", date=day(20))
    log(site, "Hot", range(20, 40), turned=range(20, 30))
    assert status(site, "compost.stabilized") is MET


@pytest.mark.parametrize("rule", ["compost.aeration", "compost.stabilized"])
def test_a_finished_windrow_that_was_never_turned(rule):
    site = example()
    change(site, readings_of(site, "Windrow 26-A"), Reading.turned, False)
    assert status(site, rule) is NOT_MET


def test_a_filing_carries_the_objections_and_none_of_the_logs():
    site = example()
    change(site, readings_of(site, "Windrow 26-A"), Reading.fahrenheit, 70)
    site.enter(Result, sample="C26-1", parameter="lead", result="9000")
    site.enter(Receipt, **LATE_FOOD)
    printout = Printout(site.book, report := report_named(site.book, "plan-of-operation"))
    source = embed(printout, 1)
    logs = {kind.table for kind in (Batch, Reading, Receipt, Outgoing, Sample, Result, Inspection)}
    assert logs.isdisjoint(table for table, rows in json.loads(source)["tables"].items() if rows)
    assert b"Landscaping" not in source
    rechecked = report.findings_of(parse_embedded(CATALOG, source, "Plan").book)
    assert [(each.key, each.status) for each in rechecked] == [(each.key, each.status) for each in printout.findings]


def test_a_pad_typed_at_half_its_drawn_area_opens_the_leachate_capacity_until_it_is_kept():
    site = example()
    site.enter(Pad, area=87_120, capacity=320_000)
    assert status(site, "compost.leachate-capacity") is NEEDS_INPUT
    assert "168,000" in finding(site, "compost.leachate-capacity").message
    assert status(site, "compost.pad-area") is MET
    keep(site, "compost.leachate-capacity")
    assert status(site, "compost.leachate-capacity") is status(site, "compost.surface-water") is MET


@pytest.mark.parametrize("rule", ["compost.pad-area", "compost.working-area"])
def test_a_site_drawn_too_small_for_its_piles_is_open(rule):
    site = example()
    site.remove(Shape)
    draw(site, Layer.PAD, 0, 0, 100, 100)
    assert status(site, rule) is NEEDS_INPUT


@pytest.mark.parametrize(("typed", "drawn"), [(20_000, True), (87_120, False)])
def test_half_an_acre_disturbed_for_a_larger_pad_does_not_spare_the_storm_water_permit(typed, drawn):
    site = example()
    site.enter(Pad, area=typed)
    site.enter(Practice, disturbed="0.5", storm_permit=None)
    if not drawn:
        site.remove(Shape)
    assert status(site, "compost.storm-water-permit") is NEEDS_INPUT
    keep(site, "compost.storm-water-permit")
    assert status(site, "compost.storm-water-permit") is MET


def test_a_storm_lower_than_any_countys_does_not_pass_the_capacity():
    site = example()
    site.enter(Pad, capacity=200_000)
    site.enter(Storm, depth=1)
    assert status(site, "compost.leachate-capacity") is NEEDS_INPUT


@pytest.mark.parametrize(
    ("entries", "expected"),
    [({"length": 240}, MET), ({"length": 130}, NEEDS_INPUT), ({"width": 8}, NEEDS_INPUT), ({"count": 7}, NEEDS_INPUT)],
)
def test_eight_windrows_drawn_260_by_16_against_their_typed_size(entries, expected):
    site = example()
    site.enter(Heap, name="Windrows", **entries)
    assert status(site, "compost.pile-sizes") is expected
    if expected is not MET:
        keep(site, "compost.pile-sizes")
        assert status(site, "compost.pile-sizes") is MET


def test_a_cone_drawn_60_ft_across_is_not_30():
    site = example()
    site.enter(Heap, name="Screened compost", width=30)
    assert status(site, "compost.pile-sizes") is NEEDS_INPUT


def test_a_drawn_pile_with_no_row_is_not_sized():
    site = example()
    draw(site, Layer.WINDROW, 10, 10, 50, 10)
    assert status(site, "compost.pile-sizes") is NOT_MET


@pytest.mark.parametrize(("drawn", "expected"), [(100, MET), (110, MET), (111, NEEDS_INPUT)])
def test_a_yard_site_with_no_plan_is_held_to_its_drawn_piles(drawn, expected):
    site = in_tier("6")
    site.enter(Heap, name="Row", stage="active", shape="triangle", count=1, length=100, width=10, height=5, aisle=10)
    assert status(site, "compost.drawn-piles") is None
    draw(site, Layer.WINDROW, 0, 0, drawn, 10, heap="Row")
    assert status(site, "compost.drawn-piles") is expected


def test_a_windrow_drawn_off_the_pad_is_not_on_it():
    site = example()
    site.enter(Heap, name="Aerated pile", count=2)
    draw(site, Layer.WINDROW, 600, 60, 100, 24, heap="Aerated pile")
    assert status(site, "compost.pad-area") is status(site, "compost.leachate") is NOT_MET


@pytest.mark.parametrize(("off_pad", "expected"), [(True, MET), (None, NOT_MET)])
def test_a_leaf_stockpile_off_the_pad_takes_none_of_it(off_pad, expected):
    site = example()
    sizes = {"shape": "block", "count": 1, "length": 500, "width": 200, "height": 4, "aisle": 0}
    site.enter(Heap, name="Leaves", stage="staging", off_pad=off_pad, **sizes)
    assert status(site, "compost.pad-area") is expected


@pytest.mark.parametrize("name", ["Receiving bunker", "Curing rows", "Screened compost"])
def test_a_stage_with_no_pile_is_asked_for(name):
    site = example()
    site.remove(Heap, name)
    assert missing(site, "compost.pile-sizes") == {"compost-piles"}
    assert checklist(site)["g"] == "No"
    assert_usable(site)


@pytest.mark.parametrize(
    ("name", "stage", "finished", "expected"),
    [
        ("Curing rows", "curing", None, MET),
        ("Receiving bunker", "staging", None, NOT_MET),
        ("Screened compost", "finished", 0, MET),
        ("Screened compost", "finished", 900, NOT_MET),
    ],
)
def test_a_stage_said_to_have_no_pile_is_checked_against_what_is_stored(name, stage, finished, expected):
    site = example()
    site.remove(Heap, name)
    site.enter(Stock, skipped=stage, finished=finished)
    assert status(site, "compost.pile-sizes") is expected


@pytest.mark.parametrize(("yards", "expected"), [(5999, MET), (6000, MET), (6001, NOT_MET), (None, NEEDS_INPUT)])
def test_a_6000_cy_bunker_against_the_most_on_site(yards, expected):
    site = in_tier("n")
    site.enter(Heap, name="Bunker", stage="active", shape="block", count=1, length=270, width=60, height=10)
    site.enter(Feedstock, name="food", on_site=yards)
    assert status(site, "compost.pile-capacity") is expected


def test_more_finished_compost_than_its_piles_hold():
    site = example()
    site.enter(Stock, finished=1300)
    assert status(site, "compost.pile-capacity") is NOT_MET


@pytest.mark.parametrize("weighed_as_none", [False, True])
def test_food_that_is_in_no_mix_leaves_paragraph_f_open(weighed_as_none):
    site = example()
    rows = site.book.where(Ingredient, Ingredient.material, site.book.called(Feedstock, FOOD)[0].id)
    if weighed_as_none:
        change(site, rows, Ingredient.weight, 0)
    else:
        erase(site, rows)
    assert status(site, "compost.mix-data", FOOD) is status(site, "compost.carbon-nitrogen", FOOD) is NEEDS_INPUT
    assert checklist(site)["f"] == "No"
    assert_usable(site)


def test_wood_in_no_mix_cannot_lower_a_ratio():
    site = example()
    erase(site, site.book.where(Ingredient, Ingredient.material, site.book.called(Feedstock, WOOD)[0].id))
    assert status(site, "compost.carbon-nitrogen", WOOD) is None


def test_a_mix_with_no_measured_ph_is_complete_on_its_ingredients():
    site = example()
    site.enter(Mix, name="Autumn mix", ph=None)
    assert status(site, "compost.mix-data", "Autumn mix") is MET
    assert Printout(site.book, report_named(site.book, "plan-of-operation")).lacking == []
    site.enter(Feedstock, name=FOOD, ph=None)
    assert missing(site, "compost.mix-data", "Autumn mix") == {"ph"}


def test_grass_put_into_a_batch_whose_mix_has_none():
    site = example()
    site.enter(Receipt, **LATE_GRASS | {"date": "2026-12-01", "mixed": "2026-12-01", "batch": "Windrow 26-F"})
    assert status(site, "compost.carbon-nitrogen", "Autumn mix") is NOT_MET
    assert status(site, "compost.carbon-nitrogen", "Summer mix") is MET


@pytest.mark.parametrize(("yards", "expected"), [(8, MET), (800, NEEDS_INPUT)])
def test_six_tons_of_food_against_its_typed_volume(yards, expected):
    site = example()
    site.enter(Ingredient, mix="Autumn mix", material=FOOD, volume=yards)
    assert status(site, "compost.carbon-nitrogen", "Autumn mix") is expected


@pytest.mark.parametrize(("row", "expected"), [("food-waste-garbage", MET), ("straw-general", NEEDS_INPUT)])
def test_food_takes_its_chemistry_only_from_a_row_for_food(row, expected):
    site = example()
    site.enter(Feedstock, name=FOOD, literature=row, carbon=None, nitrogen=None)
    assert status(site, "compost.carbon-nitrogen", "Autumn mix") is expected
    assert status(site, "compost.feedstock-data", FOOD) is expected
    assert_usable(site)


@pytest.mark.parametrize(("tons", "expected"), [(99, NOT_MET), (100, MET), (101, MET), (None, None)])
def test_a_year_of_100_tons_at_10_to_1_needs_100_tons_at_30_to_1(tons, expected):
    site = in_tier("n")
    site.enter(Feedstock, name="food", yearly=100, moisture=50, carbon=10, nitrogen=1)
    site.enter(Feedstock, name="Straw", type="crop", on_site=9, yearly=tons, moisture=50, carbon=30, nitrogen=1)
    assert status(site, "compost.yearly-ratio") is expected


@pytest.mark.parametrize("text", ["TBD", "?", "N/A"])
@pytest.mark.parametrize(
    ("letter", "kind", "fields"),
    [
        ("a", Site, "street county"),
        ("b", Narrative, "project area_served"),
        ("c", Narrative, "facility routes land_use"),
        ("d", Narrative, "preparation"),
        ("h", Narrative, "ratio temperature moisture oxygen ph stability aerobic upsets"),
        ("i", Narrative, "vehicles equipment"),
        ("j", Narrative, "markets specifications"),
        ("k", Narrative, "residue disposal"),
        ("L", Narrative, "pad"),
        ("m", Narrative, "sampling"),
        ("o", Narrative, "zoning"),
        ("p", Narrative, "amending"),
    ],
)
def test_a_placeholder_answers_no_paragraph(letter, kind, fields, text):
    site = example()
    site.enter(kind, **dict.fromkeys(fields.split(), text))
    assert missing(site, f"compost.plan-{letter.lower()}") == set(fields.split())
    assert checklist(site)[letter] == "No"


def test_a_placeholder_is_no_letter_certification_or_source():
    site = example()
    site.enter(Letter, to="TBD", request="?", certification="to follow")
    site.enter(Feedstock, name=FOOD, source="TBD")
    assert missing(site, "compost.cover-letter") == {"to", "request"}
    assert missing(site, "compost.engineer") == {"certification"}
    assert checklist(site)["e"] == "No"


def test_none_describes_no_equipment_but_may_answer_for_zoning():
    site = example()
    site.enter(Narrative, equipment="None.", zoning="None.")
    assert (status(site, "compost.plan-i"), status(site, "compost.plan-o")) == (NEEDS_INPUT, MET)


@pytest.mark.parametrize(("rule", "field"), [("compost.plan-d", "preparation"), ("compost.plan-k", "residue")])
def test_none_is_no_answer_once_loads_come_in_plastic_bags(rule, field):
    site = example()
    site.enter(Narrative, **{field: "None"})
    assert status(site, rule) is MET
    site.enter(Receipt, date="2026-06-01", material=LEAVES, tons=1, bags="noncompostable", opened="2026-06-01")
    assert status(site, rule) is NOT_MET


def test_the_materials_are_not_identified_until_all_are_listed():
    site = example()
    site.enter(Operation, all_listed=False)
    assert missing(site, "compost.plan-b") == {"all_listed"}


@pytest.mark.parametrize("layer", [Layer.ROUTE, Layer.PROPERTY, Layer.WINDROW])
def test_a_map_that_is_the_only_drawing_has_to_show_what_is_claimed(layer):
    site = example()
    erase(site, site.book.where(Shape, Shape.layer, layer))
    assert status(site, "compost.plan-c") is NOT_MET
    site.enter(Narrative, drawings=paper(site))
    assert status(site, "compost.plan-c") is MET


@pytest.mark.parametrize(
    ("dated", "expected"), [("2027-01-08", MET), ("2027-01-09", NEEDS_APPROVAL), (None, NEEDS_APPROVAL)]
)
def test_another_pad_material_needs_a_dated_approval(dated, expected):
    site = example()
    site.enter(Pad, surface="other", approval=paper(site), approved=dated)
    assert status(site, "compost.pad") is expected


@pytest.mark.parametrize(
    ("quantity", "unit", "price", "expected"),
    [(6000, "cy", 9, MET), (5999, "cubic yards", 9, NOT_MET), (2000, "tons", 9, MET), (6000, "cy", 0, NOT_MET)],
)
def test_an_estimate_has_to_price_all_6000_cy(quantity, unit, price, expected):
    site = in_tier("n")
    site.enter(Cost, item="Hauling", quantity=quantity, unit=unit, price=price, source="Example Hauling")
    site.enter(Estimate, dated="2026-06-01", whole=True, method="bond", inflation=5)
    assert status(site, "compost.closure-estimate") is expected


@pytest.mark.parametrize(("inspected", "expected"), [("2025-08-12", MET), ("2025-08-13", NOT_MET)])
def test_the_site_is_inspected_no_later_than_the_plan_is_approved(inspected, expected):
    site = example()
    site.enter(Letter, inspected=inspected)
    assert status(site, "compost.site-inspection") is expected
