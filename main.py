"""Start Headland, from a checkout or from the installed `headland` folder."""

import gc
import os
import signal
import sys

# Until a command has something to undo, Ctrl+C just ends the process. Its workers load this module too.
if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def main() -> int:
    import traceback
    from pathlib import Path

    # The wheel keeps ui/, core/ and the rest beside this file, out of site-packages' top level.
    sys.path.insert(0, str(Path(__file__).parent))
    # A check makes many short-lived values, and Python's default would keep stopping to scan all the lasting ones.
    # The window sets a lower one, so that no pause is long.
    gc.set_threshold(3_000_000)
    # The map needs numpy but none of its algebra, whose threads would spin while the window opens.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Otherwise pydantic looks through every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    arguments = sys.argv[1:]
    try:
        from core.stack import with_roomy_stack

        status = with_roomy_stack(lambda: _run(arguments))
    except Exception as error:
        # `run` reports its own errors, so this one is from an installation that is damaged or incomplete.
        from ui.start_errors import has_no_console, show_start_error

        cause = f"{type(error).__name__}: {error}. Installing Headland again may put this right."
        if sys.stderr:
            print(f"headland: {cause}", file=sys.stderr)
        # The name of a file has an ending, and that of a command has none.
        if has_no_console(opening_window=not arguments or bool(Path(arguments[0]).suffix)):
            show_start_error(cause, traceback.format_exc())
        return 2
    # Taking a large workbook apart on the way out would take as long as reading it did.
    gc.freeze()
    return status


def _run(arguments: list[str]) -> int:
    from ui.cli import run
    from ui.cli.output import prepare_streams

    prepare_streams()
    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
