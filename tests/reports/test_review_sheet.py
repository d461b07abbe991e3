"""The rule-by-rule list, which is a report of its own."""

import pytest

from tests.support import page_texts


@pytest.fixture
def example(headland, tmp_path):
    def made(name):
        headland("new", path := tmp_path / f"{name}.headland", "--example", name)
        return path

    return made


def test_it_lists_the_rules_that_are_met_and_the_application_does_not(headland, dairy_path, tmp_path):
    def text(report):
        pdf = tmp_path / f"{report}.pdf"
        assert headland("export", dairy_path, pdf, "--report", report).status == 0
        return " ".join(page_texts(pdf.read_bytes()))

    assert "Entered in full" in text("review-sheet")
    assert "Entered in full" not in text("application")


@pytest.mark.parametrize(
    ("name", "subject", "status"),
    [
        pytest.param("dairy-draft", "worksheet-2", 1, id="a worksheet that fails"),
        pytest.param("septage", "septage-annual 2026", 0, id="a report on one year"),
    ],
)
def test_it_checks_as_the_report_that_it_reviews(headland, example, tmp_path, name, subject, status):
    path, pdf = example(name), tmp_path / "sheet.pdf"
    assert headland("export", path, pdf, "--report", "review-sheet", "--for", subject).status == 0
    assert headland("check", pdf).status == status
