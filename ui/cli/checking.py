"""The commands check, rules and schema."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from core import exchange, limits
from core.book import Book
from core.disk import read_file
from core.entries import ENTRIES
from core.errors import InputError
from core.findings import Finding
from core.numbers import plain
from core.programs import all_figures, all_findings
from core.quantities import Quantity
from core.traced import unverified
from core.verdicts import Status
from reports.embedded import read_embedded
from ui.cli.output import CLEAN, OPEN, UNUSABLE, complain, say, say_json
from ui.cli.sources import is_pdf, reading
from worksheets.catalog import CATALOG


def _results(path: Path, as_of: date | None) -> tuple[Book, Mapping[str, Quantity], Sequence[Finding]]:
    if is_pdf(path):
        filing = read_embedded(CATALOG, read_file(path, limits.DOCUMENT_BYTES), path.name)
        book = filing.book.copy(as_of=as_of)
        return book, filing.report.figures_of(book), [*ENTRIES.findings(book), *filing.report.findings_of(book)]
    with reading(path, as_of) as source:
        return source.book, all_figures(source.book), all_findings(source.book)


def _decimal(number: Quantity) -> str | None:
    """An input as it was typed, and a result exactly."""
    if number.value is None:
        return None
    return f"{number.value:f}" if number.origin else plain(number.value)


def _as_json(finding: Finding) -> dict[str, Any]:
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


def _check(path: Path, arguments: Namespace) -> int:
    book, figures, findings = _results(path, arguments.as_of)
    shown = [f for f in findings if arguments.all or f.status not in (Status.MET, Status.NOT_APPLICABLE)]
    known = {key: figure for key, figure in figures.items() if figure.value is not None}
    unsettled = sum(finding.status.is_open for finding in findings)
    if arguments.json:
        say_json(
            {
                "file": str(path),
                "as_of": str(book.as_of.value),
                "figures": {key: _decimal(figure) for key, figure in known.items()},
                "provisional_figures": [key for key, figure in known.items() if unverified([figure])],
                "findings": [_as_json(finding) for finding in shown],
            }
        )
    else:
        say(f"{path}: {f'{unsettled} open' if unsettled else 'nothing open'}, as of {book.as_of.text}")
        for figure in known.values():
            say(f"  {figure.label}: {figure}{' (provisional: unverified table)' if unverified([figure]) else ''}")
        for finding in sorted(shown, key=lambda finding: finding.status.rank):
            say(f"  {finding}")
    return OPEN if unsettled else CLEAN


def check(arguments: Namespace) -> int:
    status = CLEAN
    for path in arguments.files:
        try:
            status = max(status, _check(path, arguments))
        except InputError as error:
            complain(error)
            status = UNUSABLE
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
