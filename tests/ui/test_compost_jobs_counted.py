"""The two compost jobs, each from an empty workbook in the real window, with every entry counted."""

from core.programs.catalog import all_findings, sheets_of
from core.rules.verdicts import Status
from tests.ui.counting import CountedJob
from tools import example_files
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.location import Setting, separations
from worksheets.compost.records.logs import Batch, Reading, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Pad, Stock
from worksheets.compost.records.plan import Letter, Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.questions import drainage_questions, operating_questions, performance_questions
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.windrows import Pile

SIGNER = {"signer": "Example Operator", "signer_title": "Manager"}


def who_and_where(job):
    job.fill(job.form(Applicant), legal_name="Example Organics LLC")
    job.fill(job.form(Site), street="400 Example Road", municipality="Example", county="Example", zip="53000")


def in_view(job):
    return [each.key for each in sheets_of(job.book)]


def test_a_plan_for_a_new_food_and_leaf_site(user, tmp_path):
    job = CountedJob(user, tmp_path, "plan-of-operation")
    (paper := tmp_path / "Paper.pdf").write_bytes(example_files.paper("Example"))
    who_and_where(job)
    job.fill(job.form(Site), township=7, range=10, range_side="East", section=22, quarter="Southwest")
    job.next()
    food = job.add(Feedstock, name="Scraps", type="Food residuals", origin="Brought in", on_site=100, yearly=100)
    leaves = job.add(Feedstock, name="Leaves", type="Leaves", origin="Brought in", on_site=600, yearly=400)
    job.fill(job.form(Operation), all_listed="Yes", new_or_expanded="Yes", on_farm="No")
    job.next()
    for row, carbon, nitrogen, density in ((food, 36, "2.4", 1500), (leaves, 48, "0.9", 450)):
        job.fill(row, moisture=55, carbon=carbon, nitrogen=nitrogen, ph=6, density=density, source="Report 1")
    job.add(Ingredient, mix="Mix", material="Scraps", weight=1000)
    job.add(Ingredient, mix="Mix", material="Leaves", weight=3000)
    job.next()
    job.add(Pile, name="Rows", stage="Composting", shape="Parabola", count=4, length=100, width=14, height=6, aisle=12)
    job.tick(job.form(Stock).skipped)
    job.fill(job.form(Stock), finished=0)
    job.fill(job.form(Pad), working_area=20_000)
    job.fill(job.form(Practice), room="Yes")
    job.on_to("location")
    for row in separations(job.book):
        job.fill(row, distance=20 if row.id == "groundwater" else 20_000)
    job.fill(job.form(Setting), in_floodplain="No")
    job.next()
    for question in (*performance_questions(job.book), *operating_questions(job.book), *drainage_questions(job.book)):
        job.enter(question, "Yes")
    job.fill(job.form(Practice), disturbed="0.5")
    job.next()
    assert job.step == "plan"
    text = job.form(Narrative)
    for name in Narrative.fields:
        if name in ("drawings", "storm_water"):
            job.attach(getattr(text, name), paper)
        elif name != "pad":
            job.enter(getattr(text, name), "Yes" if name == "drawings_show" else "The operator describes this here.")
    job.next()
    job.fill(job.form(Letter), to="Plan reviewer, DNR", inspected="4/15/2025")
    job.fill(job.form(Applicant), contact="Example Operator", phone="608-555-0100", **SIGNER)
    assert job.step == job.steps[-1]
    assert in_view(job) == job.steps
    assert job.finish() <= 120


def test_a_yard_sites_first_day_of_records(user, tmp_path):
    job = CountedJob(user, tmp_path, "compost-logs")
    assert "annual" not in in_view(job)
    today = job.book.as_of.text
    who_and_where(job)
    job.fill(job.form(Approval), opened=today)
    job.next()
    job.add(Feedstock, name="Leaves", type="Leaves", origin="Brought in", on_site=600)
    job.fill(job.form(Operation), all_listed="Yes", new_or_expanded="Yes", on_farm="No")
    job.next()
    job.fill(job.form(Approval), licensed="4/15/2025")
    job.next()
    job.add(Receipt, date=today, material="Leaves", yards=300, bags="Loose")
    job.next()
    job.add(Batch, name="Row 1", method="Windrow", started=today)
    job.next()
    job.add(Reading, batch="Row 1", date=today, fahrenheit=135, turned="Yes")
    job.on_to("annual")
    job.fill(job.book.rows(Feedstock)[0], density=450)
    job.fill(job.form(Applicant), **SIGNER)
    assert not [each.heading for each in all_findings(job.book) if each.status is Status.NEEDS_INPUT]
    assert len(job.entries) == 28
