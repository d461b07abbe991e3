"""The application for one new hog barn, from an empty workbook, with every entry counted."""

import pytest
from PySide6.QtCore import Qt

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


def test_a_second_client_in_that_county_takes_fewer(user, tmp_path):
    (drawing := tmp_path / "drawing.pdf").write_bytes(pdf_bytes())
    first = CountedJob(user, tmp_path, "application")
    for part in PARTS:
        part(first, drawing)
    ticks = []

    def keep_all(dialog):
        dialog.same_place.click()
        (plans := dialog.plans.topLevelItem(0)).setCheckState(0, Qt.CheckState.Checked)
        ticks.extend([dialog.same_place.text(), plans.text(0)])
        user.click("Make the workbook…", dialog)

    user.paths.append(tmp_path / "second.headland")
    user.in_dialog(lambda: user.choose("File", "New client like this one"), keep_all)
    second = CountedJob(user)
    second.entries += ticks
    for part in PARTS:
        part(second, drawing)
    assert second.finish() <= 80
