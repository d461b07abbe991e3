"""Patterns that the shell did not expand."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def workbooks(blank_path, monkeypatch):
    monkeypatch.chdir(blank_path.parent)
    Path("Clients [2026]").mkdir()
    for name in ("farm1", "farm2", "farm[1]", ".hidden", "Clients [2026]/a"):
        shutil.copy(blank_path, f"{name}.headland")
    blank_path.unlink()


@pytest.mark.parametrize(
    ("pattern", "stems"),
    [
        ("*.headland", ["farm1", "farm2", "farm[1]"]),
        ("farm?.headland", ["farm1", "farm2"]),
        ("farm[12].headland", ["farm1", "farm2"]),
        ("farm[1].headland", ["farm[1]"]),
        ("Clients [2026]/*.headland", ["a"]),
    ],
)
def test_check_expands_a_pattern_but_not_a_real_name(headland, pattern, stems):
    _, out, _ = headland("check", pattern, "--json")
    assert [Path(json.loads(line)["file"]).stem for line in out.splitlines()] == stems


def test_check_names_a_pattern_that_matches_nothing_and_goes_on(headland):
    status, out, err = headland("check", "*.pdf", "farm1.headland")
    assert (status, err.strip()) == (2, "headland: No file matches *.pdf.")
    assert out.startswith("farm1.headland")


def test_one_pattern_may_give_diff_both_files(headland):
    assert headland("diff", "farm?.headland", "--as-of", "1/2/2026")[0] == 0


def test_a_pattern_of_certificates_must_match(headland):
    status, _, err = headland("verify", "filing.pdf", "--trust", "*.crt")
    assert (status, err.strip()) == (2, "headland: No file matches *.crt.")
