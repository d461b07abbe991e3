"""Certifying one existing pond, from an empty workbook, with every entry counted."""

import pytest

from core.layout.blocks import offers
from core.model.book import Settings
from core.model.edits import Edit
from core.programs.catalog import all_findings, beside_the_steps, sheets_of, steps_of
from tests.support import example_content, image_bytes
from tests.ui.counting import CountedJob
from tests.worksheets.storage.support import T4, farm_with
from tools.entry import Typist
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.herd import HerdGroup, Livestock
from worksheets.shared.site.people import Applicant, Engineer
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.earthwork import quantities
from worksheets.storage.records.climate import Month
from worksheets.storage.records.construction import Boring, Certification, Construction, Inspection
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.inspections import CheckedItem, Item
from worksheets.storage.records.soils import LinerCriteria, SoilLayer, Subgrade
from worksheets.storage.records.sources import Manure, WasteEstimate, WasteSource
from worksheets.storage.records.structures import Design, PumpOut, Storage

JOB = "storage-certification"
STORM = {"depth": 5, "source": "NOAA Atlas 14"}


def begin(user, folder, stage="Existing"):
    job = CountedJob(user, folder, JOB)
    job.fill(job.form(Applicant), legal_name="Example Dairy LLC")
    job.fill(job.form(Site), street="1 Example Road", municipality="Town of Example", county="Dane")
    job.fill(job.form(Engineer), name="Pat Example", credential="Registered professional engineer", license="E-00000")
    job.fill(job.form(Engineer), firm="Example Engineering", address="2 Example Street")
    job.next()
    pond = job.add(Structure, name="Pond", kind="Waste storage", stage=stage)
    job.fill(pond, material="Earthen, lined")
    job.fill(job.slot(Storage, pond), days_needed=180)
    return job, pond


def enter_the_herd(job):
    job.next()
    job.fill(job.slot(HerdGroup, Livestock("dairy-cows")), head=200)
    job.next()


def inspect(job, pond):
    job.on_to("storage-condition")
    job.fill(pond, built="2009-09-30")
    visit = job.add(Inspection, structure="Pond", date=job.book.as_of.value.isoformat(), by="Pat Example")
    job.fill(visit, condition="Sound")
    for item in (Item.LINER, Item.EMBANKMENT, Item.LEAKAGE, Item.TRANSFER, Item.LEVEL, Item.SAFETY):
        job.fill(job.slot(CheckedItem, visit, item), found="Sound")


def certify(job, pond):
    inspect(job, pond)
    job.next()
    certification = job.slot(Certification, pond)
    job.fill(certification, option="(c) Built to NRCS standards, in good repair")
    job.fill(certification, standards_record="NRCS 313, by the as-built plans of 2009")
    job.fill(certification, to_standards="Yes", good_repair="Yes", sound="Yes", keeps_reserve="Yes")


def shape(job, pond, **depth):
    design = job.slot(Design, pond)
    job.fill(design, shape="Rectangular pond", roofed="No")
    enter_the_herd(job)
    job.click("Add a row for each animal type")
    job.fill(job.book.rows(Manure)[0], storage="Pond", confirmed="Yes", bedding=0)
    job.fill(job.form(Storm), **STORM)
    job.fill(job.form(WasteEstimate), all_listed="Yes")
    job.next()
    job.fill(design, measured_at="The floor", length=200, width=115, **depth, slope="3:1", solids=1, ramps=0)


def plan_pump_outs(job, pond):
    job.next()
    for month in (Month.MAY, Month.NOVEMBER):
        job.fill(job.slot(PumpOut, pond, month), emptied="Yes")
    job.next()


def test_a_pond_of_known_capacity(user, tmp_path):
    job, pond = begin(user, tmp_path)
    job.fill(job.slot(Storage, pond), measure="Gallons", capacity=2_500_000, is_open="Yes")
    job.fill(job.slot(Storage, pond), top_area=40_000, storm_runoff=0)
    enter_the_herd(job)
    source = job.add(WasteSource, name="Manure and rain", kind="Animal waste", species="Dairy", volume=2_400_000)
    job.fill(source, measure="Gallons", storage="Pond")
    certify(job, pond)
    job.fill(job.form(Storm), **STORM)
    assert [sheet.short for sheet in sheets_of(job.book)] == [
        *("Site and engineer", "Storages", "Herd", "What goes in", "Inspection", "Certification"),
        *("Maintenance plan", "As built"),
    ]
    assert job.finish() == job.finish("storage-inspection") <= 45


def test_a_pond_from_its_dimensions_gives_the_design_too(user, tmp_path):
    job, pond = begin(user, tmp_path)
    shape(job, pond, depth=12)
    plan_pump_outs(job, pond)
    record = job.slot(Construction, pond)
    job.fill(record, liner="Compacted clay", saturation=8, bedrock=20, karst=2000)
    job.fill(pond, private_well=600)
    job.next()
    job.fill(record, last_used=job.book.as_of.value.isoformat(), ceased="No")
    certify(job, pond)
    assert job.finish() == job.finish("storage-design") == job.finish("storage-inspection") <= 57


def test_a_new_pond_with_elevations_a_boring_and_quantities(user, tmp_path):
    job, pond = begin(user, tmp_path, "New")
    shape(job, pond)
    job.fill(job.slot(Grades, pond), floor=812, rim=824, ground=820)
    job.fill(job.form(Benchmark), description="Cap in the doorstep", elevation=825, datum="NAVD 88")
    plan_pump_outs(job, pond)
    boring = job.add(Boring, structure="Pond", name="B-1")
    job.fill(boring, along=0, across=0, ground=820, depth=20, saturation=18)
    job.add(SoilLayer, boring="Pond · B-1", top=0, bottom=20, group="CL lean clay", fines=70, plasticity=18)
    job.fill(job.slot(Construction, pond), liner="Compacted clay", karst=2000)
    job.fill(pond, private_well=600)
    earthwork = job.slot(Earthwork, pond)
    job.fill(earthwork, liner=36)
    job.fill(job.slot(Subgrade, pond), fines=70, plasticity=18)
    criteria = job.add(LinerCriteria, name="Clay", liner="Compacted clay", edition="Example standard", source="table A")
    job.fill(criteria, fines=50, plasticity=12, thickness=3, saturation=4, bedrock=4, well=250, karst=400)
    job.on_to("storage-quantities")
    job.fill(earthwork, top_width=10, outside_slope=3, stripping=6, shrinkage=15, concrete=0)
    job.next()
    certification = job.slot(Certification, pond)
    (specifications := tmp_path / "specifications.png").write_bytes(image_bytes("PNG"))
    job.attach(certification.specifications, specifications)
    job.fill(certification, meets_313="Yes", meets_634="Yes", keeps_reserve="Yes")
    assert job.finish() == job.finish("storage-design") <= 77
    # The rim is 272 ft by 187 ft. The top and 4 ft of fill at 3:1 add 22 ft on every side.
    assert 316 * 231 in [area.value for area in quantities(job.book, pond).areas]


def with_the_job(farm):
    farm.book.apply(Edit(farm.book, "").set(farm.book.form(Settings), Settings.jobs, (JOB,)).changes())
    return farm


def open_rules(farm):
    return {finding.rule.id for finding in all_findings(farm.book) if finding.status.is_open}


def test_a_leak_is_shown_though_no_storage_has_dimensions():
    farm = with_the_job(Typist())
    farm.enter(Structure, name="Pond", kind="storage", stage="existing")
    assert not [each.message for found in beside_the_steps(farm.book).values() for each in found]
    farm.enter(Inspection, structure="Pond", date="2026-05-01", condition="failing")
    assert "siting.storage-inspection" in open_rules(farm)


def test_a_pond_that_is_too_small_fails_on_its_own_steps():
    farm = with_the_job(farm_with(cows=2000, **T4))
    farm.enter(PumpOut, structure="Pond", month="oct", emptied=True)
    assert {"siting.storage-capacity", "siting.storage-balance"} <= open_rules(farm)
    # Worksheet 4 prints this failure too, so its page comes into view.
    assert [each.rule.id for found in beside_the_steps(farm.book).values() for each in found] == ["siting.no-overflow"]


def test_a_failed_setback_of_the_pond_is_shown():
    farm = with_the_job(Typist(example_content()))
    before = open_rules(farm)
    farm.enter(Structure, name="Pond B", property_line=10)
    assert any("setback" in rule for rule in open_rules(farm) - before)


@pytest.mark.parametrize("stage", ["existing", "minor-alteration", "new", "closing"])
@pytest.mark.parametrize("shape", [None, "pond", "pit", "pad", "surveyed"])
def test_no_step_needs_an_answer_from_a_later_one(stage, shape):
    farm = with_the_job(Typist())
    farm.enter(Structure, name="Pond", kind="storage", stage=stage, material="unlined-earth")
    farm.enter(Design, structure="Pond", shape=shape)
    blocks = []
    for step in steps_of(farm.book):
        blocks += step.blocks(farm.book)
        for finding in step.findings(farm.book):
            assert not finding.missing or any(offers(blocks, place.key) for place in finding.missing), finding.heading
    assert not [each.message for found in beside_the_steps(farm.book).values() for each in found]
