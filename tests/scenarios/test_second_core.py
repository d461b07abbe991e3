"""A large workbook is checked by two processes. That must give what one gives."""

import multiprocessing
import random
from contextlib import closing
from datetime import date
from functools import cache, partialmethod

import pytest

from core import logs
from core.book import Book
from core.edits import Edit
from core.exchange import Content
from core.logs import STRETCH
from core.programs import all_findings
from core.store import version_of
from core.stretches import Stretches
from core.workbook import Workbook, create_workbook
from reports.results import Results
from tools.benchmark.large_farm import large_farm
from ui.cli import second_core
from ui.cli.checking import finding_as_json
from worksheets.catalog import CATALOG
from worksheets.land.crops import CropYear
from worksheets.land.fields import CropField
from worksheets.spreading.records import Application
from worksheets.spreading.rules.log import MANURE

TODAY = date(2026, 12, 4)


@cache
def farm(blanks=0.0):
    """Two stretches of fields. Some applications fail, and this share of the entries is left empty."""
    content, chance = large_farm(3 * (STRETCH + 30), 3), random.Random(1)

    def worn(row):
        if not isinstance(row, Application | CropField | CropYear):
            return row
        if isinstance(row, Application) and chance.random() < 0.1:
            row = row.with_value(Application.ran_off, True)
        return row.only({name for name in row.values if name == "name" or chance.random() >= blanks})

    return Content(list(map(worn, content.records)), content.files)


def book_of(content):
    return Book(CATALOG, content.records, TODAY).for_one_look()


def said(book):
    return [finding_as_json(finding) for finding in all_findings(book)]


@pytest.fixture
def path(tmp_path):
    create_workbook(path := tmp_path / "large.headland", farm())
    return path


@pytest.fixture
def accepted(monkeypatch):
    """The stretches that were taken from the other process."""
    starts, accept = [], Stretches.accept
    monkeypatch.setattr(Stretches, "accept", lambda self, *given: (starts.append(given[0]), accept(self, *given)))
    return starts


@pytest.mark.parametrize("blanks", [0, 0.02, 0.3])
def test_stretches_checked_elsewhere_give_the_same_findings(blanks, monkeypatch):
    content = farm(blanks)
    alone, there, here = said(book_of(content)), Stretches(book_of(content)), Stretches(book_of(content))
    assert list(here.starts) == [0, STRETCH]
    for start in here.starts:
        here.accept(start, there.packed(start))
    scanned, scan = set(), logs._scan
    monkeypatch.setattr(logs, "_scan", lambda book, log, group: (scanned.add(type(group)), scan(book, log, group))[1])
    assert said(here.book) == alone
    assert CropField not in scanned
    assert {"not_met", "needs_input" if blanks else "met"} <= {finding["status"] for finding in alone}


def test_the_rest_can_be_checked_first_without_a_long_log(monkeypatch):
    alone, stretches = said(book_of(farm())), Stretches(book_of(farm()))
    with monkeypatch.context() as patch:
        patch.setattr(MANURE, "entries", lambda *_: pytest.fail("The log was begun."))
        stretches.check_the_rest()
    assert said(stretches.book) == alone


def test_a_book_that_may_be_edited_takes_no_stretch():
    packed = Stretches(book_of(farm())).packed(0)
    with pytest.raises(ValueError, match="no edit would forget it"):
        Stretches(Book(CATALOG, farm().records, TODAY)).accept(0, packed)


def test_the_command_says_the_same_with_a_second_process(headland, path, monkeypatch, accepted):
    alone = headland("check", path, "--all", "--json")
    assert accepted == []
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(second_core, "LEAST_BYTES", 0)
    # The first process would otherwise finish so small a farm by itself.
    connection = type(multiprocessing.Pipe()[0])
    monkeypatch.setattr(connection, "poll", partialmethod(connection.poll, 60))
    assert headland("check", path, "--all", "--json") == alone
    assert accepted == [STRETCH, 0]
    assert multiprocessing.active_children() == []


def test_a_damaged_file_is_reported_once(headland, path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(second_core, "LEAST_BYTES", 0)
    path.write_bytes(b"not a workbook")
    assert headland("check", path) == (2, "", "headland: large.headland is not a Headland workbook.\n")
    assert multiprocessing.active_children() == []


class Inbox:
    """What a second process sent before it ended."""

    def __init__(self, path, as_of=TODAY):
        book = Results.of(path, as_of).book
        self.sent = [(second_core._grounds(path, book), STRETCH, Stretches(book).packed(STRETCH))]

    def poll(self):
        return True

    def recv(self):
        if not self.sent:
            raise EOFError
        return self.sent.pop()


def shared(path, version, inbox):
    book = Results.of(path, TODAY).book
    second_core._from_the_start(path, version, inbox, lambda: None, book)
    return said(book)


def enter(path, field, text):
    with closing(Workbook(path, CATALOG)) as workbook:
        book = workbook.book
        workbook.apply(Edit.typed(book, field.of(book.rows(Application)[-1]).place, text))


def test_what_a_second_process_leaves_undone_is_done_by_the_first(path, accepted):
    assert shared(path, version_of(path), Inbox(path)) == said(Results.of(path, TODAY).book)
    assert accepted == [STRETCH]


@pytest.mark.parametrize("saved_before_start", [True, False])
def test_results_from_before_a_save_are_not_used(path, accepted, saved_before_start):
    version, inbox = version_of(path), Inbox(path)
    enter(path, Application.soil, "Saturated")
    findings = shared(path, version_of(path) if saved_before_start else version, inbox)
    assert ("spreading.conditions", "not_met") in {(each["rule"], each["status"]) for each in findings}
    assert accepted == []


def test_results_for_another_day_are_not_used(path, accepted):
    shared(path, version_of(path), Inbox(path, date(2026, 12, 5)))
    assert accepted == []


def test_unreadable_text_keeps_the_whole_check_in_one_process(path, accepted):
    inbox = Inbox(path)
    enter(path, Application.hours, "soon")
    book = Results.of(path, TODAY).book
    # With the grounds of the saved file, only the unreadable text stands against taking it.
    inbox.sent = [(second_core._grounds(path, book), *inbox.sent[0][1:])]
    assert shared(path, version_of(path), inbox) == said(book)
    assert accepted == []
