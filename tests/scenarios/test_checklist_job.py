"""Checklist 3C by itself, from an empty workbook to a document that can be signed."""

import pytest

from core.programs.catalog import all_findings
from core.rules.verdicts import Status
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.ui.counting import CountedJob
from tests.worksheets.support import dairy, status
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Planner
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase, Question
from worksheets.siting.rules.waste_and_nutrients import checklist

MOST_ENTRIES = 30


@pytest.fixture
def job(user, tmp_path):
    """The first step is done, for a planner who works alone and has nothing in My practice."""
    job = CountedJob(user, tmp_path, "checklist")
    job.fill(job.form(Applicant), legal_name="Example Dairy LLC")
    job.fill(job.form(Site), county="Example", township=23, range=14, range_side="East")
    job.fill(job.form(LandBase), acres=1800)
    job.fill(job.form(Applicant), signer="Example Farmer", signer_title="Member")
    job.fill(job.form(Planner), name="Example Planner", credential="CCA", address="2 Example Rd", phone="555-0101")
    job.fill(job.form(Planner), is_operator="no")
    job.next()
    return job


def answer(job, *not_applicable):
    for question in Question:
        job.enter(job.slot(Answer, question).reply, "N/A" if question in ("3b", "3c", *not_applicable) else "Yes")


def test_the_checklist_alone_takes_few_entries_and_every_answer_is_the_planners_own(job):
    assert all(job.slot(Answer, question).reply.is_blank for question in Question)
    answer(job)
    assert job.finish() <= MOST_ENTRIES


def test_a_question_that_applies_to_all_spreading_is_not_set_aside_unasked(job):
    answer(job, "4")
    assert Printout(job.book, REPORTS["checklist"]).lacking
    job.fill(job.form(LandBase), spread=100)
    assert [each.rule.id for each in all_findings(job.book) if each.status is Status.NOT_MET] == ["siting.checklist"]
    job.enter(job.slot(Answer, Question("4")).reply, "Yes")
    job.finish()


def test_the_checklist_is_a_draft_without_its_acres():
    farm = dairy()
    farm.enter(LandBase, acres=None)
    assert Printout(farm.book, REPORTS["checklist"]).lacking == ["The heading needs the acres of cropland available."]


@pytest.mark.parametrize(("acres", "spread", "is_open"), [(None, 100, True), (1800, 100, False), (None, 0, False)])
def test_the_job_asks_for_the_acres_that_its_document_lacks(acres, spread, is_open):
    farm = dairy()
    farm.remove(CropField)
    farm.enter(LandBase, acres=acres, spread=spread)
    found = [each for each in CATALOG.jobs["checklist"].steps[0].findings(farm.book) if each.status.is_open]
    assert [place.field for each in found for place in each.missing] == [LandBase.acres] * is_open
    assert (status(farm, "siting.checklist-acres") is Status.NEEDS_INPUT) is is_open


def test_the_heading_must_be_complete():
    farm = dairy()
    assert status(farm, "siting.checklist-heading") is Status.MET
    farm.enter(Site, township=None)
    assert status(farm, "siting.checklist-heading") is Status.NEEDS_INPUT
    assert "Town number" in Printout(farm.book, REPORTS["checklist"]).lacking[0]


def test_the_application_keeps_its_own_form_of_the_rule():
    assert CATALOG.rules["siting.checklist"] is checklist
