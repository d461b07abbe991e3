"""The application for one new hog barn, from an empty workbook, with every entry counted."""

from tests.scenarios.hog_barn import PARTS
from tests.support import pdf_bytes
from tests.ui.counting import CountedJob
from worksheets.storage.records.sources import WasteEstimate


def test_a_new_hog_barn_takes_few_entries(user, tmp_path):
    (drawing := tmp_path / "drawing.pdf").write_bytes(pdf_bytes())
    job = CountedJob(user, tmp_path, "application")
    for part in PARTS:
        part(job, drawing)
        print(part.__name__, len(job.entries))
    assert job.form(WasteEstimate).herd_size.value == 2400 * 4 / 10
    assert job.finish() <= 120
