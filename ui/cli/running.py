"""Runs one parsed command, so that it replaces none of its own files and changes no target if it fails."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from core.errors import InputError
from core.files import faults
from core.files.disk import all_or_nothing
from core.files.file_use import one_action
from ui.cli.interrupts import quiet_interrupts
from ui.cli.output import CLEAN, UNUSABLE, complain


def run_command(arguments: Namespace) -> int:
    """Run the command that the parser chose, and give its exit code."""
    faults_before = faults.count()
    with one_action(_paths_in(arguments)), quiet_interrupts() as stop_if_asked, all_or_nothing() as rollback:
        status: int = arguments.run(arguments)
        stop_if_asked()
        if status == CLEAN and faults.count() > faults_before:
            complain(InputError(faults.UNRELIABLE + " What it wrote has been undone." * bool(rollback.written)))
            status = UNUSABLE
        if status == UNUSABLE:
            rollback.undo()
    return status


def _paths_in(arguments: Namespace) -> Iterator[Path]:
    for value in vars(arguments).values():
        yield from (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, Path))
