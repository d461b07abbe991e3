"""Names, paths and file replacement, with an eye to Windows."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from core.errors import InputError
from core.files.disk import file_name, write_file
from core.model.edits import Edit
from core.storage import backups
from core.storage.database import address_of
from core.storage.workbook import Workbook, blank_content, create_workbook
from worksheets.catalog import CATALOG
from worksheets.shared.site.people import Applicant


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("Example Dairy, Inc.", "Example Dairy, Inc.pdf"),
        ('A/B: "north"\n<site>?', "AB north site.pdf"),
        ("con", "_con.pdf"),
        ("LPT1.old", "_LPT1.old.pdf"),
        ("Conway", "Conway.pdf"),
        ("..", "Untitled.pdf"),
        ("é" * 500, "é" * 60 + ".pdf"),
    ],
    ids=["dot", "illegal", "device", "device with ending", "no device", "dots", "long"],
)
def test_a_suggested_name_is_one_that_windows_takes(stem, name):
    assert file_name(stem, ".pdf") == name


@pytest.mark.parametrize("path", [r"\\server\share\a.headland", r"\\?\C:\a b\#1 50%.headland", r"C:\Müller\a.headland"])
def test_sqlite_is_given_a_windows_path_as_it_stands_and_no_server_name(path):
    parts = urlsplit(address_of(PureWindowsPath(path)))
    assert (parts.netloc, unquote(parts.path), parts.query) == ("", path, "mode=rw")


def test_a_workbook_is_saved_and_backed_up_under_an_awkward_path(tmp_path):
    (folder := tmp_path / "Müller & Söhne #1 100%25 農場").mkdir()
    create_workbook(path := folder / "it's; a=b.headland", blank_content(["siting"]))
    with closing(Workbook(path, CATALOG)) as workbook:
        workbook.apply(Edit.typed(workbook.book, workbook.book.form(Applicant).legal_name.place, "Example LLC"))
        backup = workbook.back_up()
    for each in (path, backup):
        with closing(sqlite3.connect(each)) as connection:
            assert (
                "Example LLC" in connection.execute("SELECT data FROM records WHERE kind = 'applicant'").fetchone()[0]
            )
    assert list(folder.iterdir()) == [path]


def in_use(*arguments, **keywords):
    error = PermissionError(13, "Access is denied")
    error.winerror = 5
    raise error


def test_a_file_that_is_open_in_another_program_is_named_and_kept(tmp_path, monkeypatch):
    (path := tmp_path / "report.pdf").write_bytes(b"old")
    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", in_use)
    with path.open("rb"), pytest.raises(InputError, match=r"report\.pdf.*open in another program"):
        write_file(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "report.pdf").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="it is read-only"):
        write_file(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_an_old_backup_that_is_open_does_not_stop_a_new_one(blank, monkeypatch):
    monkeypatch.setattr(backups, "KEEP_LATEST", 1)
    old = blank.back_up()
    with old.open("rb"), monkeypatch.context() as patch:
        if os.name != "nt":
            patch.setattr(Path, "unlink", in_use)
        new = blank.back_up()
    assert backups.backups_of(blank.path) == [new, old]
