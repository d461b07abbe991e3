"""The command line. Only opening the window loads Qt, and each command loads only the libraries that it needs."""

import argparse
import builtins
import importlib
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from core.errors import InputError
from core.files import faults
from ui.cli.commands import COMMANDS, parser_for
from ui.cli.output import UNUSABLE, complain
from ui.cli.patterns import expand, expand_word, reject_unmatched
from ui.cli.running import run_command
from ui.start_errors import has_no_console, show_start_error


def _names_a_file(word: str) -> bool:
    return word not in COMMANDS and not word.startswith("-") and (bool(Path(word).suffix) or os.path.lexists(word))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Parse a command, and expand the patterns wherever it takes several files."""
    if arguments[0] == "diff":
        # One pattern may stand for both of its files, so they are expanded before they are counted.
        arguments = [each for word in arguments for each in expand_word(word)]
    parsed = parser_for(arguments[0]).parse_args(arguments)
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
    opening_window = not arguments or (len(arguments) == 1 and _names_a_file(arguments[0]))
    parsed = None
    try:
        if opening_window:
            return _open_window(Path(arguments[0]) if arguments else None)
        parsed = _parse(arguments)
        return run_command(parsed)
    except ImportError:
        # The installation is damaged, which `main` reports.
        raise
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return UNUSABLE
    except Exception as error:
        cause = faults.explained(error, "and stopped")
        complain(InputError(cause))
        if parsed is None and has_no_console(opening_window=opening_window):
            show_start_error(cause, "" if isinstance(error, InputError) else traceback.format_exc())
        return UNUSABLE
