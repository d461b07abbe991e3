"""Remembered paths that hang, deny access or are damaged."""

import os
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from ui import preferences, theme
from ui.background import in_background
from ui.dialogs import messages
from ui.shell.welcome import Welcome


@pytest.fixture
def share(tmp_path, monkeypatch):
    """A folder that does not answer until the test ends. Touching it on the interface thread is a failure."""
    folder, ended = tmp_path / "share", threading.Event()

    def hanging(real):
        def call(path, *arguments, **keywords):
            if str(path).startswith(str(folder)):
                assert threading.current_thread() is not threading.main_thread()
                ended.wait()
                raise PermissionError(13, "Permission denied")
            return real(path, *arguments, **keywords)

        return call

    for owner, name in ((os, "stat"), (os, "lstat"), (os, "scandir"), (Path, "open")):
        monkeypatch.setattr(owner, name, hanging(getattr(owner, name)))
    yield folder
    ended.set()


@pytest.fixture
def cancels_waiting(qapp):
    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            dialog.findChild(QPushButton).click()

    timer = QTimer(interval=10, timeout=cancel)
    timer.start()
    yield
    timer.stop()


def test_a_recent_file_that_hangs_is_listed_and_opening_it_can_be_canceled(user, share, cancels_waiting):
    preferences.add_recent(share / "farm.headland")
    user.window.close_workbook()
    next(each for each in user.window.centralWidget().findChildren(QPushButton) if each.text() == "farm").click()
    assert isinstance(user.window.centralWidget(), Welcome)


def test_a_clients_folder_that_hangs_holds_up_no_later_work(user, share, cancels_waiting):
    user.paths.append(share)
    messages.guarded(user.window, user.window.show_clients)
    assert in_background(user.window, "Adding…", lambda: 1 + 1) == 2


def test_a_chooser_does_not_start_in_a_folder_that_hangs(share, tmp_path):
    preferences.keep("folder", str(share))
    assert preferences.starting_folder(str(tmp_path)) == tmp_path


def test_the_window_starts_and_remembers_while_the_data_folder_hangs(user, share, monkeypatch):
    monkeypatch.setenv("HEADLAND_HOME", str(share))
    user.window.close_workbook()
    preferences.keep("checker", "Example Engineer")
    assert preferences.recall("checker") == "Example Engineer"


def test_a_recent_file_that_is_gone_is_named_and_forgotten(user, tmp_path):
    preferences.add_recent(path := tmp_path / "gone.headland")
    user.choose("File", "Open recent", str(path))
    assert "gone.headland" in user.messages.pop()
    assert preferences.recent_files() == []


def test_preferences_that_qt_wrote_are_read(home):
    values = {"recent": "C:\\Müller, Söhne\\a=b.headland\n/x/農場.headland", "checker": ' "A" ', "folder": "C:\\new"}
    settings = QSettings(str(home / "window.ini"), QSettings.Format.IniFormat)
    for key, value in values.items():
        settings.setValue(key, value)
    settings.sync()
    preferences.keep("theme", "dark")
    assert {key: preferences.recall(key) for key in values} == values


def test_damaged_preferences_lose_only_their_damaged_lines(user, home):
    (home / "window.ini").write_bytes(b'\xff\x00junk\nrecent="a\\u0000b"\nfolder="cut\ntheme=plaid\nchecker=Example\n')
    theme.apply_theme(preferences.recall("theme"))
    user.window.close_workbook()
    assert (preferences.recent_files(), preferences.recall("checker")) == ([], "Example")
