"""Writing the operator's plan on its step of the engineer's job."""

from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from tests.scenarios.test_storage_job import STORM, begin
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.herd import HerdGroup, Livestock
from worksheets.storage.records.maintenance import Contact, MaintenancePlan, StopLevel, Task
from worksheets.storage.records.sources import WasteSource
from worksheets.storage.records.structures import Storage


def test_a_plan_for_a_pond_of_known_capacity(user, tmp_path):
    job, pond = begin(user, tmp_path)
    job.fill(job.slot(Storage, pond), measure="Gallons", capacity=2_500_000, is_open="Yes")
    job.fill(job.slot(Storage, pond), top_area=40_000, storm_runoff=0)
    job.on_to("storage-herd")
    job.fill(job.slot(HerdGroup, Livestock("dairy-cows")), head=200)
    job.on_to("storage-sources")
    source = job.add(WasteSource, name="Manure and rain", kind="Animal waste", species="Dairy", volume=2_400_000)
    job.fill(source, measure="Gallons", storage="Pond")
    job.on_to("storage-statements")
    job.fill(job.form(Storm), **STORM)
    job.on_to("storage-maintenance")
    job.fill(job.form(MaintenancePlan), started="Yes", emptying="Use the ramp.", safety="Stay out.", emergency="Pump.")
    job.click("List the usual tasks")
    for task in job.book.rows(Task):
        job.fill(task, interval="Monthly")
    job.add(Contact, name="Example Hauling", reason="Pumping", phone="920-555-0132")
    assert Printout(job.book, REPORTS["storage-maintenance"]).lacking
    job.fill(job.slot(StopLevel, pond), below_rim=2)
    assert Printout(job.book, REPORTS["storage-maintenance"]).lacking == []
