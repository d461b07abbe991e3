"""Ctrl+C ends a command quietly, whatever it was doing."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows reports the end of the process in another way")

_STARTER = """
import os, runpy, signal, sys

signal.signal(signal.SIGINT, signal.default_int_handler)
event, word, library = sys.argv[1:4]
del sys.argv[1:4]
pressed = []

def press(name, details):
    if name == event and word in str(details[0]) and not pressed:
        pressed.append(True)
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as interrupt:
            if library == "wraps":
                raise ImportError("The library could not be loaded.") from interrupt
            if library == "prints":
                sys.excepthook(type(interrupt), interrupt, interrupt.__traceback__)
                return
            raise

sys.addaudithook(press)
runpy.run_path("main.py", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("event", "word", "library"),
    [
        ("import", "core.stack", "passes"),
        ("import", "sqlalchemy", "passes"),
        ("import", "openpyxl", "wraps"),
        ("import", "openpyxl", "prints"),
        ("os.rename", ".part", "passes"),
    ],
)
def test_ctrl_c_prints_nothing_and_leaves_no_scratch_file(tmp_path, event, word, library):
    (out := tmp_path / "out").mkdir()
    done = subprocess.run(
        [sys.executable, "-c", _STARTER, event, word, library, "template", "applications", out / "log.xlsx"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (-signal.SIGINT, "", "")
    assert list(out.iterdir()) == []
