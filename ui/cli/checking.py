"""The commands check, rules and schema."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import InputError
from core.files import faults
from core.files.disk import check_target, write_file
from core.model.book import Book
from core.programs.catalog import jobs_of, scope_in_words
from core.programs.entries import ENTRIES
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.storage import exchange
from core.values.dates import parse_date
from core.values.numbers import plain
from core.values.quantities import Quantity
from core.values.traced import unverified
from reports.filing.calendar import Due, calendar, dues_of
from reports.filing.results import Results, checked, files_in
from ui.cli.many_files import for_each_file
from ui.cli.output import CLEAN, OPEN, UNUSABLE, complain, say, say_json
from ui.cli.patterns import reject_unmatched
from worksheets.catalog import CATALOG


def _decimal(number: Quantity) -> str | None:
    """An input as it was typed, and a result exactly."""
    if number.value is None:
        return None
    return f"{number.value:f}" if number.origin else plain(number.value)


def finding_as_json(finding: Finding) -> dict[str, Any]:
    comparison = finding.comparison if finding.status is not Status.NEEDS_INPUT else None
    numbers = {}
    if comparison is not None and comparison.margin is not None:
        numbers = {
            "actual": _decimal(comparison.actual),
            "limit": _decimal(comparison.limit),
            "margin": plain(comparison.margin + 0),
            "unit": comparison.actual.unit,
        }
    return {
        "rule": finding.rule.id,
        "citation": finding.citation,
        "status": finding.status.value,
        "provisional": bool(finding.unverified),
        "subject": finding.subject_name,
        **numbers,
        "message": finding.message,
        "fix": finding.fix,
        "missing": [finding.book.describe(place) for place in finding.missing],
        "unverified": list(dict.fromkeys(source.table for source in finding.unverified)),
        "explanation": finding.explanation.text.text,
    }


def _as_json(path: Path, results: Results, shown: Sequence[Finding]) -> Iterator[str]:
    known, step = _known_figures(results), next(iter(results.deadlines), None)
    yield json.dumps(
        {
            "file": str(path),
            "as_of": str(results.book.as_of.value),
            "jobs": [] if results.report else [job.name for job in jobs_of(results.book)],
            "status": results.status.value,
            "open": sum(finding.status.is_open for finding in shown),
            "next_due": step and {"date": str(step.due.value), "title": step.title, "citation": step.citation},
            "figures": {key: _decimal(figure) for key, figure in known.items()},
            "provisional_figures": [key for key, figure in known.items() if unverified([figure])],
            "findings": [finding_as_json(finding) for finding in shown],
        }
    )


def _as_text(path: Path, results: Results, shown: Sequence[Finding]) -> Iterator[str]:
    unsettled = sum(finding.status.is_open for finding in shown)
    yield f"{path}: {f'{unsettled} open' if unsettled else 'nothing open'}, as of {results.book.as_of.text}"
    if not results.report and (scope := scope_in_words(results.book)):
        yield f"  {scope}"
    for step in results.deadlines[:1]:
        yield f"  Next due: {step.due.text}, {step.title}"
    for figure in _known_figures(results).values():
        yield f"  {figure.label}: {figure}{' (provisional: unverified table)' if unverified([figure]) else ''}"
    for finding in sorted(shown, key=lambda finding: finding.status.rank):
        yield f"  {finding}"


def _known_figures(results: Results) -> dict[str, Quantity]:
    return {key: figure for key, figure in results.figures.items() if figure.value is not None}


class _Checked(NamedTuple):
    """Plain values, which another process can hand over."""

    status: int
    lines: Sequence[str] = ()
    dues: Sequence[Due] = ()
    complaint: str = ""


def _check(path: Path, *, as_of: date | None, everything: bool, as_json: bool) -> _Checked:
    faults_before = faults.count()
    try:
        reject_unmatched(path)
        results = checked(path, as_of)
    except InputError as error:
        return _Checked(UNUSABLE, complaint=str(error))
    shown = [f for f in results.findings if everything or f.status not in (Status.MET, Status.NOT_APPLICABLE)]
    lines, dues = list((_as_json if as_json else _as_text)(path, results, shown)), dues_of(results, path.stem)
    if results.status.is_open:
        return _Checked(OPEN, lines, dues)
    return (
        _Checked(UNUSABLE, lines, dues, faults.UNRELIABLE)
        if faults.count() > faults_before
        else _Checked(CLEAN, lines, dues)
    )


def check_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="file")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")
    parser.add_argument("--all", action="store_true", help="include what is met or does not apply")
    parser.add_argument("--as-of", type=parse_date, metavar="DATE")
    parser.add_argument("--calendar", type=Path, metavar="OUT.ics", help="write every date that is due")


def check(arguments: Namespace) -> int:
    status, dues = CLEAN, list[Due]()
    if arguments.calendar and arguments.calendar.suffix.lower() != ".ics":
        raise InputError(f"A calendar's name ends in .ics, unlike {arguments.calendar.name}.")
    if arguments.calendar:
        check_target(arguments.calendar)
    work = partial(_check, as_of=arguments.as_of, everything=arguments.all, as_json=arguments.json)
    for each in for_each_file(work, list(files_in(arguments.files))):
        for line in each.lines:
            say(line)
        if each.complaint:
            complain(InputError(each.complaint))
        status = max(status, each.status)
        dues += each.dues
    if arguments.calendar and status != UNUSABLE:
        write_file(arguments.calendar, calendar(dues))
    return status


def rules_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true")


def rules(arguments: Namespace) -> int:
    book = Book(CATALOG, (), date.today())
    own = {ENTRIES, *(sheet for program in CATALOG.programs.values() for sheet in program.sheets)}
    on_own = {rule.id for sheet in own for rule in sheet.rules}
    listed = [
        {
            "id": rule.id,
            "citation": rule.citation,
            "title": rule.title,
            "requirement": rule.requirement(book),
            "sheet": sheet.key,
            "unverified": bool(rule.rests_on and rule.rests_on.shipped.basis == "unverified"),
        }
        for sheet in CATALOG.sheets.values()
        for rule in sheet.rules
        if sheet in own or rule.id not in on_own
    ]
    if arguments.json:
        say_json(listed)
    else:
        for rule in listed:
            say(f"{rule['id']:34}{rule['citation']:24}{rule['title']}")
    return CLEAN


def schema_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def schema(arguments: Namespace) -> int:
    print(json.dumps(exchange.schema(CATALOG), indent=1))
    return CLEAN
