"""What was removed is in nothing that is made to be sent, and leaves the workbook's file once Undo cannot reach it."""

import base64
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from core.errors import InputError, NotSaved
from core.files.attachments import Attachment, digest
from core.model.book import Settings
from core.model.conflicts import Settlement
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.model.filings import Filing
from core.programs.catalog import settled_conflicts
from core.storage.backups import backups_of
from core.storage.trials import Trial
from core.storage.workbook import Workbook, create_workbook
from reports.filing.sending import content_to_send, leftovers
from tests.support import HERD_CSV, RELEASED, example_content
from worksheets.catalog import CATALOG
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.deadlines import Outcome, Timeline
from worksheets.siting.records.waste_and_nutrients import Answer

SECRET = b"%PDF-" + b"SECRET-BYTES " * 3000
FILE = Attachment(name="SECRET-NAME.pdf", kind="pdf", sha256=digest(SECRET))


def opened(path, **options):
    return closing(Workbook(path, CATALOG, **options))


def holds_the_file(path):
    return b"SECRET-BYTES" in path.read_bytes()


def attach(workbook, row=0):
    answer = workbook.book.rows(Answer)[row]
    edit = Edit(workbook.book, "Attach").keep_file(SECRET).set(answer, Answer.evidence, (FILE,))
    workbook.apply(edit.set(answer, Answer.note, "SECRET-NOTE"))


def detach(workbook, row=0):
    answer = workbook.book.rows(Answer)[row]
    workbook.apply(Edit(workbook.book, "Remove").set(answer, Answer.evidence, None).set(answer, Answer.note, None))


def leave_secrets(workbook):
    """Leave a removed file, a cleared note, a note on a row that is gone and a lapsed settlement, as a crash would."""
    attach(workbook)
    detach(workbook)
    orphan = Explanation.new(rule="siting.feed-leachate", subject="0123456789abcd", text="SECRET-EXPLANATION")
    lapsed = Settlement.new(entry="herd.head", kept="1", other="2", row="dairy-cows", reason="SECRET-REASON")
    workbook.apply(Edit(workbook.book, "Explain").put(orphan, lapsed))


def set_head(workbook, head):
    workbook.apply(Edit(workbook.book, "Head").enter(workbook.book.slot(HerdGroup, "dairy-cows"), HerdGroup.head, head))


@pytest.fixture
def crashed(dairy, tmp_path):
    leave_secrets(dairy)
    return shutil.copy(dairy.path, tmp_path / "crashed.headland")


@pytest.mark.parametrize("out", [["out.json"], ["out.xlsx"], ["out.csv", "--table", "checklist"]])
def test_an_export_holds_nothing_removed_and_leaves_the_workbook_alone(headland, crashed, out):
    before, target = crashed.read_bytes(), crashed.with_name(out[0])
    assert headland("export", crashed, target, *out[1:]).status == 0
    raw = target.read_bytes()
    if zipfile.is_zipfile(target):
        with zipfile.ZipFile(target) as archive:
            raw = b"".join(map(archive.read, archive.namelist()))
    assert b"SECRET" not in raw and base64.b64encode(SECRET) not in raw
    assert crashed.read_bytes() == before


def test_an_expansion_holds_nothing_removed(headland, dairy, tmp_path):
    leave_secrets(dairy)
    dates = dairy.book.form(Timeline)
    dairy.apply(
        Edit(dairy.book, "").set(dates, Timeline.outcome, Outcome.GRANTED).enter(dates, Timeline.decided, "5/4/2020")
    )
    assert headland("new", path := tmp_path / "larger.headland", "--expand", dairy.path).status == 0
    assert b"SECRET" not in path.read_bytes()


def test_the_json_has_the_history_only_when_it_is_asked_for(headland, crashed):
    whole, again = crashed.with_name("whole.json"), crashed.with_name("again.json")
    headland("export", crashed, whole, "--history")
    assert [each["description"] for each in json.loads(whole.read_bytes())["history"]] == [
        "Attach",
        "Remove",
        "Explain",
    ]
    headland("export", whole, again)
    assert list(exported := json.loads(again.read_bytes())) == ["format", "version", "tables", "files", "history"]
    assert exported["history"] == [] and b"SECRET" not in again.read_bytes()
    assert "--history is for" in headland("export", crashed, crashed.with_name("out.xlsx"), "--history").err


def test_the_window_saves_and_exports_nothing_removed(user, dairy_path):
    leave_secrets(user.open(dairy_path).window.session.workbook)
    user.paths += (paths := [dairy_path.with_name(name) for name in ("a.json", "b.json", "copy.headland")])
    for command in ("Export as JSON…", "Export as JSON with the history", "Save a copy"):
        user.choose("File", command)
    assert [b"SECRET" in path.read_bytes() for path in paths] == [False, True, False]
    assert user.window.session.workbook.path == dairy_path
    user.window.close()
    assert not holds_the_file(dairy_path)


def test_a_rescue_copy_keeps_the_history(user, dairy_path):
    leave_secrets(user.open(dairy_path).window.session.workbook)
    dairy_path.chmod(0o444)
    user.paths.append(copy := dairy_path.with_stem("copy"))
    user.choose("File", "Save a copy")
    with opened(copy, write=False) as rescue:
        assert (len(rescue.store.history()), len(rescue.book.rows(Settlement))) == (3, 1)


def test_deleting_a_row_takes_the_notes_on_its_findings_until_undo(dairy):
    (pond,) = dairy.book.called(Structure, "Pond A")
    dairy.apply(Edit(dairy.book, "Explain").put(Explanation.new(rule="any", subject=pond.id, text="Built in 1990")))
    assert leftovers(dairy.book) == []
    dairy.apply(Edit(dairy.book, "Delete").remove(pond))
    assert list(dairy.book.rows(Explanation)) == []
    dairy.undo()
    assert [each.text.value for each in dairy.book.rows(Explanation)] == ["Built in 1990"]


def test_a_settlement_is_sent_while_it_applies_even_in_a_hidden_program(tmp_path):
    create_workbook(path := tmp_path / "farm.headland", example_content())
    with opened(path) as farm:
        book, (field,) = farm.book, farm.book.called(CropField, "Home north")
        farm.apply(Edit(book, "Type").enter(field, CropField.tolerable, "9"))
        kept = Settlement.new(entry="fields.tolerable", kept="9", other="5", row=field.id, reason="A survey of May 4")
        farm.apply(Edit(book, "Keep").put(kept))
        assert (len(settled_conflicts(book)), leftovers(book)) == (1, [])
        farm.apply(Edit(book, "Hide").set(book.form(Settings), Settings.programs, ("compost",)))
        assert leftovers(book) == []
        farm.apply(Edit(book, "Correct").enter(field, CropField.tolerable, "8"))
        assert [each.id for each in leftovers(book)] == [kept.id]


def test_a_removed_file_stays_for_undo_and_redo_and_leaves_on_closing(dairy):
    attach(dairy)
    dairy.undo()
    dairy.redo()
    detach(dairy)
    dairy.undo()
    assert dairy.store.file(FILE.sha256) == SECRET
    dairy.redo()
    dairy.close()
    assert [path.name for path in dairy.path.parent.iterdir()] == [dairy.path.name]
    assert not holds_the_file(dairy.path)
    (backup,) = backups_of(dairy.path)
    with opened(backup) as copy, pytest.raises(InputError, match="backup"):
        copy.erase_history([])
    assert holds_the_file(backup)


@pytest.mark.parametrize("needed_by", ["row", "filing"])
def test_a_file_that_something_else_needs_stays(dairy, needed_by):
    attach(dairy)
    if needed_by == "row":
        attach(dairy, 1)
    else:
        dairy.apply(Edit(dairy.book, "Keep").put(Filing.new(pdf=[FILE])), undoable=False)
    detach(dairy)
    dairy.erase_history([])
    dairy.close()
    with opened(dairy.path) as again:
        assert again.store.file(FILE.sha256) == SECRET


def test_after_a_crash_the_file_leaves_at_the_next_writable_opening(headland, crashed):
    before, herd = crashed.read_bytes(), crashed.with_name("herd.csv")
    herd.write_text(HERD_CSV)
    headland("check", crashed)
    assert headland("import", crashed, "herd", herd, "--dry-run").status == 0
    assert crashed.read_bytes() == before
    with opened(crashed) as workbook:
        assert not holds_the_file(crashed) and holds_the_file(backups_of(crashed)[0])
        set_head(workbook, "7")


def test_nothing_is_erased_until_a_backup_can_be_made(crashed, home):
    (home / "backups").write_text("A file in the folder's place")
    with opened(crashed) as workbook, pytest.raises(InputError, match="backup"):
        workbook.erase_history([])
    assert holds_the_file(crashed)


@pytest.mark.parametrize("in_free_pages", [False, True])
def test_a_released_workbook_loses_its_leftovers_and_nothing_else(tmp_path, in_free_pages):
    path = shutil.copy(RELEASED / "format-1" / "dairy.headland", tmp_path / "old.headland")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = OFF")
        connection.execute("INSERT INTO files VALUES (?, ?)", (FILE.sha256, SECRET))
        connection.execute("DELETE FROM files WHERE sha256 = ? AND ?", (FILE.sha256, in_free_pages))
    with opened(path, write=False) as workbook:
        before = workbook.content()
    assert holds_the_file(path)
    with opened(path) as workbook:
        after = workbook.content()
    assert not holds_the_file(path) and holds_the_file(backups_of(path)[0])
    assert (repr(after.records), after.files, after.history) == (repr(before.records), before.files, before.history)
    assert int.from_bytes(path.read_bytes()[60:64]) == 1


def test_a_trial_leaves_no_removed_file_in_the_data_folder(dairy, home):
    trial = Trial(dairy)
    attach(trial.copy)
    detach(trial.copy)
    trial.end()
    assert list(home.rglob("*.headland")) == []


def test_the_command_line_erases_the_history_only_when_confirmed(headland, crashed):
    before = crashed.read_bytes()
    refused = headland("erase-history", crashed)
    assert (refused.status, "backups" in refused.err, crashed.read_bytes()) == (2, True, before)
    assert headland("erase-history", crashed, "--yes").status == 0
    assert b"SECRET" not in crashed.read_bytes() and crashed.stat().st_size < len(before) - len(SECRET) // 2
    assert b"SECRET-NOTE" in backups_of(crashed)[0].read_bytes()


def test_the_history_page_erases_it_and_work_goes_on(user, dairy_path):
    leave_secrets(workbook := user.open(dairy_path).window.session.workbook)
    user.visit("history")
    user.answers += ["Cancel", "Erase the history"]
    user.click("Erase the history…")
    assert holds_the_file(dairy_path)
    user.click("Erase the history…")
    assert b"SECRET" not in dairy_path.read_bytes() and not user.window.menus.undo.isEnabled()
    dairy_path.touch()
    set_head(workbook, "7")
    assert len(workbook.store.history()) == 1


@pytest.mark.parametrize("made_by", ["erasing", "copying"])
def test_another_version_is_told_apart_where_neither_has_a_history(dairy, tmp_path, made_by):
    with opened(shutil.copy(dairy.path, tmp_path / "erasing.headland")) as other:
        set_head(other, "5")
        create_workbook(tmp_path / "copying.headland", content_to_send(other.book, other.store.file))
        other.erase_history([])
    dairy.erase_history([])
    dairy.path.write_bytes((tmp_path / f"{made_by}.headland").read_bytes())
    with pytest.raises(NotSaved, match="another version"):
        set_head(dairy, "7")


def test_undo_never_points_at_a_file_that_another_computer_erased(dairy, tmp_path):
    attach(dairy)
    detach(dairy)
    with opened(other := shutil.copy(dairy.path, tmp_path / "other.headland")):
        pass
    dairy.path.write_bytes(other.read_bytes())
    with pytest.raises(NotSaved, match="another version"):
        dairy.undo()


def test_a_second_window_does_not_call_the_workbook_damaged_once_a_file_has_left(dairy):
    attach(dairy)
    with opened(dairy.path) as second:
        detach(dairy)
        dairy.close()
        with pytest.raises(InputError, match="removed in another window"):
            second.store.file(FILE.sha256)


def test_closing_erases_nothing_from_another_version(dairy, tmp_path):
    with opened(shutil.copy(dairy.path, tmp_path / "other.headland")) as other:
        attach(other)
    dairy.path.write_bytes(theirs := other.path.read_bytes())
    dairy.close()
    assert dairy.path.read_bytes() == theirs
