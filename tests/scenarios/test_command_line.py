import json
import subprocess
import sys
from pathlib import Path

import pytest

from core.storage.backups import backup_folder
from reports.documents.registry import REPORTS
from tests.support import HERD_CSV, pdf_bytes, with_appended_page
from ui.cli.many_files import FILES_A_PROCESS
from worksheets.catalog import CATALOG


def test_from_the_example_to_a_packet_that_verifies(headland, tmp_path, certificates):
    book, pdf = tmp_path / "farm.headland", tmp_path / "farm.pdf"
    assert headland("new", book, "--example", "dairy").status == 0
    checked = headland("check", book, "--json", "--all")
    assert (checked.status, checked.json["figures"]["animal_units"]) == (0, "1783.9")
    assert headland("export", book, pdf).status == 0
    sign = ("sign", pdf, "--role", "engineer", "--certificate", certificates["engineer"])
    assert headland(*sign, "--line", "worksheet-5-engineer").out.endswith(": worksheet-5-engineer.\n")
    assert headland("verify", pdf).status == 1
    for role in ("applicant", "planner", "engineer"):
        certificate = certificates[role]
        assert headland("sign", pdf, "--role", role, "--certificate", certificate).status == 0
    verified = headland("verify", pdf, "--json")
    assert (verified.status, verified.json["status"], len(verified.json["lines"])) == (0, "unaltered", 9)
    assert "signer unknown" in verified.json["message"]

    rechecked = headland("check", pdf, "--json", "--all").json
    printed = {rule.id for sheet in REPORTS["application"].sheets for rule in sheet.rules}
    assert [each for each in rechecked["findings"] if each["rule"] in printed] == [
        each for each in checked.json["findings"] if each["rule"] in printed
    ]
    assert rechecked["figures"].items() <= checked.json["figures"].items()
    assert len(rechecked["figures"]) == 4
    assert "is signed" in headland("export", book, pdf).err
    pdf.write_bytes(with_appended_page(pdf.read_bytes()))
    altered = headland("verify", pdf)
    assert (altered.status, "ALTERED" in altered.out) == (1, True)


def test_the_draft_has_findings_with_numbers_and_cannot_be_signed(headland, tmp_path, certificates):
    headland("new", book := tmp_path / "draft.headland", "--example", "dairy-draft")
    checked = headland("check", book, "--json")
    lot = next(each for each in checked.json["findings"] if each["rule"] == "siting.lot-phosphorus")
    expected = {
        "citation": "ATCP 51.20(2)(a)2.",
        "status": "not_met",
        "provisional": False,
        "subject": "Heifer lot",
        "actual": "8.4",
        "limit": "5",
        "margin": "-3.4",
    }
    assert (checked.status, {key: lot[key] for key in expected}) == (1, expected)
    assert {each["status"] for each in checked.json["findings"]} == {"not_met", "needs_input", "advice"}
    exported = headland("export", book, pdf := tmp_path / "draft.pdf", "--report", "worksheet-3")
    assert (exported.status, "DRAFT" in exported.out) == (0, True)
    assert headland("sign", pdf, "--role", "planner", "--certificate", certificates["planner"]).status == 2


def test_import_is_all_or_nothing_and_follows_a_backup(headland, tmp_path):
    headland("new", book := tmp_path / "new.headland", "--program", "siting")
    (data := tmp_path / "herd.csv").write_text(f"{HERD_CSV}Goats,-1\n")
    before, refused = book.read_bytes(), headland("import", book, "herd", data)
    assert (refused.status, book.read_bytes()) == (2, before)
    assert "Row 8, column “Head”" in refused.err
    data.write_text(HERD_CSV)
    assert headland("import", book, "herd", data).status == 0
    assert headland("check", book, "--json").json["figures"] == {"animal_units": "1783.9"}
    assert len(list(backup_folder(book).iterdir())) == 1


def test_json_checks_the_same_and_loads_back(headland, dairy_path, tmp_path):
    headland("export", dairy_path, exported := tmp_path / "farm.json")
    headland("new", again := tmp_path / "again.headland", "--from", exported)
    lines = headland("check", dairy_path, exported, again, "--json", "--all").out.splitlines()
    first, *others = (json.loads(line) | {"file": ""} for line in lines)
    assert others == [first, first]


def test_as_of_overrides_the_pinned_date(headland, dairy_path):
    assert headland("check", dairy_path, "--json").json["as_of"] == "2026-12-01"
    assert headland("check", dairy_path, "--json", "--as-of", "2030-01-02").json["as_of"] == "2030-01-02"


def test_one_bad_file_does_not_stop_the_rest(headland, dairy_path):
    result = headland("check", "absent.headland", dairy_path, "--json")
    assert (result.status, result.json["file"]) == (2, str(dairy_path))


def test_rules_and_schema_are_listed(headland):
    assert [rule["id"] for rule in headland("rules", "--json").json] == list(CATALOG.rules)
    assert headland("schema").json["$defs"]["HerdGroup"]["properties"]["head"]["title"] == "Head"


def test_an_identity_is_private_and_never_overwritten(headland, tmp_path):
    assert headland("identity", path := tmp_path / "me.p12", "--name", "Example Signer").status == 0
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0
    assert "already exists" in headland("identity", path, "--name", "Example Signer").err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("new dairy.headland --program siting", "already exists"),
        ("new absent/new.headland --program siting", "Cannot write"),
        ("new x.headland --example other", "invalid choice"),
        ("check notes.txt", "not a Headland workbook"),
        ("check missing.headland", "Cannot open"),
        ("check plain.pdf", "not made by Headland"),
        ("check dairy.headland --as-of 2026-02-30", "not a date"),
        ("export dairy.headland out.odt", ".csv or .json"),
        ("export dairy.headland out.pdf --report other", "no report"),
        ("import dairy.headland other notes.txt", "invalid choice"),
        ("import dairy.headland herd absent.csv", "Cannot read"),
        ("verify notes.txt", "not a PDF"),
        ("verify plain.pdf --trust notes.txt", "not a certificate"),
        ("frobnicate", "invalid choice"),
    ],
)
def test_unusable_input_gets_one_line_that_names_the_cause(headland, dairy_path, monkeypatch, command, cause):
    monkeypatch.chdir(dairy_path.parent)
    Path("notes.txt").write_text("Notes")
    Path("plain.pdf").write_bytes(pdf_bytes())
    result = headland(*command.split())
    assert (result.status, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert cause in result.err


def test_checking_loads_neither_qt_nor_a_pdf_library(dairy_path):
    main = Path(__file__).parents[2] / "main.py"
    result = subprocess.run(
        [sys.executable, "-X", "importtime", main, "check", dairy_path], capture_output=True, text=True
    )
    assert result.returncode == 0
    assert [
        name for name in ("PySide6", "reportlab", "pyhanko", "openpyxl", "pypdfium2") if name in result.stderr
    ] == []


def test_many_files_are_checked_side_by_side_and_reported_in_order(headland, tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    (folder := tmp_path / "clients").mkdir()
    names = [folder / f"{number:02}.headland" for number in range(2 * FILES_A_PROCESS)]
    headland("new", names[0], "--example", "septage")
    headland("new", names[1], "--program", "siting")
    names[2].write_bytes(b"not a workbook")
    for name in names[3:]:
        name.write_bytes(names[0].read_bytes())
    checked = headland("check", folder, "--json", "--calendar", tmp_path / "due.ics")
    results = [(each["file"], each["status"]) for each in map(json.loads, checked.out.splitlines())]
    assert results == [
        (str(name), "needs_input" if name is names[1] else "met") for name in names if name is not names[2]
    ]
    assert (checked.status, checked.err) == (2, "headland: 02.headland is not a Headland workbook.\n")
    names[2].write_bytes(names[0].read_bytes())
    assert headland("check", folder, "--calendar", tmp_path / "due.ics").status == 1
    assert "BEGIN:VEVENT" in (tmp_path / "due.ics").read_text("utf-8")
