"""Exit codes, and printing that no terminal's encoding or user's text can upset."""

import json
import re
import sys
from typing import TextIO

from core.errors import InputError

CLEAN, OPEN, UNUSABLE = 0, 1, 2

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _write(stream: TextIO, line: str) -> None:
    encoding = stream.encoding or "utf-8"
    print(_CONTROL.sub(" ", line).encode(encoding, "replace").decode(encoding), file=stream, flush=True)


def say(line: str) -> None:
    _write(sys.stdout, line)


def say_json(value: object) -> None:
    say(json.dumps(value))


def complain(error: InputError) -> None:
    _write(sys.stderr, f"headland: {error}")
