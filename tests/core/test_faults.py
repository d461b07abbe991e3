"""The process is killed, the disk fills, the file is taken away, or a rule breaks: nothing shown as saved is lost."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from core.errors import InputError, NotSaved
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.programs.catalog import all_findings
from core.rules.findings import Finding
from core.rules.undecided import undecided
from core.rules.verdicts import Status
from core.storage import exchange
from core.storage.rescue import rescued
from core.storage.workbook import Workbook, create_workbook
from reports.documents.embedded import read_embedded
from tests.support import full_disk
from tests.systems import moves_open_files
from worksheets.catalog import CATALOG
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.people import Applicant, Owner
from worksheets.siting.pages.setbacks import SETBACKS

# Each edit sets the head count to its number and adds fifty rows, as an import would, and then says that it is saved.
EDITOR = """
import itertools, sys
from decimal import Decimal
from pathlib import Path
from core.model.edits import Edit
from core.storage.workbook import Workbook
from worksheets.catalog import CATALOG
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.people import Owner

workbook = Workbook(Path(sys.argv[1]), CATALOG)
for number in itertools.count(1):
    edit = Edit(workbook.book, "Add").put(*(Owner.new(name=f"{number}.{each}") for each in range(50)))
    workbook.apply(edit.set(workbook.book.slot(HerdGroup, "dairy-cows"), HerdGroup.head, Decimal(number)))
    print(number, flush=True)
"""


def head(workbook):
    return workbook.book.slot(HerdGroup, "dairy-cows").head


def head_in(path):
    with closing(Workbook(path, CATALOG, write=False)) as workbook:
        return head(workbook).value


def type_in(workbook, text):
    workbook.apply(Edit.typed(workbook.book, head(workbook).place, text))


@pytest.mark.parametrize("seed", range(4))
def test_a_killed_process_leaves_every_saved_edit_whole_and_no_lock(blank_path, seed):
    with subprocess.Popen([sys.executable, "-c", EDITOR, blank_path], stdout=subprocess.PIPE, text=True) as editor:
        first = editor.stdout.readline()
        time.sleep(Random(seed).uniform(0, 0.1))
        editor.kill()
        shown_as_saved = int((first + editor.stdout.read()).split()[-1])
    with closing(Workbook(blank_path, CATALOG)) as workbook:
        assert head(workbook).value in (shown_as_saved, shown_as_saved + 1)
        assert (len(workbook.book.rows(Owner)), workbook.read_only) == (50 * head(workbook).value, "")


def test_a_full_disk_is_named_and_the_next_edit_is_saved(dairy):
    applicant = dairy.book.form(Applicant)
    with full_disk(dairy), pytest.raises(InputError, match="the disk is full"):
        dairy.apply(Edit.typed(dairy.book, applicant.legal_name.place, "x" * 99_000))
    assert applicant.legal_name.value == "Example Dairy LLC"
    type_in(dairy, "7")
    with closing(Workbook(dairy.path, CATALOG, write=False)) as again:
        assert head(again).value == 7


@moves_open_files
def test_an_edit_to_a_file_that_was_moved_is_refused_until_it_is_back(dairy):
    type_in(dairy, "7")
    moved = dairy.path.rename(dairy.path.with_stem("moved"))
    with pytest.raises(NotSaved, match="moved"):
        type_in(dairy, "8")
    assert (head(dairy).value, head_in(moved), dairy.path.exists()) == (7, 7, False)
    moved.rename(dairy.path)
    type_in(dairy, "9")
    assert head_in(dairy.path) == 9


def overwrite(source, target):
    with target.open("r+b") as stream:
        stream.write(source.read_bytes())
        stream.truncate()


REPLACEMENTS = [overwrite, pytest.param(os.replace, marks=moves_open_files)]


@pytest.mark.parametrize("replace_with", REPLACEMENTS)
def test_another_computers_version_is_never_written_into(dairy, replace_with):
    """Each side has made one edit, so SQLite's own counter of changes cannot tell the two apart."""
    theirs = shutil.copy(dairy.path, dairy.path.with_stem("theirs"))
    with closing(Workbook(theirs, CATALOG)) as other:
        type_in(other, "5")
    type_in(dairy, "7")
    content = theirs.read_bytes()
    replace_with(theirs, dairy.path)
    with pytest.raises(NotSaved, match="replaced by another version"):
        type_in(dairy, "8")
    assert (head(dairy).value, dairy.path.read_bytes()) == (7, content)


@pytest.mark.parametrize("replace_with", REPLACEMENTS)
def test_a_sync_client_that_puts_back_the_same_content_stops_nothing(dairy, replace_with):
    type_in(dairy, "7")
    replace_with(shutil.copy(dairy.path, dairy.path.with_stem("same")), dairy.path)
    type_in(dairy, "8")
    os.utime(dairy.path, (0, 0))
    type_in(dairy, "9")
    assert head_in(dairy.path) == 9


def test_a_lock_file_left_by_a_crash_is_taken_over_and_removed(dairy_path):
    (lock := dairy_path.with_name(".dairy.headland.lock")).write_text("12345")
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        type_in(workbook, "7")
    assert (head_in(dairy_path), lock.exists()) == (7, False)


def test_a_lock_file_that_cannot_be_used_is_named(dairy_path):
    dairy_path.with_name(".dairy.headland.lock").mkdir()
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        assert ".dairy.headland.lock" in workbook.read_only


def test_a_rescue_takes_files_from_a_backup_and_names_those_that_are_gone(dairy):
    attached = {each for record in dairy.book for each in record.attachments()}
    backup = dairy.back_up()
    type_in(dairy, "7")
    dairy.path.with_stem("junk").write_bytes(b"junk" * 5000)
    overwrite(dairy.path.with_stem("junk"), dairy.path)
    content, lost = rescued(dairy, dairy.book.records())
    assert (lost, set(content.files)) == ([], {each.sha256 for each in attached})
    backup.unlink()
    content, lost = rescued(dairy, dairy.book.records())
    assert {each.sha256 for each in lost} == {each.sha256 for each in attached} != set()
    create_workbook(copy := dairy.path.with_stem("copy"), exchange.load(CATALOG, exchange.dump(content), "it"))
    assert head_in(copy) == 7


def divide_by_zero(*arguments):
    return 1 / 0


@pytest.mark.parametrize("part", ["rule", "document", "figure", "message"])
def test_the_command_line_gives_no_clean_exit_and_no_signable_pdf_past_an_error(
    headland, dairy_path, monkeypatch, caplog, home, part
):
    if part == "rule":
        monkeypatch.setattr(SETBACKS, "rules", [replace(SETBACKS.rules[0], check=divide_by_zero), *SETBACKS.rules[1:]])
    elif part == "document":
        monkeypatch.setattr("reports.documents.wording.Wording.text", divide_by_zero)
    elif part == "figure":
        monkeypatch.setitem(CATALOG.programs["siting"].figures, "animal_units", divide_by_zero)
    else:
        monkeypatch.setattr(Finding, "message", property(divide_by_zero))
    report = "review-sheet" if part == "message" else "application"
    exported = headland("export", dairy_path, pdf := dairy_path.with_suffix(".pdf"), "--report", report)
    assert (exported.status, "error of its own" in exported.err) == (2, True)
    assert not pdf.exists() or read_embedded(CATALOG, pdf.read_bytes(), "it").draft
    assert "ZeroDivisionError" in (home / "last-error.txt").read_text("utf-8")
    # Checking builds no document.
    assert part == "document" or headland("check", "--all", dairy_path).status != 0
    caplog.clear()


def test_a_broken_rule_never_passes_and_leaves_the_rest(dairy, monkeypatch, caplog, home):
    before = len(all_findings(dairy.book))
    monkeypatch.setattr(SETBACKS, "rules", [replace(SETBACKS.rules[0], check=divide_by_zero), *SETBACKS.rules[1:]])
    findings = all_findings(dairy.book.copy())
    own = [each for each in findings if each.rule.id == SETBACKS.rules[0].id]
    assert (len(findings), {each.status for each in own}) == (before, {Status.NEEDS_INPUT})
    assert all(each.blocks_signing and "error of its own" in each.message for each in own)
    assert "ZeroDivisionError" in (home / "last-error.txt").read_text("utf-8")
    caplog.clear()


def test_a_backup_is_restored_to_a_new_file(user, dairy_path):
    workbook = user.open(dairy_path).window.session.workbook
    workbook.back_up()
    user.enter(head(workbook), "7")
    user.paths.append(restored := dairy_path.with_stem("restored"))
    user.in_dialog(lambda: user.choose("File", "Restore a backup"), lambda dialog: user.click("OK", dialog))
    assert (user.window.session.workbook.path, head(user.window.session.workbook).value) == (restored, 985)
    with closing(Workbook(dairy_path, CATALOG)) as original:
        assert head(original).value == 7


def test_a_broken_rule_cannot_be_marked_as_not_recorded(dairy, caplog):
    rule = next(each for each in CATALOG.rules.values() if each.in_log)
    finding = Finding(dairy.book, rule, None, undecided(ZeroDivisionError()))
    edit = Edit(dairy.book, "Note").set(finding.explanation, Explanation.not_recorded, True)
    dairy.apply(edit.set(finding.explanation, Explanation.text, "Lost"))
    assert finding.blocks_signing
    caplog.clear()
