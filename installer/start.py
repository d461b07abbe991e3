"""Where both built programs start. Only a built program can show what it lacks, so it can also take the tour."""

import os
import sys
from multiprocessing import freeze_support
from pathlib import Path

from main import main

# Either program is started again as a worker, and as the process that reads PDFs. Those end in this call.
freeze_support()
if folder := os.environ.pop("HEADLAND_TOUR", ""):
    from installer.tour import tour

    sys.exit(tour(Path(folder)))
try:
    sys.exit(main())
except KeyboardInterrupt:
    # PyInstaller would report it as a failure. This is the status that a shell gives for Ctrl+C.
    sys.exit(130)
