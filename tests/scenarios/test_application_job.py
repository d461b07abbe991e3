"""The application for one new hog barn, from an empty workbook, with every entry counted."""

import pytest

from tests.scenarios.hog_barn import PARTS, herd
from tests.support import pdf_bytes
from tests.ui.counting import CountedJob
from worksheets.storage.records.sources import WasteEstimate

CHECKLIST = 17 + 6
"""From 500 AU no acreage excuses part C: its questions, and the planner who answers them."""


@pytest.mark.parametrize(("head", "units", "most"), [(1200, 480, 120), (2400, 960, 120 + CHECKLIST)])
def test_a_new_hog_barn_takes_few_entries(user, tmp_path, head, units, most):
    (drawing := tmp_path / "drawing.pdf").write_bytes(pdf_bytes())
    job = CountedJob(user, tmp_path, "application")
    herd(job, drawing, head)
    for part in PARTS[1:]:
        part(job, drawing)
    assert job.form(WasteEstimate).herd_size.value == units
    assert job.finish() <= most
