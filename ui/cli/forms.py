"""The command `form match`, and the blank and map that `export --form` fills."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import InputError, quoted
from core.files.disk import check_target, write_file
from core.model.book import Book
from core.programs.catalog import programs_of
from core.storage.examples import EXAMPLES, example_content
from reports.documents.catalog import report_named
from reports.documents.definition import Report
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.filing.results import reading
from ui.cli.output import CLEAN, say
from worksheets.catalog import CATALOG

if TYPE_CHECKING:
    from reports.forms.filling import MappedForm


def _example_printout(name: str) -> Printout:
    """A map holds no values, so the example of the report's program can stand in for the user's workbook."""
    if name not in REPORTS:
        raise InputError(f"There is no report {quoted(name)}. Choose from: {', '.join(REPORTS)}.")
    books = (Book(CATALOG, example_content(CATALOG, each).records, date.today()) for each in EXAMPLES)
    book = next(each for each in books if REPORTS[name].program in (program.name for program in programs_of(each)))
    return Printout(book, report_named(book, name))


def match_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=["match"])
    parser.add_argument("blank", type=Path, metavar="BLANK.pdf")
    parser.add_argument("map", type=Path, metavar="MAP.json")
    parser.add_argument("--report", required=True, metavar="NAME", help=f"one of: {', '.join(REPORTS)}")
    parser.add_argument("--workbook", type=Path, metavar="FILE", help="offer this workbook's values, not the example's")
    parser.add_argument("--values", action="store_true", help="also list every value on offer, to edit the map by hand")


def match(arguments: Namespace) -> int:
    from reports.forms.blanks import read_blank
    from reports.forms.matching import propose
    from reports.forms.offers import offers_of

    if arguments.map.suffix.lower() != ".json":
        raise InputError(f"A map needs a name that ends in .json, unlike {arguments.map.name}.")
    check_target(arguments.map)
    blank = read_blank(arguments.blank)
    if arguments.workbook:
        with reading(arguments.workbook) as source:
            printout = Printout(source.book, report_named(source.book, arguments.report))
    else:
        printout = _example_printout(arguments.report)
    proposed, offers = propose(blank, printout), offers_of(printout)
    write_file(arguments.map, proposed.as_json())
    unsure = [spot for spot in proposed.boxes if not spot.value]
    for spot in (each for each in proposed.boxes if each.value):
        say(f"  {spot.description} takes {spot.value}{f', row {spot.row}' * bool(spot.row)}")
    if unsure:
        say("These are left empty, because no value is surely theirs:")
    for spot in unsure:
        say(f"  {spot.description}")
    if not proposed.boxes:
        say(f"No box was found on {blank.name}. Place them in the window, under Reports and signing.")
    if arguments.values:
        say("The values on offer:")
        for offer in offers.values():
            say(f"  {offer.key}{' (by row)' * bool(offer.group)}: {offer.title}")
    say(f"Wrote {arguments.map}. Boxes matched: {len(proposed.boxes) - len(unsure)} of {len(proposed.boxes)}.")
    return CLEAN


def mapped_form(blank_path: Path, map_path: Path | None, report: Report) -> MappedForm:
    """A blank with the map that is named, or else with the one that is remembered for it."""
    from reports.forms.blanks import read_blank
    from reports.forms.filling import MappedForm
    from reports.forms.maps import read_map, remembered_map

    blank = read_blank(blank_path)
    found = read_map(map_path, blank.sha256, report.name) if map_path else remembered_map(blank.sha256, report.name)
    if found is None:
        raise InputError(
            f"No map is remembered for {blank.name} and this report. Make one with `headland form match`; add --map."
        )
    return MappedForm(blank, found)


def report_filling(form: MappedForm, printout: Printout) -> None:
    """Say what did not go on the form, and remember the map for the next export."""
    from reports.forms.filling import Filling
    from reports.forms.maps import remember_map

    for note in Filling(form, printout).notes:
        say(note)
    remember_map(form.map)
