"""Time whole processes, from their start to their end. LibreOffice is run in turn with them, as the yardstick."""

import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from core.storage.exchange import Content
from core.storage.workbook import create_workbook
from tools.benchmark.large_farm import APPLICATIONS, APPLICATIONS_A_FIELD, farm_to_plan, large_farm
from worksheets.spreading.records.applications import Application

ROOT = Path(__file__).parents[2]
ROUNDS, SHEET_ROWS, COPIES, FIELDS_PLANNED = 5, 50, 200, 100


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def _run(*command: object, good: Sequence[int] = (0,)) -> Cost:
    """GNU time reports the peak memory, which a child of this large process would otherwise inherit."""
    began = time.perf_counter()
    done = subprocess.run(
        ["time", "--format=%M", *map(str, command)],
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    seconds = time.perf_counter() - began
    if done.returncode not in good:
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024)


def _headland(*arguments: object) -> Cost:
    return _run(sys.executable, "main.py", *arguments, good=(0, 1) if arguments[0] in ("check", "plan") else (0,))


def _convert(source: Path, ending: str) -> Cost:
    profile, out = source.parent / "profile", source.parent / ending
    (made := out / f"{source.stem}.{ending}").unlink(missing_ok=True)
    options = (f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", ending, "--outdir", out)
    cost = _run("soffice", *options, source)
    assert made.exists(), "LibreOffice wrote nothing."
    return cost


def _in_turn(*runs: Callable[[], Cost], rounds: int = ROUNDS, warm_up: int = 1) -> list[Cost]:
    """The median of each, after any round that warms the disk's cache."""
    costs = [[run() for run in runs] for _ in range(warm_up + rounds)][warm_up:]
    return [Cost(*map(statistics.median, zip(*each, strict=True))) for each in zip(*costs, strict=True)]


def _against_libreoffice(title: str, run: Callable[[], Cost], log: Path) -> None:
    _convert(log, "xlsx")
    ours, theirs = _in_turn(run, lambda: _convert(log.parent / "xlsx" / f"{log.stem}.xlsx", "csv"))
    print(f"{title}: {ours}. LibreOffice: {theirs}. Ratio: {ours.seconds / theirs.seconds:.2f}")


def _dairy(folder: Path) -> Path:
    _headland("new", path := folder / "dairy.headland", "--example", "dairy")
    return path


def _farm(folder: Path, applications: int) -> tuple[Path, Path, Content]:
    """A workbook, its log as CSV, and its content."""
    path, log = (folder / f"{applications}.{ending}" for ending in ("headland", "csv"))
    create_workbook(path, content := large_farm(applications))
    _headland("export", path, log, "--table", Application.table)
    return path, log, content


def start(folder: Path) -> None:
    dairy, (_, log, _) = _dairy(folder), _farm(folder, SHEET_ROWS)
    with log.open(encoding="utf-8", newline="") as whole, (sheet := folder / "sheet.csv").open("w", newline="") as part:
        csv.writer(part).writerows(islice(csv.reader(whole), SHEET_ROWS + 1))
    title = f"Start to a usable window on {os.environ.get('QT_QPA_PLATFORM', 'the desktop')}"
    _against_libreoffice(title, lambda: _run(sys.executable, "-m", "tools.benchmark.usable", dairy), sheet)


def check(folder: Path) -> None:
    path, log, _ = _farm(folder, APPLICATIONS)
    title = f"Checking {APPLICATIONS:,} applications on {APPLICATIONS // APPLICATIONS_A_FIELD:,} fields"
    _against_libreoffice(title, partial(_headland, "check", path), log)


def scaling(folder: Path) -> None:
    shorter, longer = (
        partial(_headland, "check", _farm(folder, rows)[0]) for rows in (APPLICATIONS, APPLICATIONS * 10)
    )
    small, large = _in_turn(shorter, longer, rounds=1, warm_up=0)
    times, memory = (more / less for more, less in zip(large, small, strict=True))
    print(f"Checking ten times the rows and fields: {small} to {large}. Ratios: {times:.1f} and {memory:.1f}")


def exchange(folder: Path) -> None:
    """Each is run once, on the large farm."""
    path, log, content = _farm(folder, APPLICATIONS)
    rest = [record for record in content.records if not isinstance(record, Application)]
    create_workbook(unlogged := folder / "unlogged.headland", Content(rest, content.files))
    export = partial(_headland, "export", path)
    print(f"Importing the log: {_headland('import', unlogged, Application.table, log)}")
    print(f"Exporting it as CSV: {export(folder / 'out.csv', '--table', Application.table)}")
    print(f"The workbook as JSON: {export(folder / 'out.json')}")


def pdf(folder: Path) -> None:
    dairy = _dairy(folder)
    print(f"The dairy's application as a PDF: {_in_turn(lambda: _headland('export', dairy, folder / 'out.pdf'))[0]}")


def plan(folder: Path) -> None:
    create_workbook(path := folder / "plan.headland", farm_to_plan(FIELDS_PLANNED))
    arguments = ("plan", str(path), "--year", "2027", "--dry-run", "--json")
    listed = json.loads(subprocess.run([sys.executable, "main.py", *arguments], cwd=ROOT, capture_output=True).stdout)
    assert listed["added"], "Nothing was proposed."
    (cost,) = _in_turn(partial(_headland, *arguments), rounds=3, warm_up=0)
    outcome = f"{len(listed['added'])} rows proposed, and {len(listed['left_out'])} fields left out"
    print(f"Proposing a plan for {FIELDS_PLANNED} fields: {cost}. {outcome}")


def copies(folder: Path) -> None:
    dairy = _dairy(folder)
    for number in range(1, COPIES):
        shutil.copy(dairy, folder / f"{number}.headland")
    print(f"Checking {COPIES} copies of the dairy: {_in_turn(lambda: _headland('check', folder), rounds=1)[0]}")
