"""Measure the speeds that docs/speed.md states. Name some parts to run only those."""

import argparse
import compileall
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.stack import with_roomy_stack
from tools.benchmark import commands, waits, window

PARTS: dict[str, Callable[[Path], None]] = {
    "start": commands.start,
    "check": commands.check,
    "scaling": commands.scaling,
    "exchange": commands.exchange,
    "pdf": commands.pdf,
    "waits": waits.waits,
    "growth": waits.growth,
    "copies": commands.copies,
    "plan": commands.plan,
    "keystrokes": window.keystrokes,
    "large": window.large,
    "map": window.dragging,
    "logger": window.logger,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="for `waits`: another version to compare")
    arguments = parser.parse_args()
    runs = PARTS | {"waits": partial(waits.waits, against=arguments.against)}
    parts = arguments.parts or list(PARTS)
    if unknown := set(parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    # An installed Headland has its bytecode.
    for package in ("ui", "core", "worksheets", "reports", "tools"):
        compileall.compile_dir(commands.ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HEADLAND_HOME"] = str(Path(scratch, "home"))
        for part in parts:
            folder = Path(tempfile.mkdtemp(dir=scratch))
            with_roomy_stack(partial(runs[part], folder))


main()
