"""A migration, an import, a plan or a filled form meets a kill or a full disk: every file stays as it was."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import docx
import pytest

from core.errors import NotSaved
from core.model.edits import Edit
from core.storage import backups
from core.storage.examples import example_content
from core.storage.workbook import Workbook, create_workbook
from tests.reports.forms.blanks import application
from tests.support import RELEASED, full_disk
from tests.worksheets.map.gis_files import kml, placemark, plot, polygon
from worksheets.catalog import CATALOG
from worksheets.shared.site.people import Applicant
from worksheets.spreading.records.applications import Planned

KILLED = 9
# It ends with no clearing up, just before it would commit a change or put a file that has this ending in its place.
# With so small a cache, SQLite has by then written part of the change into the workbook itself.
DYING = f"""
import os, sys
from sqlalchemy import Engine, event
from ui.cli import run

ending, *arguments = sys.argv[1:]

@event.listens_for(Engine, "connect")
def shrink_cache(connection, _):
    connection.execute("PRAGMA cache_size = 1")

@event.listens_for(Engine, "commit")
def die_before_commit(connection):
    if connection.connection.total_changes:
        os._exit({KILLED})

sys.addaudithook(lambda name, paths: name == "os.rename" and str(paths[1]).endswith(ending) and os._exit({KILLED}))
run(arguments)
"""


def stored(path):
    """The format and every row, once Headland has opened the file."""
    with closing(Workbook(path, CATALOG)) as workbook:
        assert not workbook.read_only
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0], list(file.iterdump())


def example(folder, name):
    create_workbook(path := folder / "farm.headland", example_content(CATALOG, name))
    return path


def released(folder):
    return Path(shutil.copyfile(RELEASED / "format-1" / "dairy.headland", folder / "farm.headland"))


def migration(folder, headland):
    (data := folder / "owners.csv").write_text("Name\n" + "".join(f"Owner {number}\n" for number in range(300)))
    return "import", released(folder), "owners", data


def word_import(folder, headland):
    headland("export", path := example(folder, "compost"), plan := folder / "plan.docx")
    file = docx.Document(plan)
    next(each for each in file.element.xpath("//w:t") if "All trucks come" in each.text).text += " Slowly." * 900
    file.save(plan)
    return "import", path, "narrative", plan


def map_import(folder, headland):
    fields = (placemark(f"New {number}", polygon(plot(number * 20, number * 20 + 15))) for number in range(30))
    (data := folder / "fields.kml").write_text(kml(*fields))
    headland("new", path := folder / "farm.headland", "--program", "spreading")
    return "import", path, "map", data


def plan_proposal(folder, headland):
    with closing(Workbook(path := example(folder, "dairy"), CATALOG)) as workbook:
        workbook.apply(Edit(workbook.book, "Start again").remove(*workbook.book.rows(Planned)))
        workbook.erase_history([])
    return "plan", path, "--year", 2027


def form_filling(folder, headland):
    (blank := folder / "blank.pdf").write_bytes(application().pdf())
    export = ("export", path := example(folder, "dairy"), folder / "out.pdf", "--report", "worksheet-1")
    headland("form", "match", blank, form_map := folder / "map.json", "--report", "worksheet-1", "--workbook", path)
    assert headland(*export).status == 0
    return *export, "--form", blank, "--map", form_map


def state_of(folder):
    return stored(folder / "farm.headland"), [each.read_bytes() for each in folder.glob("out.pdf")]


def kill(command, ending=".pdf"):
    arguments = [sys.executable, "-c", DYING, ending, *map(str, command)]
    assert subprocess.run(arguments, cwd=Path(__file__).parents[1], check=False).returncode == KILLED


@contextmanager
def no_file_larger_than(size):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        # Python would leave a module's compiled copy cut short.
        with patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("prepare", [migration, word_import, map_import, plan_proposal, form_filling])
def test_a_kill_or_a_full_disk_changes_nothing_and_the_command_then_works(prepare, tmp_path, headland):
    command = prepare(tmp_path, headland)
    path, before = command[1], state_of(tmp_path)
    if sys.platform != "win32":
        # There is no room for a backup or a PDF, and then room for a backup but not for the workbook to grow.
        for room in (5000, path.stat().st_size)[: 1 if prepare is form_filling else 2]:
            with no_file_larger_than(room):
                refused = headland(*command)
            assert (refused.status, "Cannot" in refused.err, list(tmp_path.glob(".*.part"))) == (2, True, [])
            assert state_of(tmp_path) == before
    kill(command)
    assert state_of(tmp_path) == before
    assert prepare is form_filling or stored(backups.backups_of(path)[0]) == before[0]
    assert headland(*command).status in (0, 1)
    assert state_of(tmp_path) != before


def test_a_kill_during_the_backup_leaves_format_1_and_no_half_backup(tmp_path, headland):
    command = migration(tmp_path, headland)
    before = command[1].read_bytes()
    kill(command, ending=".headland")
    assert (command[1].read_bytes(), backups.backups_of(command[1])) == (before, [])


def rename(workbook, name):
    workbook.apply(Edit.typed(workbook.book, workbook.book.form(Applicant).legal_name.place, name))


def test_the_first_entry_in_format_1_makes_a_backup_that_later_ones_do_not_push_out(tmp_path):
    before = stored(path := released(tmp_path))
    with closing(Workbook(path, CATALOG)) as workbook:
        rename(workbook, "First")
        rename(workbook, "Second")
        (backup,) = backups.backups_of(path)
        for _ in range(backups.KEEP_LATEST + 1):
            workbook.back_up()
    assert (before[0], stored(backup), stored(path)[0]) == (1, before, 2)


def test_format_1_stays_until_both_the_backup_and_the_change_can_be_written(tmp_path, home):
    before = stored(path := released(tmp_path))
    (obstacle := home / "backups").write_text("")
    with closing(Workbook(path, CATALOG)) as workbook:
        with pytest.raises(NotSaved, match="needs a backup"):
            rename(workbook, "First")
        obstacle.unlink()
        with full_disk(workbook), pytest.raises(NotSaved, match="the disk is full"):
            rename(workbook, "x" * 99_000)
    assert stored(path) == before
