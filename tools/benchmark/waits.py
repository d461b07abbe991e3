"""The longest waits on the large farm, in processor time, which other work on the machine disturbs least."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.model.book import Book
from core.model.explanations import Explanation
from core.storage.exchange import Content, dump
from reports.documents.catalog import report_named
from reports.filing.results import reading
from tools.benchmark.commands import ROOT, Cost
from tools.benchmark.large_farm import APPLICATIONS, large_farm

_REPORT, _LOG = "spreading-log", "log.pdf"


def _headland(checkout: Path, folder: Path, *arguments: object) -> tuple[Cost, str]:
    """Run a checkout's command with this one's libraries. Give its cost, and what it printed."""
    done = subprocess.run(
        ["time", "--format=%U %S %M", sys.executable, checkout.resolve() / "main.py", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"HEADLAND_PASSWORD": "for the benchmark", "PYTHONDONTWRITEBYTECODE": ""},
        capture_output=True,
        text=True,
    )
    if done.returncode > (arguments[0] == "review"):
        raise SystemExit(f"{arguments} failed in {checkout}:\n{done.stdout}{done.stderr}")
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Cost(user + system, kilobytes / 1024), done.stdout


def _gaps_explained(book: Book) -> Iterator[Explanation]:
    """A log with an unexplained gap is a draft, which cannot be signed and so cannot be verified."""
    report = report_named(book, _REPORT)
    gaps = {each.key for each in report.own_findings(report.narrowed(book)) if each.blocks_signing}
    for rule, subject in sorted(gaps):
        yield Explanation.new(rule=rule, subject=subject, text="No record was kept.", not_recorded=True)


def _write_farm(path: Path, applications: int, oldest: Path) -> None:
    """The large farm as JSON, in the oldest checkout's format and with only the tables and entries that it has."""
    farm = large_farm(applications)
    path.write_bytes(dump(farm))
    with reading(path) as source:
        document = json.loads(dump(Content([*farm.records, *_gaps_explained(source.book)], farm.files)))
    _headland(oldest, path.parent, "new", blank := path.with_suffix(".headland"), "--program", "spreading")
    _headland(oldest, path.parent, "export", blank, exported := path.with_suffix(".blank.json"))
    schema = json.loads(_headland(oldest, path.parent, "schema")[1])

    def known(table: str, row: dict[str, Any]) -> dict[str, Any]:
        entries = schema["$defs"][schema["properties"][table]["items"]["$ref"].rpartition("/")[2]]["properties"]
        return {name: value for name, value in row.items() if name in entries}

    tables = {
        table: [known(table, row) for row in rows]
        for table, rows in document["tables"].items()
        if table in schema["properties"]
    }
    path.write_text(json.dumps(document | {"version": json.loads(exported.read_bytes())["version"], "tables": tables}))


def _costs(checkout: Path, farm: Path, folder: Path, signed: Path | None = None) -> dict[str, Cost]:
    """Versions differ in which gaps bar signing, so another version verifies the log that this one `signed`."""

    def run(*arguments: object) -> Cost:
        return _headland(checkout, folder, *arguments)[0]

    folder.mkdir()
    run("new", "farm.headland", "--from", farm)
    log = run("export", "farm.headland", _LOG, "--report", _REPORT)
    if signed is None:
        run("identity", "signer.p12", "--name", "Example Signer")
        run("sign", _LOG, "--role", "applicant", "--certificate", "signer.p12")
    return {
        "A year's log as a PDF": log,
        "The workbook in Excel": run("export", "farm.headland", "farm.xlsx"),
        "Verifying the signed log": run("verify", signed or _LOG),
        "Reviewing the log": run("review", _LOG),
    }


def _compare(first: dict[str, Cost], second: dict[str, Cost], joined_by: str) -> None:
    for title, cost in first.items():
        times, memory = (one / other for one, other in zip(cost, second[title], strict=True))
        print(f"{title}: {cost} {joined_by} {second[title]}. Ratios: {times:.2f} and {memory:.2f}")


def waits(folder: Path, against: Path | None = None, applications: int = APPLICATIONS) -> None:
    """Each is run once, on a workbook that its own checkout made from the same rows."""
    _write_farm(farm := folder / "farm.json", applications, against or ROOT)
    ours = _costs(ROOT, farm, folder / "ours")
    if against:
        _compare(ours, _costs(against, farm, folder / "theirs", folder / "ours" / _LOG), "against")
    else:
        print("\n".join(f"{title}: {cost}" for title, cost in ours.items()))


def growth(folder: Path) -> None:
    """The large farm, against one with a tenth of its rows and fields."""
    costs = []
    for applications in (APPLICATIONS, APPLICATIONS // 10):
        _write_farm(farm := folder / f"{applications}.json", applications, ROOT)
        costs.append(_costs(ROOT, farm, folder / str(applications)))
    _compare(costs[0], costs[1], "and, at a tenth of the size,")
