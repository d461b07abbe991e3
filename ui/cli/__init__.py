"""The command line. Only opening the window loads Qt, and each command loads only the libraries that it needs."""

import argparse
import builtins
import importlib
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from core.errors import InputError
from core.files import faults
from core.storage.examples import EXAMPLES
from core.values.dates import DateOrder, parse_date
from reports.documents.catalog import REPORTS, ROLES
from reports.documents.review_sheet import REVIEW_SHEET
from ui.cli.output import UNUSABLE, complain
from ui.cli.patterns import expand, expand_word, reject_unmatched
from ui.cli.running import run_command
from ui.cli.table_names import MAP, NARRATIVE, WHOLE
from ui.start_errors import has_no_console, show_start_error
from worksheets.catalog import CATALOG
from worksheets.joins.next_client import PLANS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def _parser() -> tuple[argparse.ArgumentParser, Sequence[str]]:
    parser = _Parser(
        prog="headland",
        usage="headland [FILE] | headland COMMAND ...",
        description="A workbook for Wisconsin's manure, compost and septage rules. Run alone, it opens the window.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="headland", required=True)

    def command(name: str, run: str, help: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.set_defaults(run=run)
        return added

    new = command("new", "workbooks:new", "make a workbook")
    new.add_argument("file", type=Path)
    start = new.add_mutually_exclusive_group(required=True)
    start.add_argument("--program", action="extend", nargs="+", choices=list(CATALOG.programs))
    start.add_argument("--job", action="extend", nargs="+", choices=list(CATALOG.jobs), help="what you will hand in")
    start.add_argument("--example", choices=list(EXAMPLES))
    start.add_argument("--from", dest="source", type=Path, metavar="JSON", help="load a workbook's JSON export")
    start.add_argument("--expand", type=Path, metavar="FILE", help="start from an application that was approved")
    start.add_argument("--like", type=Path, metavar="FILE", help="start a new client with that one's jobs and practice")
    new.add_argument("--same-place", action="store_true", help="with --like: keep the local ordinance and the county")
    new.add_argument(
        "--texts",
        action="extend",
        nargs="+",
        default=[],
        choices=list(PLANS),
        help="with --like: keep these plans' texts",
    )

    tables = [*CATALOG.importable, WHOLE]
    rows = command("import", "map_import:run_import", "add rows from CSV or xlsx, shapes from GIS, or prose from Word")
    rows.add_argument("file", type=Path)
    rows.add_argument("table", choices=[*tables, MAP, NARRATIVE], metavar="table", help="one of: %(choices)s")
    rows.add_argument("data", type=Path)
    rows.add_argument(
        "--set", action="append", default=[], metavar="HEADING=VALUE", help="one value for an absent column"
    )
    rows.add_argument(
        "--column", action="append", default=[], metavar="COLUMN=HEADING", help="say what a column of the data holds"
    )
    rows.add_argument("--sheet", action="append", default=[], metavar="NAME", help="import only this sheet")
    rows.add_argument("--dates", choices=[str(order) for order in DateOrder], help="the order of dates such as 1/2/26")
    rows.add_argument(
        "--replace",
        action="store_true",
        help="remove the rows that the data does not have; for `narrative`, let Word's text win",
    )
    rows.add_argument(
        "--layer", action="append", default=[], metavar="[PART=]NAME", help="for `map`: the layer, if not fields"
    )
    rows.add_argument("--name-from", metavar="ATTRIBUTE", help="for `map`: the attribute that names the shapes")
    rows.add_argument("--crs", metavar="CODE", help="for `map`: the EPSG code of the file's coordinate system")
    rows.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")

    template = command("template", "workbooks:template", "save a table's headings as an empty CSV or xlsx file")
    template.add_argument("table", choices=tables, metavar="table", help="one of: %(choices)s")
    template.add_argument("out", type=Path)
    template.add_argument("--program", action="extend", nargs="+", choices=list(CATALOG.programs), help="for `all`")

    check = command("check", "checking:check", "check workbooks, folders of them, their JSON, or Headland PDFs")
    check.add_argument("files", type=Path, nargs="+", metavar="file")
    check.add_argument("--json", action="store_true", help="print one JSON object for each file")
    check.add_argument("--all", action="store_true", help="include what is met or does not apply")
    check.add_argument("--as-of", type=parse_date, metavar="DATE")
    check.add_argument("--calendar", type=Path, metavar="OUT.ics", help="write every date that is due")

    plan = command("plan", "planning:plan", "propose where a crop year's manure goes, and add it as planned rows")
    plan.add_argument("file", type=Path)
    plan.add_argument("--year", required=True, help="the crop year, which is the year of harvest")
    plan.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    plan.add_argument("--json", action="store_true")

    diff = command("diff", "reviewing:diff", "show what changed between two workbooks or filings")
    diff.add_argument("old", type=Path)
    diff.add_argument("new", type=Path)
    diff.add_argument("--json", action="store_true")
    diff.add_argument("--as-of", type=parse_date, metavar="DATE")

    review = command("review", "reviewing:review", "verify a filing, and check it again with your own rule tables")
    review.add_argument("pdf", type=Path)
    review.add_argument("--json", action="store_true")
    review.add_argument("--trust", action="append", default=[], type=Path, metavar="CERT")
    review.add_argument("--save-signed", type=Path, metavar="OUT.pdf", help="save an altered PDF as it was signed")
    review.add_argument("--letter", type=Path, metavar="OUT.pdf", help="write the letter on completeness")
    review.add_argument("--notice", type=Path, metavar="OUT.pdf", help="write the notice to neighbors")
    review.add_argument("--set", action="append", default=[], metavar="ENTRY=VALUE", help="fill a blank in those")

    export = command(
        "export", "workbooks:export", "write a report (.pdf, .docx), the workbook (.xlsx, .json) or a table (.csv)"
    )
    export.add_argument("file", type=Path)
    export.add_argument("out", type=Path)
    export.add_argument("--report", metavar="NAME", help=f"one of: {', '.join([*REPORTS, REVIEW_SHEET])}")
    export.add_argument(
        "--for",
        dest="subject",
        metavar="NAME",
        help="the year, batch or FIRST..LAST range of dates, for a report that has one",
    )
    export.add_argument("--table", choices=list(CATALOG.importable), metavar="NAME", help="the table, for a CSV file")
    export.add_argument("--history", action="store_true", help="for JSON: add every edit, with what was removed")
    export.add_argument("--as-of", type=parse_date, metavar="DATE")
    export.add_argument("--form", type=Path, metavar="BLANK.pdf", help="fill an agency's own blank with the report")
    export.add_argument(
        "--map", type=Path, metavar="MAP.json", help="which value goes where; by default, the last used"
    )

    form = command("form", "forms:match", "`form match` proposes which value goes in which box of an agency's blank")
    form.add_argument("action", choices=["match"])
    form.add_argument("blank", type=Path, metavar="BLANK.pdf")
    form.add_argument("map", type=Path, metavar="MAP.json")
    form.add_argument("--report", required=True, metavar="NAME", help=f"one of: {', '.join(REPORTS)}")
    form.add_argument("--workbook", type=Path, metavar="FILE", help="offer this workbook's values, not the example's")
    form.add_argument("--values", action="store_true", help="also list every value on offer, to edit the map by hand")

    erase = command("erase-history", "workbooks:erase_history", "erase a workbook's history, and compact its file")
    erase.add_argument("file", type=Path)
    erase.add_argument("--yes", action="store_true", help="confirm it; the backups keep the history")

    identity = command("identity", "signatures:identity", "make a signing certificate")
    identity.add_argument("out", type=Path, metavar="OUT.p12")
    identity.add_argument("--name", required=True)

    sign = command(
        "sign", "signatures:sign", "sign a PDF in place; the password comes from a prompt or HEADLAND_PASSWORD"
    )
    sign.add_argument("pdf", type=Path)
    sign.add_argument("--role", required=True, help=f"one of: {', '.join(ROLES)}")
    sign.add_argument("--certificate", required=True, type=Path, metavar="P12")
    sign.add_argument("--line", help="sign this one line, not all of the role's")

    verify = command("verify", "signatures:verify", "say who signed a PDF, and whether it is unaltered")
    verify.add_argument("pdf", type=Path)
    verify.add_argument("--json", action="store_true")
    verify.add_argument("--trust", action="append", default=[], type=Path, metavar="CERT")
    verify.add_argument("--save-signed", type=Path, metavar="OUT.pdf", help="save an altered PDF as it was signed")

    command("rules", "checking:rules", "list every rule and exemption").add_argument("--json", action="store_true")
    command("schema", "checking:schema", "print the JSON Schema of a workbook's tables")
    return parser, list(commands.choices)


def _names_a_file(word: str, commands: Sequence[str]) -> bool:
    return word not in commands and not word.startswith("-") and (bool(Path(word).suffix) or os.path.lexists(word))


def _parse(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    """Parse a command, and expand the patterns wherever it takes several files."""
    if arguments[0] == "diff":
        # One pattern may stand for both of its files, so they are expanded before they are counted.
        arguments = [each for word in arguments for each in expand_word(word)]
    parsed = parser.parse_args(arguments)
    if "files" in parsed:
        # `check` reports a pattern that matched nothing in its turn, and goes on to the other files.
        parsed.files = expand(parsed.files)
    if "trust" in parsed:
        parsed.trust = [reject_unmatched(each) for each in expand(parsed.trust)]
    return parsed


def _open_window(path: Path | None) -> int:
    # For a feature that Headland does not use, PySide hooks every later import and reads that module's source.
    plain_import = builtins.__import__
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
    from ui.app import open_window

    return open_window(path)


def run(arguments: Sequence[str]) -> int:
    parser, commands = _parser()
    opening_window = not arguments or (len(arguments) == 1 and _names_a_file(arguments[0], commands))
    parsed = None
    try:
        if opening_window:
            return _open_window(Path(arguments[0]) if arguments else None)
        parsed = _parse(parser, arguments)
        return run_command(parsed)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return UNUSABLE
    except Exception as error:
        cause = faults.explained(error, "and stopped")
        complain(InputError(cause))
        if parsed is None and has_no_console(opening_window=opening_window):
            show_start_error(cause, "" if isinstance(error, InputError) else traceback.format_exc())
        return UNUSABLE
