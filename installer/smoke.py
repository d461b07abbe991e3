"""Do the main jobs with an installed or built Headland: `python installer/smoke.py FOLDER_OF_ITS_PROGRAMS`.

It needs only the standard library, and the programs run with no Python on their PATH.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

_PATIENCE_SECONDS, _OPEN_SECONDS = 180, 4
_TOUR_IN_A_WHEEL = """
import pathlib, runpy, sys, headland.main
sys.path.insert(0, str(pathlib.Path(headland.main.__file__).parent))
sys.exit(runpy.run_path(sys.argv[1])["tour"](pathlib.Path(sys.argv[2])))
"""
_BLANK_FORM = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length 91>> stream
BT /F 11 Tf 72 700 Td (Legal name of applicant: ____________________________________) Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
trailer <</Root 1 0 R>>
"""


class Installed:
    def __init__(self, programs: Path, job: Path) -> None:
        self.programs, self.job = programs, job
        self.environment = {
            **{key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "VIRTUAL_ENV"))},
            "PATH": str(job),
            "HEADLAND_HOME": str(job / "home"),
            "HEADLAND_PASSWORD": "example",
        }

    def program(self, name: str) -> str:
        return str(self.programs / f"{name}{'.exe' * (os.name == 'nt')}")

    def run(self, name: str, *arguments: str, seconds: int = _PATIENCE_SECONDS, **more: str) -> tuple[int, str]:
        print(name, *(each for each in arguments if "\n" not in each), *more, flush=True)
        done = subprocess.run(
            [self.program(name), *arguments],
            cwd=self.job,
            env=self.environment | more,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
        )
        print(errors := done.stderr.decode(errors="replace"), end="", file=sys.stderr, flush=True)
        assert "Warning:" not in errors and "Traceback" not in errors, "It printed what is meant for programmers."
        return done.returncode, done.stdout.decode(errors="replace")

    def headland(self, *arguments: str, status: int = 0) -> str:
        ended, output = self.run("headland", *arguments)
        assert ended == status, f"It ended with {ended}, not {status}.\n{output}"
        return output


def commands(installed: Installed) -> None:
    headland, job = installed.headland, installed.job
    headland("new", "farm.headland", "--example", "dairy")
    headland("export", "farm.headland", "farm.pdf")
    headland("identity", "signer.p12", "--name", "Example Signer")
    for role in ("applicant", "planner", "engineer"):
        headland("sign", "farm.pdf", "--role", role, "--certificate", "signer.p12")
    assert json.loads(headland("verify", "farm.pdf", "--json", "--trust", "signer.crt"))["status"] == "trusted"
    for example in ("compost", "septage"):
        headland("new", f"{example}.headland", "--example", example)
    headland("check", ".", "farm.pdf", "--all", "--calendar", "due.ics")
    # So many are shared among processes, which a built program must start in its own way.
    assert len(headland("check", *["septage.headland"] * 20, "--json").splitlines()) == 20
    headland("export", "compost.headland", "plan.docx")
    with ZipFile(job / "plan.docx") as plan:
        assert b"Example Compost Yard" in plan.read("word/footer1.xml")
    headland("export", "farm.headland", "farm.xlsx")
    assert "Nothing differs." in headland("import", "farm.headland", "all", "farm.xlsx")

    headland("new", "herd.headland", "--program", "siting")
    (job / "herd.csv").write_text("Animal type;Head\nMilking and dry cows;1000\n", encoding="cp1252")
    headland("import", "herd.headland", "herd", "herd.csv")
    # Worksheet 1 counts a cow as 1.4 animal units.
    assert float(json.loads(headland("check", "herd.headland", "--json", status=1))["figures"]["animal_units"]) == 1400


def pdfs_from_elsewhere(installed: Installed) -> None:
    """These are read in a second process, which is the built program started once more."""
    headland, job = installed.headland, installed.job
    (job / "blank.pdf").write_bytes(_BLANK_FORM)
    assert "Boxes matched: 1 of 1." in headland("form", "match", "blank.pdf", "map.json", "--report", "application")
    headland("export", "farm.headland", "filled.pdf", "--form", "blank.pdf", "--map", "map.json")
    (job / "cut.pdf").write_bytes(_BLANK_FORM[:40])
    headland("check", "cut.pdf", status=2)


def window(installed: Installed, pictures: Path) -> None:
    pictures.mkdir(parents=True, exist_ok=True)
    (outcome := pictures / "tour.txt").unlink(missing_ok=True)
    if shutil.which("python", path=installed.programs):
        tour = Path(__file__).resolve().with_name("tour.py")
        ended, _ = installed.run("python", "-c", _TOUR_IN_A_WHEEL, str(tour), str(pictures))
    else:
        ended, _ = installed.run("headland-gui", HEADLAND_TOUR=str(pictures))
    print(outcome.read_text(encoding="utf-8") if outcome.exists() else "The tour did not finish.")
    assert ended == 0 and outcome.exists(), f"It ended with {ended}."
    try:
        ended, _ = installed.run("headland-gui", "farm.headland", seconds=_OPEN_SECONDS)
    except subprocess.TimeoutExpired:
        return
    raise AssertionError(f"The window closed by itself, with {ended}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds headland and headland-gui")
    parser.add_argument("--pictures", type=Path, help="keep the window's screenshots in this folder")
    arguments = parser.parse_args()
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory(prefix="Peña farm ", ignore_cleanup_errors=True) as scratch:
        installed = Installed(arguments.programs.resolve(), job := Path(scratch))
        commands(installed)
        pdfs_from_elsewhere(installed)
        window(installed, (arguments.pictures or job).resolve())
        if (fault := job / "home" / "last-error.txt").exists():
            sys.exit(fault.read_text(encoding="utf-8"))
    print("Passed.")


if __name__ == "__main__":
    main()
