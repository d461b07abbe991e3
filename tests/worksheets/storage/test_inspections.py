"""The evidence behind existing storage, the checklist, and the two reports of an inspection."""

import pytest

from core.layout.blocks import offers
from core.model.book import Settings
from core.model.edits import Edit
from core.programs.catalog import steps_of
from reports.documents import parts
from reports.documents.embedded import embed, parse_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.documents.wording import Wording
from reports.pdf.document import render
from tests.support import example_content, page_texts
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_MET, finding, missing, status
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Material, Structure
from worksheets.storage.calc.inspections import items_for
from worksheets.storage.records.construction import Boring, Certification, Construction, Inspection
from worksheets.storage.records.inspections import CheckedItem, Photograph
from worksheets.storage.records.structures import Design, Storage

EXISTING, INSPECTED = "siting.existing-storage", "siting.storage-inspection"
WRITTEN, CAPACITY = "siting.inspection-report", "siting.inspected-capacity"
POND = {"structure": "Pond"}
STATEMENTS = dict.fromkeys(("sound", "to_standards", "good_repair", "table_1", "table_5", "above_ground"), True)


def tank(option="c", job="storage-certification", **inspection):
    """A concrete tank of 2025, which fits every option and has the evidence for each."""
    farm = Typist()
    farm.book.apply(Edit(farm.book, "").set(farm.book.form(Settings), Settings.jobs, (job,)).changes())
    farm.enter(Structure, name="Pond", kind="storage", stage="existing", material="concrete", built="2025-01-01")
    farm.enter(Certification, **POND, option=option, **STATEMENTS, standards_record="Plans", soils_record="Logs")
    farm.enter(Construction, **POND, saturation=8)
    inspect(farm, **{"date": "2026-06-01"} | inspection)
    return farm


def inspect(farm, **entries):
    farm.visit = farm.book.name(farm.enter(Inspection, **POND, **{"by": "Pat Example", "condition": "sound"} | entries))


def check(farm, item, found, **entries):
    farm.enter(CheckedItem, inspection=farm.visit, item=item, found=found, **entries)


def checked():
    farm = tank()
    for item in items_for(Material.CONCRETE):
        check(farm, item.value, "sound")
    return farm


@pytest.mark.parametrize(
    ("option", "needed"),
    [
        *((option, {"built", "standards_record"}) for option in "abc"),
        ("d", {"soils_record", "saturation"}),
        ("e", {"soils_record"}),
    ],
)
def test_each_option_asks_for_its_own_evidence(option, needed):
    farm = tank(option)
    assert status(farm, EXISTING) is MET
    farm.enter(Structure, name="Pond", material=None, built=None)
    farm.enter(Certification, **POND, standards_record=None, soils_record="TBD")
    farm.enter(Construction, **POND, saturation=None)
    assert missing(farm, EXISTING) == {"material", *needed}


@pytest.mark.parametrize(("by", "expected"), [("Pat Example", MET), (None, NOT_MET)])
def test_only_an_inspection_that_someone_made_clears_a_leak(by, expected):
    farm = tank(condition="failing")
    inspect(farm, date="2026-07-01", by=by)
    assert status(farm, EXISTING) is expected


@pytest.mark.parametrize(("condition", "expected"), [("sound", MET), ("failing", NEEDS_INPUT)])
def test_a_leak_at_no_named_structure_may_be_at_this_one(condition, expected):
    farm = tank()
    farm.enter(Inspection, date="2026-07-01", by="Pat Example", condition=condition)
    assert status(farm, EXISTING) is expected


@pytest.mark.parametrize(("depth", "expected"), [(20, MET), (None, NEEDS_INPUT)])
def test_a_boring_is_a_record_of_the_soils(depth, expected):
    farm = tank("e")
    farm.enter(Certification, **POND, soils_record=None)
    farm.enter(Boring, **POND, name="B-1", depth=depth)
    assert status(farm, EXISTING) is expected


@pytest.mark.parametrize(
    ("entries", "asked"),
    [
        ({"by": None}, "by"),
        ({"condition": None}, "condition"),
        ({"date": None}, "date"),
        pytest.param({"date": "2026-12-02"}, "date", id="still to come"),
        pytest.param({"date": "2024-12-31"}, "date", id="before it was built"),
    ],
)
def test_an_inspection_counts_only_if_it_saw_the_storage(entries, asked):
    assert missing(tank(**entries), EXISTING) == {asked}


def test_storage_is_inspected_again_once_it_is_altered():
    farm = tank()
    farm.enter(Design, **POND, altered="2026-06-02")
    assert status(farm, EXISTING) is NEEDS_INPUT
    inspect(farm, date="2026-06-02")
    assert status(farm, EXISTING) is MET


@pytest.mark.parametrize("job", ["storage-certification", "application"])
@pytest.mark.parametrize("option", "cd")
def test_each_job_asks_for_the_evidence_on_its_steps(job, option):
    farm = tank(option, job)
    farm.remove(Inspection)
    farm.remove(Construction)
    farm.enter(Certification, **POND, standards_record=None, soils_record=None)
    lacking = finding(farm, EXISTING).missing
    blocks = [block for step in steps_of(farm.book) for block in step.blocks(farm.book)]
    assert Inspection.table in {place.key[0] for place in lacking}
    assert all(offers(blocks, place.key) for place in lacking)


@pytest.mark.parametrize(
    ("option", "found", "repaired", "certified", "own"),
    [
        ("c", "needs-repair", None, NOT_MET, NOT_MET),
        pytest.param("a", "needs-repair", None, MET, NOT_MET, id="option (a) does not ask for good repair"),
        ("a", "failing", None, NOT_MET, NOT_MET),
        ("c", "failing", "2026-06-01", MET, MET),
        ("c", "failing", "2026-05-31", NOT_MET, NOT_MET),
        ("c", "failing", "2026-12-02", NOT_MET, NOT_MET),
        ("c", "not-seen", None, MET, MET),
    ],
)
def test_a_bad_item_contradicts_the_statements_until_it_is_repaired(option, found, repaired, certified, own):
    farm = tank(option)
    check(farm, "joints", found, repaired=repaired)
    assert (status(farm, EXISTING), status(farm, INSPECTED)) == (certified, own)


def test_only_a_later_look_at_the_same_item_clears_it():
    farm = tank()
    check(farm, "joints", "failing")
    farm.enter(Structure, name="Pond", material="lined-earth")
    inspect(farm, date="2026-07-01")
    check(farm, "leakage", "sound")
    assert "Joints and seals: failing or leaking" in finding(farm, EXISTING).message
    check(farm, "joints", "sound")
    assert status(farm, EXISTING) is MET


def test_the_checklist_suits_the_material():
    assert {"liner", "embankment"} <= set(items_for(Material.LINED_EARTH)) - set(items_for(Material.STEEL))
    assert {"steel", "joints"} <= set(items_for(Material.STEEL)) - set(items_for(Material.UNLINED_EARTH))
    assert all("leakage" in items_for(each) for each in Material)


def test_the_report_needs_each_item_each_repair_and_each_photograph():
    farm = checked()
    assert status(farm, WRITTEN) is MET
    check(farm, "joints", None)
    check(farm, "safety", "needs-repair")
    farm.enter(Photograph, inspection=farm.visit, caption="The north wall")
    assert missing(farm, WRITTEN) == {"found", "note", "picture"}


def test_a_new_inspection_begins_with_an_empty_checklist():
    farm = checked()
    inspect(farm, date="2026-07-01")
    assert missing(farm, WRITTEN) == {"found"}


@pytest.mark.parametrize("found", ["not-seen", "not-applicable"])
def test_an_inspection_must_look_for_leakage(found):
    farm = checked()
    check(farm, "leakage", found)
    assert status(farm, WRITTEN) is NOT_MET


def test_the_report_needs_a_credible_capacity():
    farm = tank()
    assert status(farm, CAPACITY) is NEEDS_INPUT
    farm.enter(Storage, **POND, measure="gal", capacity=100_000, is_open=False)
    assert status(farm, CAPACITY) is MET
    farm.enter(Storage, **POND, is_open=True, top_area=0)
    assert status(farm, CAPACITY) is NOT_MET


def cells_of(report):
    wording, cells = Wording(report), (cell for part in parts.flattened(report.parts) for cell in parts.cells_in(part))
    return " ".join(str(cell.options) if isinstance(cell, parts.Ticks) else wording.text(cell) for cell in cells)


def test_the_report_can_be_signed_until_a_repair_is_outstanding():
    farm = Typist(example_content())
    report = Printout(farm.book, REPORTS["storage-inspection"])
    assert not report.lacking
    assert [each.line for each in report.signatures] == ["storage-inspection-engineer"]
    for words in ("Earthen, lined", "as-built plans of 2014", "Embankment", "Replace the latch", "Repaired Nov"):
        assert words in cells_of(report)
    (visit,) = map(farm.book.name, farm.book.rows(Inspection))
    farm.enter(CheckedItem, inspection=visit, item="safety", repaired=None)
    report = Printout(farm.book, REPORTS["storage-inspection"])
    assert report.lacking
    assert f"Is in good condition and repair{parts.CONTRADICTED}" in cells_of(report)
    assert "Outstanding" in cells_of(report)
    assert len({each.heading for each in report.findings}) == len(report.findings)


@pytest.mark.parametrize("make", [example_content, lambda: None], ids=["dairy", "empty"])
def test_the_field_copy_has_no_answer_and_no_seal(make):
    copy = Printout(Typist(make()).book, REPORTS["storage-inspection-blank"])
    cells = [cell for part in parts.flattened(copy.parts) for cell in parts.cells_in(part)]
    boxes = [ticked for cell in cells if isinstance(cell, parts.Ticks) for _, ticked in cell.options]
    assert boxes and not any(boxes) and not copy.signatures and not copy.lacking
    assert "Signs of leakage" in cells_of(copy) and "latch" not in cells_of(copy)


def test_the_report_is_checked_again_from_what_it_embeds():
    report = REPORTS["storage-inspection"]
    printout = Printout(Typist(example_content()).book, report)
    again = Printout(parse_embedded(CATALOG, embed(printout, 1), "it").book, report)
    assert not again.lacking
    assert cells_of(again) == cells_of(printout)


def test_the_first_page_says_what_could_not_be_seen():
    farm = Typist(example_content())
    (visit,) = map(farm.book.name, farm.book.rows(Inspection))
    farm.enter(CheckedItem, inspection=visit, item="safety", found="not-seen", repaired=None)
    first, *_ = page_texts(render(Printout(farm.book, REPORTS["storage-inspection"]), 1, farm.files.__getitem__))
    assert "At Pond A, these could not be seen: fences, covers and signs." in first


def test_the_heading_of_the_photographs_is_on_the_page_of_the_first():
    farm = Typist(example_content())
    pages = page_texts(render(Printout(farm.book, REPORTS["storage-inspection"]), 1, farm.files.__getitem__))
    page = next(each for each in pages if "Photographs" in each)
    assert "Figure 1." in page
