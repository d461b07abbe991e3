import json
import os
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

import pytest

from core.errors import InputError
from core.model.edits import Edit, why_unreadable
from core.model.history import entry_differences
from core.programs.catalog import all_findings
from core.storage import backups, exchange
from core.storage.workbook import Workbook, blank_content, create_workbook
from worksheets.catalog import CATALOG
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.approval import Ordinance
from worksheets.storage.records.sources import WasteSource
from worksheets.storage.records.structures import Storage


def cows(workbook):
    return workbook.book.slot(HerdGroup, HerdGroup.animal_type.options[0]).head


def type_in(workbook, value, *texts):
    for text in texts:
        workbook.apply(Edit.typed(workbook.book, value.place, text))


def saved(workbook):
    with closing(Workbook(workbook.path, CATALOG, write=False)) as other:
        return exchange.tables_to_json(other.book)


def test_each_edit_is_on_disk_at_once_and_the_file_stands_alone(blank):
    type_in(blank, cows(blank), "1,200")
    assert saved(blank)["herd"] == [{"id": "dairy-cows", "animal_type": "dairy-cows", "head": "1200"}]
    blank.close()
    assert [path.name for path in blank.path.parent.iterdir()] == [blank.path.name]


def test_a_burst_of_typing_is_one_undo_and_one_line_of_history(dairy):
    type_in(dairy, cows(dairy), "7", "70", "700")
    (entry,) = dairy.store.history()
    assert [tuple(each) for each in entry_differences(dairy.book, entry)] == [
        ("Herd · Milking and dry cows", "Head", "985", "700")
    ]
    dairy.undo()
    assert (cows(dairy).value, dairy.done) == (985, [])
    dairy.redo()
    assert cows(dairy).value == 700


@pytest.mark.parametrize(
    ("text", "cause"), [("many", "not a number"), ("-5", "too low"), ("2.5", "not a whole number")]
)
def test_unreadable_text_is_kept_with_its_cause_and_never_passes(dairy, text, cause):
    type_in(dairy, cows(dairy), text)
    assert cause in why_unreadable(dairy.book, cows(dairy).place)
    assert saved(dairy)["herd"][1]["unreadable"] == {"head": text}
    assert animal_units(dairy.book).value is None
    assert all_findings(dairy.book)[0].rule.id == "workbook.unreadable-entry"
    dairy.undo()
    assert not any(finding.status.is_open for finding in all_findings(dairy.book))


def test_deleting_a_structure_takes_its_details_and_undo_brings_them_back(dairy):
    before, (pond,) = saved(dairy), dairy.book.called(Structure, "Pond A")
    dairy.apply(Edit(dairy.book, "Delete").remove(pond))
    assert dairy.book.get(Storage, pond.id) is None
    assert dairy.book.called(WasteSource, "Parlor water")[0].storage.value is None
    assert len(list(entry_differences(dairy.book, dairy.store.history()[-1]))) > 10
    dairy.undo()
    assert saved(dairy) == before


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_undo_and_redo_exactly(dairy, seed):
    random, start = Random(seed), saved(dairy)
    for _ in range(25):
        record = random.choice([each for each in dairy.book if each.table not in CATALOG.own_tables])
        fields = [field for field in record.fields.values() if field not in record.key]
        edit = Edit(dairy.book, "Edit")
        dairy.apply(
            edit.remove(record)
            if random.random() < 0.3
            else edit.enter(record, random.choice(fields), random.choice(["", "3", "yes"]))
        )
        all_findings(dairy.book)
    end = saved(dairy)
    while dairy.done:
        dairy.undo()
    assert saved(dairy) == start
    assert not any(finding.status.is_open for finding in all_findings(dairy.book))
    while dairy.undone:
        dairy.redo()
    assert saved(dairy) == end


def test_a_second_opener_gets_it_read_only(dairy):
    with closing(Workbook(dairy.path, CATALOG)) as second:
        with pytest.raises(InputError, match="another Headland"):
            type_in(second, cows(second), "1")
        assert cows(second).value == 985
    type_in(dairy, cows(dairy), "2")
    dairy.close()
    with closing(Workbook(dairy.path, CATALOG)) as third:
        assert (third.read_only, cows(third).value) == ("", 2)


def test_a_read_only_folder_is_named(dairy_path, monkeypatch):
    def refuse(*arguments, **keywords):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "open", refuse)
    if os.name == "nt":
        # There, filelock opens its file without `os.open`.
        monkeypatch.setattr("filelock.FileLock._acquire", refuse)
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        assert "folder is read-only" in workbook.read_only
    with pytest.raises(InputError, match=r"Cannot write .*new\.headland: Permission denied"):
        create_workbook(dairy_path.with_name("new.headland"), blank_content(["siting"]))


def test_a_failed_save_changes_nothing(dairy):
    with dairy.store.database.connected("prepare") as connection:
        connection.exec_driver_sql("CREATE TEMP TRIGGER t BEFORE INSERT ON history BEGIN SELECT RAISE(FAIL, ''); END")
    with pytest.raises(InputError):
        type_in(dairy, cows(dairy), "5")
    assert (cows(dairy).value, saved(dairy)["herd"][1]["head"], dairy.done) == (985, "985", [])


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Animal type,Head"), "not a Headland workbook"),
        (lambda path: path.write_bytes(b""), "not a Headland workbook"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a Headland workbook"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Headland"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: run_sql(path, "UPDATE records SET data = '{' WHERE kind = 'herd'"), "damaged"),
        (
            lambda path: run_sql(path, "UPDATE records SET kind = 'later' WHERE kind = 'herd'"),
            "unknown to this version",
        ),
    ],
)
def test_other_files_are_refused_by_name_and_left_alone(dairy_path, spoil, cause):
    spoil(dairy_path)
    before = dairy_path.read_bytes()
    with pytest.raises(InputError, match=f"dairy.headland.*{cause}"):
        Workbook(dairy_path, CATALOG)
    assert dairy_path.read_bytes() == before


def test_json_holds_the_whole_content(dairy, tmp_path):
    type_in(dairy, cows(dairy), "some")
    exported = exchange.dump(dairy.content())
    create_workbook(tmp_path / "again.headland", exchange.load(CATALOG, exported, "it"))
    with closing(Workbook(tmp_path / "again.headland", CATALOG)) as again:
        assert exchange.dump(again.content()) == exported
    assert len(json.loads(exported)["history"]) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(version=3), "newer Headland"),
        (lambda data: data.update(format="other"), "not a Headland workbook"),
        (lambda data: data["files"].clear(), "lacks the attachment"),
        (lambda data: data["tables"]["herd"][0].update(head="-1"), "Herd.*head"),
        (lambda data: data["tables"]["herd"][0].update(head="NaN"), "Herd.*head"),
        (lambda data: data["tables"]["herd"][0].update(color="red"), "color.*unknown"),
        (lambda data: data["tables"]["herd"].append(data["tables"]["herd"][0]), "two rows"),
        (lambda data: data["tables"].pop("structures"), "does not exist"),
        (lambda data: data["tables"].pop("workbook"), "names no program"),
    ],
)
def test_bad_json_names_the_cause(dairy, spoil, cause):
    spoil(data := json.loads(exchange.dump(dairy.content())))
    with pytest.raises(InputError, match=cause):
        exchange.load(CATALOG, json.dumps(data).encode(), "it")


def test_backups_open_and_are_thinned(dairy):
    folder = backups.backup_folder(dairy.path)
    folder.mkdir(parents=True)
    for hours in range(0, 30 * 24, 8):
        (folder / f"{datetime(2020, 1, 1) + timedelta(hours=hours):%Y-%m-%d %H.%M.%S.%f}.headland").touch()
    with closing(Workbook(dairy.back_up(), CATALOG, write=False)) as backup:
        assert cows(backup).value == 985
    # The latest ten cover today and three days; sixteen earlier days keep one each.
    assert len(list(folder.iterdir())) == 10 + 16


def test_an_unreadable_optional_entry_does_not_count_as_left_out(dairy):
    def statuses():
        return {each.status for each in all_findings(dairy.book) if each.rule.id == "siting.storage-road-setback"}

    ordinance = dairy.book.form(Ordinance)
    type_in(dairy, ordinance.stricter, "yes")
    for text, expected in (("800", "not_met"), ("8oo", "needs_input"), ("", "met")):
        type_in(dairy, ordinance.storage_setback, text)
        assert statuses() == {expected}


def test_what_names_a_slot_cannot_be_changed(dairy):
    row = dairy.book.slot(HerdGroup, "dairy-cows")
    with pytest.raises(InputError, match="says which row this is"):
        Edit(dairy.book, "Edit").enter(row, row.key[0], "")
