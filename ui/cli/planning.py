"""The command `plan`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from core.errors import InputError
from core.files import faults
from core.model.book import Book
from core.model.fields import Reading
from core.programs.catalog import program_sheets_of
from core.storage.workbook import Workbook
from ui.cli.output import CLEAN, OPEN, say, say_json
from worksheets.catalog import CATALOG
from worksheets.spreading.calc.season import Season
from worksheets.spreading.pages.season import SEASON_PLAN
from worksheets.spreading.planning.listing import lines_of, summary_of, why_not_ready
from worksheets.spreading.planning.proposal import Proposal, propose
from worksheets.spreading.planning.shortfall import FieldNote, Unplaced
from worksheets.spreading.records.applications import Planned


def _row(book: Book, row: Planned) -> dict[str, object]:
    entries = {name: value for name, value in row.to_json().items() if name != "id"}
    return entries | {"field": book.text(row.field), "source": book.text(row.source)}


def _note(note: FieldNote) -> dict[str, object]:
    return {"field": note.name, "why": note.why}


def _unplaced(left: Unplaced) -> dict[str, object]:
    return {
        "source": left.name,
        "amount": None if left.amount.value is None else f"{left.amount.value:f}",
        "unit": left.amount.unit,
        "acres_lacking": str(left.acres_lacking),
        "fills": left.fills and left.fills.isoformat(),
        "why": left.why,
        "limits": [_note(each) for each in left.limits],
    }


def _as_json(book: Book, proposal: Proposal) -> dict[str, object]:
    return {
        "added": [_row(book, row) for row in proposal.added],
        "removed": [_row(book, row) for row in proposal.removed],
        "unplaced": [_unplaced(each) for each in proposal.unplaced],
        "left_out": [_note(each) for each in proposal.left_out],
    }


def _say(book: Book, proposal: Proposal) -> None:
    for line in lines_of(book, proposal):
        say(str(line))
    for left in proposal.unplaced:
        say(left.words)
        for limit in left.limits:
            say(f"  {limit.words}")
    for note in proposal.left_out:
        say(f"Left out: {note.words}")


def plan_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--year", required=True, help="the crop year, which is the year of harvest")
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    parser.add_argument("--json", action="store_true")


def plan(arguments: Namespace) -> int:
    with closing(Workbook(arguments.file, CATALOG, write=not arguments.dry_run)) as workbook:
        book, faults_before = workbook.book, faults.count()
        if (year := Season.year.read(arguments.year, Reading(book))) is None:
            raise InputError("--year needs a crop year, such as 2027.")
        if SEASON_PLAN not in program_sheets_of(book):
            raise InputError(f"{arguments.file.name} has no spreading records to plan with.")
        if lacking := why_not_ready(book):
            raise InputError(lacking)
        if not arguments.dry_run:
            workbook.require_writable()
        proposal = propose(book, year)
        if faults.count() > faults_before:
            raise InputError(f"{faults.UNRELIABLE} Nothing was changed.")
        if saved := bool(proposal.edit.changes()) and not arguments.dry_run:
            workbook.back_up()
            workbook.apply(proposal.edit)
    if arguments.json:
        say_json({"file": str(arguments.file), "year": year, "saved": saved, **_as_json(book, proposal)})
    else:
        _say(book, proposal)
        say(f"{summary_of(proposal, year)} {'Saved.' if saved else 'Nothing was changed.'}")
    return OPEN if proposal.unplaced or proposal.left_out else CLEAN
