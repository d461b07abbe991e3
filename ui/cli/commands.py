"""The commands, and the parser of their arguments. Only the module of the command that is given is loaded."""

import argparse
import pkgutil
from typing import NamedTuple, NoReturn

from core.errors import InputError


class Command(NamedTuple):
    function: str
    """As `module:name` in this package. Beside it, `name_arguments` declares what it takes."""
    help: str


COMMANDS = {
    "new": Command("workbooks:new", "make a workbook"),
    "import": Command("map_import:run_import", "add rows from CSV or xlsx, shapes from GIS, or prose from Word"),
    "template": Command("workbooks:template", "save a table's headings as an empty CSV or xlsx file"),
    "check": Command("checking:check", "check workbooks, folders of them, their JSON, or Headland PDFs"),
    "plan": Command("planning:plan", "propose where a crop year's manure goes, and add it as planned rows"),
    "diff": Command("reviewing:diff", "show what changed between two workbooks or filings"),
    "review": Command("reviewing:review", "verify a filing, and check it again with your own rule tables"),
    "export": Command(
        "workbooks:export", "write a report (.pdf, .docx), the workbook (.xlsx, .json) or a table (.csv)"
    ),
    "form": Command("forms:match", "`form match` proposes which value goes in which box of an agency's blank"),
    "erase-history": Command("workbooks:erase_history", "erase a workbook's history, and compact its file"),
    "identity": Command("signatures:identity", "make a signing certificate"),
    "sign": Command("signatures:sign", "sign a PDF in place; the password comes from a prompt or HEADLAND_PASSWORD"),
    "verify": Command("signatures:verify", "say who signed a PDF, and whether it is unaltered"),
    "rules": Command("checking:rules", "list every rule and exemption"),
    "schema": Command("checking:schema", "print the JSON Schema of a workbook's tables"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def parser_for(given: str) -> argparse.ArgumentParser:
    """A parser that lists every command, and knows the arguments of the one that is given."""
    parser = _Parser(
        prog="headland",
        usage="headland [FILE] | headland COMMAND ...",
        description="A workbook for Wisconsin's manure, compost and septage rules. Run alone, it opens the window.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="headland", required=True)
    for name, (function, help) in COMMANDS.items():
        added = commands.add_parser(name, help=help, description=help)
        if name == given:
            added.set_defaults(run=pkgutil.resolve_name(f"ui.cli.{function}"))
            pkgutil.resolve_name(f"ui.cli.{function}_arguments")(added)
    return parser
