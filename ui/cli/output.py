"""Exit codes, and printing that no terminal's encoding or user's text can upset."""

import codecs
import errno
import io
import json
import re
import sys
import unicodedata
from typing import TextIO

from core.errors import InputError
from ui.start_errors import MissingStream

CLEAN, OPEN, UNUSABLE = 0, 1, 2

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SPELL = "headland-spell"
# fmt: off
_SPELLINGS = {
    "−": "-", "–": "-", "—": "-", "≤": "<=", "≥": ">=", "×": "x", "÷": "/", "·": "*", "→": "->", "›": ">", "°": " deg ",
    "“": '"', "”": '"', "‘": "'", "’": "'", "µ": "u", "π": "pi", "²": "^2", "³": "^3",
}
# fmt: on


def _spelled(character: str) -> str:
    if unicodedata.category(character) == "No" and not character.isdigit():
        # Run together, “1½” would read as “11/2”.
        return f" {unicodedata.normalize('NFKD', character)}".replace("\N{FRACTION SLASH}", "/")
    return _SPELLINGS.get(character) or unicodedata.normalize("NFKD", character)


def _spell(error: UnicodeError) -> tuple[str, int]:
    """Windows redirects output in a code page, where a “?” for a minus sign or “≤” would change the meaning."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_spelled(each).encode("ascii", "ignore").decode() or "?" for each in lacking), error.end


codecs.register_error(_SPELL, _spell)


def prepare_streams() -> None:
    """For whatever else prints, such as `--help`. A windowed program on Windows starts with no streams at all."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            # Not the null device, which Windows calls a terminal: a prompt for a password would wait on it forever.
            setattr(sys, name, MissingStream())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=_SPELL)


def _write(stream: TextIO, line: str) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        print(_CONTROL.sub(" ", line).encode(encoding, _SPELL).decode(encoding), file=stream, flush=True)
    except OSError as error:
        # This is how Windows says that a reader such as `more` has gone.
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def say(line: str) -> None:
    _write(sys.stdout, line)


def say_json(value: object) -> None:
    say(json.dumps(value))


def complain(error: InputError) -> None:
    _write(sys.stderr, f"headland: {error}")
