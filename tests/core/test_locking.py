"""Workbooks on a file system that has no locks, and under names that leave no room for a journal."""

import errno
import os
import subprocess
import sys
from contextlib import closing

import pytest

from core.errors import InputError, NotSaved
from core.model.edits import Edit
from core.storage import locking
from core.storage.workbook import Workbook, blank_content, create_workbook
from worksheets.catalog import CATALOG

fcntl = pytest.importorskip("fcntl")


def rename_applicant(workbook, name):
    place = workbook.book.form(CATALOG.tables["applicant"]).legal_name.place
    workbook.apply(Edit.typed(workbook.book, place, name))


def applicant_in(path):
    with closing(Workbook(path, CATALOG, write=False)) as workbook:
        return workbook.book.form(CATALOG.tables["applicant"]).legal_name.value


@pytest.fixture(params=["ENOLCK", "ENOSYS", "EOPNOTSUPP"])
def no_locks(request, monkeypatch):
    def refuse(*arguments):
        raise OSError(getattr(errno, request.param), "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setattr(fcntl, "lockf", refuse)
    monkeypatch.setattr(locking, "_TRANSACTION_WAIT_SECONDS", 0)


def test_without_locks_one_window_saves_and_a_second_only_reads(no_locks, blank_path):
    with closing(Workbook(blank_path, CATALOG)) as first, closing(Workbook(blank_path, CATALOG)) as second:
        rename_applicant(first, "Example Dairy LLC")
        assert "another Headland window" in second.read_only
        assert ".blank.headland.open" in second.read_only
    assert applicant_in(blank_path) == "Example Dairy LLC"
    assert list(blank_path.parent.iterdir()) == [blank_path]


def test_a_marker_that_is_deleted_too_soon_lets_nothing_be_overwritten(no_locks, blank_path):
    with closing(Workbook(blank_path, CATALOG)) as first:
        blank_path.with_name(".blank.headland.open").unlink()
        with closing(Workbook(blank_path, CATALOG)) as second:
            rename_applicant(second, "Second LLC")
        with pytest.raises(NotSaved, match="another version"):
            rename_applicant(first, "First LLC")
    assert applicant_in(blank_path) == "Second LLC"


def test_the_markers_of_a_process_that_died_are_taken_over(no_locks, blank_path):
    die = (
        "import filelock, os, sys; held = [filelock.SoftFileLock(each).acquire() for each in sys.argv[1:]]; os._exit(0)"
    )
    marker = blank_path.with_name(".blank.headland.open")
    subprocess.run([sys.executable, "-c", die, marker, marker.with_suffix(".busy")], check=True)
    assert marker.exists()
    with closing(Workbook(blank_path, CATALOG)) as workbook:
        rename_applicant(workbook, "Example Dairy LLC")
    assert applicant_in(blank_path) == "Example Dairy LLC"


def test_without_locks_nothing_reads_during_a_save(no_locks, blank_path):
    with locking.TransactionLock(blank_path).held(NotSaved), pytest.raises(InputError, match="Another program"):
        applicant_in(blank_path)


def test_a_computer_with_locks_respects_the_marker_of_one_without(no_locks, blank_path, monkeypatch):
    with closing(Workbook(blank_path, CATALOG)):
        monkeypatch.setattr(fcntl, "flock", lambda *arguments: None)
        with closing(Workbook(blank_path, CATALOG)) as second:
            assert "another Headland window" in second.read_only


def name_of_length(folder, spare):
    return folder / ".headland".rjust(os.pathconf(folder, "PC_NAME_MAX") - spare, "a")


@pytest.mark.parametrize("spare", [0, 5, 7])
def test_a_name_with_no_room_for_the_journal_is_called_too_long(blank_path, spare):
    path = name_of_length(blank_path.parent, spare)
    with pytest.raises(InputError, match="too long"):
        create_workbook(path, blank_content(["siting"]))
    with closing(Workbook(blank_path.rename(path), CATALOG)) as workbook:
        assert "too long" in workbook.read_only


def test_the_longest_name_with_room_for_the_journal_is_saved(blank_path):
    path = blank_path.rename(name_of_length(blank_path.parent, len("-journal")))
    with closing(Workbook(path, CATALOG)) as workbook:
        rename_applicant(workbook, "Example Dairy LLC")
    assert applicant_in(path) == "Example Dairy LLC"


def test_a_path_too_deep_for_sqlite_is_called_too_long(blank_path):
    (folder := blank_path.parent.joinpath(*["a" * 200] * 3)).mkdir(parents=True)
    with pytest.raises(InputError, match="too long"):
        Workbook(blank_path.rename(folder / "farm.headland"), CATALOG)
