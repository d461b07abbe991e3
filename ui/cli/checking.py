"""The commands check, rules and schema."""

import gc
import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from core import exchange
from core.disk import write_file
from core.errors import InputError
from core.findings import Finding
from core.numbers import plain
from core.quantities import Quantity
from core.traced import unverified
from core.verdicts import Status
from reports.calendar import Due, calendar, dues_of
from reports.results import checked, files_in
from ui.cli.output import CLEAN, OPEN, UNUSABLE, complain, say, say_json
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
        "unverified": [source.table for source in finding.unverified],
        "explanation": finding.explanation.text.text,
    }


def _check(path: Path, arguments: Namespace) -> tuple[int, list[Due]]:
    results = checked(path, arguments.as_of)
    book, figures, findings, step = results.book, results.figures, results.findings, next(iter(results.deadlines), None)
    shown = [f for f in findings if arguments.all or f.status not in (Status.MET, Status.NOT_APPLICABLE)]
    known = {key: figure for key, figure in figures.items() if figure.value is not None}
    unsettled = sum(finding.status.is_open for finding in findings)
    if arguments.json:
        say_json(
            {
                "file": str(path),
                "as_of": str(book.as_of.value),
                "status": results.status.value,
                "open": unsettled,
                "next_due": step and {"date": str(step.due.value), "title": step.title, "citation": step.citation},
                "figures": {key: _decimal(figure) for key, figure in known.items()},
                "provisional_figures": [key for key, figure in known.items() if unverified([figure])],
                "findings": [finding_as_json(finding) for finding in shown],
            }
        )
    else:
        say(f"{path}: {f'{unsettled} open' if unsettled else 'nothing open'}, as of {book.as_of.text}")
        if step:
            say(f"  Next due: {step.due.text}, {step.title}")
        for figure in known.values():
            say(f"  {figure.label}: {figure}{' (provisional: unverified table)' if unverified([figure]) else ''}")
        for finding in sorted(shown, key=lambda finding: finding.status.rank):
            say(f"  {finding}")
    return OPEN if unsettled else CLEAN, dues_of(results, path.stem)


def check(arguments: Namespace) -> int:
    status, dues = CLEAN, []
    if arguments.calendar and arguments.calendar.suffix.lower() != ".ics":
        raise InputError(f"A calendar's name ends in .ics, unlike {arguments.calendar.name}.")
    for number, path in enumerate(files_in(arguments.files)):
        if number:
            gc.collect(0)
        try:
            own, coming = _check(path, arguments)
            status = max(status, own)
            dues += coming
        except InputError as error:
            complain(error)
            status = UNUSABLE
    if arguments.calendar:
        write_file(arguments.calendar, calendar(dues))
    return status


def rules(arguments: Namespace) -> int:
    listed = [
        {
            "id": rule.id,
            "citation": rule.citation,
            "title": rule.title,
            "sheet": sheet.key,
            "unverified": bool(rule.rests_on and rule.rests_on.shipped.basis == "unverified"),
        }
        for sheet in CATALOG.sheets.values()
        for rule in sheet.rules
    ]
    if arguments.json:
        say_json(listed)
    else:
        for rule in listed:
            say(f"{rule['id']:34}{rule['citation']:24}{rule['title']}")
    return CLEAN


def schema(arguments: Namespace) -> int:
    print(json.dumps(exchange.schema(CATALOG), indent=1))
    return CLEAN
