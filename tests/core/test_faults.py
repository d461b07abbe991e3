"""The process is killed, the disk fills, the file is taken away, or a rule breaks: nothing shown as saved is lost."""

import shutil
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
import sqlalchemy as sa
from PySide6.QtWidgets import QInputDialog

from core.edits import Edit
from core.errors import InputError
from core.programs import all_findings
from core.verdicts import Status
from core.workbook import Workbook
from worksheets.catalog import CATALOG
from worksheets.site.herd import HerdGroup
from worksheets.site.people import Applicant, Owner
from worksheets.siting.setbacks import SETBACKS

# Each edit sets the head count to its number and adds fifty rows, as an import would, and then says that it is saved.
EDITOR = """
import itertools, sys
from decimal import Decimal
from pathlib import Path
from core.edits import Edit
from core.workbook import Workbook
from worksheets.catalog import CATALOG
from worksheets.site.herd import HerdGroup
from worksheets.site.people import Owner

workbook = Workbook(Path(sys.argv[1]), CATALOG)
for number in itertools.count(1):
    edit = Edit(workbook.book, "Add").put(*(Owner.new(name=f"{number}.{each}") for each in range(50)))
    workbook.apply(edit.set(workbook.book.slot(HerdGroup, "dairy-cows"), HerdGroup.head, Decimal(number)))
    print(number, flush=True)
"""


def head(workbook):
    return workbook.book.slot(HerdGroup, "dairy-cows").head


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
    def cap(connection):
        connection.exec_driver_sql("PRAGMA max_page_count = 1")

    sa.event.listen(dairy.store._engine, "begin", cap)
    applicant = dairy.book.form(Applicant)
    with pytest.raises(InputError, match="the disk is full"):
        dairy.apply(Edit.typed(dairy.book, applicant.legal_name.place, "x" * 99_000))
    assert applicant.legal_name.value == "Example Dairy LLC"
    sa.event.remove(dairy.store._engine, "begin", cap)
    dairy.store.close()
    type_in(dairy, "7")
    with closing(Workbook(dairy.path, CATALOG, write=False)) as again:
        assert head(again).value == 7


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
@pytest.mark.parametrize("replaced", [False, True])
def test_an_edit_to_a_file_that_was_moved_or_replaced_is_refused(dairy, replaced):
    type_in(dairy, "7")
    moved = dairy.path.rename(dairy.path.with_stem("moved"))
    if replaced:
        shutil.copy(moved, dairy.path)
    with pytest.raises(InputError, match="moved"):
        type_in(dairy, "8")
    assert [each.values["head"] for each in dairy.book if each.id == "dairy-cows"] == [7]


def test_a_broken_rule_never_passes_and_leaves_the_rest(dairy, monkeypatch, caplog, home):
    def broken(book, structure):
        return 1 / 0

    before = len(all_findings(dairy.book))
    monkeypatch.setattr(SETBACKS, "rules", [replace(SETBACKS.rules[0], check=broken), *SETBACKS.rules[1:]])
    findings = all_findings(dairy.book.copy())
    own = [each for each in findings if each.rule.id == SETBACKS.rules[0].id]
    assert (len(findings), {each.status for each in own}) == (before, {Status.NEEDS_INPUT})
    assert all(each.blocks_signing and "error of its own" in each.message for each in own)
    assert "ZeroDivisionError" in (home / "last-error.txt").read_text()
    caplog.clear()


def test_a_backup_is_restored_to_a_new_file(user, dairy_path, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getItem", lambda *arguments, **_: (arguments[3][0], True))
    workbook = user.open(dairy_path).window.session.workbook
    workbook.back_up()
    user.enter(head(workbook), "7")
    user.paths.append(restored := dairy_path.with_stem("restored"))
    user.choose("File", "Restore a backup")
    assert (user.window.session.workbook.path, head(user.window.session.workbook).value) == (restored, 985)
    with closing(Workbook(dairy_path, CATALOG)) as original:
        assert head(original).value == 7
