"""Start Headland, from a checkout or from the installed `headland` folder."""

import sys
from pathlib import Path


def main() -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        # A worker process is this same program, started again.
        multiprocessing.freeze_support()
    # The wheel keeps ui/, core/ and the rest beside this file, out of site-packages' top level.
    sys.path.insert(0, str(Path(__file__).parent))
    from ui.cli import run
    from ui.cli.output import prepare_streams

    prepare_streams()
    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
