"""Starting the real process: on Windows' code pages, with no console, and from the macOS Finder."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from reports.signatures.pades import PdfFileReader
from ui.cli import output

ROOT = Path(__file__).parents[2]


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, timeout=120)


@pytest.mark.parametrize(
    ("encoding", "text", "printed"),
    [
        ("cp1252", "−5 lb P₂O₅ ≤ 3 ft² “Peña”", "-5 lb P2O5 <= 3 ft² “Peña”"),
        ("cp437", "−5 ft³ × 2 — “Peña” at 55°…", '-5 ft^3 x 2 - "Peña" at 55°...'),
        ("ascii", "Peña 1½ 農場 \udce9", "Pena 1 1/2 ?? ?"),
        ("utf-8", "−5 ≤ P₂O₅ \udce9", "−5 ≤ P₂O₅ ?"),
    ],
)
def test_what_a_code_page_lacks_is_spelled_out(monkeypatch, encoding, text, printed):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), encoding))
    output.say(text)
    assert stream.buffer.getvalue().decode(encoding).rstrip() == printed


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_redirected_output_in_a_windows_code_page(dairy_path, encoding):
    path = dairy_path.rename(dairy_path.with_name("Łąka.headland"))
    done = python("main.py", "check", path, "Łąka.pdf", "--all", PYTHONIOENCODING=encoding)
    assert done.returncode == 2
    assert "?aka.headland: nothing open" in done.stdout.decode(encoding)
    assert [line[:9] for line in done.stderr.decode(encoding).splitlines()] == ["headland:"]
    done = python("main.py", "check", path, "--json", PYTHONIOENCODING=encoding)
    assert json.loads(done.stdout.decode("ascii"))["file"] == str(path)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["rules"], 0), (["--help"], 0), (["check", "absent.headland"], 2), (["identity", "a.p12", "--name", "A"], 2)],
)
def test_a_windowed_program_has_no_streams(monkeypatch, arguments, status):
    monkeypatch.delenv("HEADLAND_PASSWORD", raising=False)
    code = "import sys, main; sys.stdin = sys.stdout = sys.stderr = None; sys.exit(main.main())"
    assert python("-c", code, *arguments).returncode == status


def test_a_pipe_that_windows_has_closed_is_a_broken_pipe(monkeypatch):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch, pytest.raises(BrokenPipeError):
        patch.setattr(sys, "stdout", Closed())
        output.say("line")


FINDER = """
import sys
from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog
from ui import app

def double_click(self):
    window = next(each for each in self.topLevelWidgets() if isinstance(each, app.MainWindow))
    dialog = QDialog(window, modal=True)
    dialog.show()
    self.sendEvent(self, QFileOpenEvent(QUrl.fromLocalFile(sys.argv[1])))
    print(window.workspace)
    dialog.close()
    QTimer.singleShot(2 * app._RETRY_MS, self.exit)
    QApplication.exec()
    for_later = {"ui.dialogs.manual", "markdown_it", "ui.writing.editor", "reports.documents.registry"}
    print(window.session.workbook.path.name, for_later & {*sys.modules} or "and nothing else")
    window.close()

app.Application.exec = double_click
app.open_window(None)
"""


def test_a_file_from_the_finder_opens_once_no_dialog_is_open_and_what_can_wait_is_not_loaded(blank_path):
    done = python("-c", FINDER, blank_path)
    assert done.stdout.decode().splitlines() == ["None", "blank.headland and nothing else"], done.stderr


NO_CONSOLE = """
import sys, main
from PySide6.QtWidgets import QMessageBox
from ui import start_errors

QMessageBox.exec = lambda box: print("Qt:", box.text(), file=sys.__stdout__)
start_errors.show_system_message = lambda text: print("System:", text, file=sys.__stdout__, flush=True)
sys.stdin = sys.stdout = sys.stderr = None
{fault}
sys.exit(main.main())
"""


@pytest.mark.parametrize(
    ("fault", "arguments", "shown_by", "cause"),
    [
        ("", ["--unknown"], "Qt", "--help"),
        ("sys.modules['pydantic'] = None", [], "Qt", "pydantic"),
        ("sys.modules['PySide6.QtWidgets'] = None", [], "System", "ModuleNotFoundError"),
        ("import ui.shell.window; ui.shell.window.Welcome = None", [], "Qt", "TypeError"),
    ],
    ids=["bad argument", "missing library", "missing Qt", "broken window"],
)
def test_with_no_console_an_error_at_the_start_is_shown_in_a_dialog(fault, arguments, shown_by, cause):
    done = python("-c", NO_CONSOLE.format(fault=fault), *arguments)
    assert done.stdout.decode().startswith(f"{shown_by}: Headland could not start."), done.stderr
    assert cause in done.stdout.decode()
    assert done.returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="There Qt first shows a box of its own, and waits for an answer.")
def test_with_no_console_a_screen_that_qt_cannot_use_is_reported_without_qt():
    done = python("-c", NO_CONSOLE.format(fault=""), QT_QPA_PLATFORM="absent")
    assert done.stdout.decode().startswith("System: Headland could not start.")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes its zone from the registry.")
@pytest.mark.parametrize(("zone", "offset"), [("CST+6", b"-06'00'"), ("<+0530>-5:30", b"+05'30'")])
def test_signing_in_a_zone_with_no_name(headland, dairy_path, certificates, zone, offset):
    headland("export", dairy_path, pdf := dairy_path.with_suffix(".pdf"))
    done = python("main.py", "sign", pdf, "--role", "applicant", "--certificate", certificates["applicant"], TZ=zone)
    assert done.returncode == 0, done.stderr
    with pdf.open("rb") as stream:
        assert offset in PdfFileReader(stream).embedded_signatures[0].sig_object["/M"].original_bytes


def test_verifying_loads_neither_the_database_library_nor_any_program(tmp_path):
    code = "import sys; from ui.cli import run; run(sys.argv[1:]); print({'sqlalchemy', 'worksheets'} & {*sys.modules})"
    (pdf := tmp_path / "empty.pdf").write_bytes(b"")
    done = python("-c", code, "verify", pdf)
    assert "not a PDF" in str(done.stderr) and "set()" in str(done.stdout)
