"""Expanding patterns such as *.headland, which Windows' shells pass on as they were typed."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from core.errors import InputError

_WILDCARD = re.compile(r"[*?]|\[.+\]")


def _is_pattern(path: Path) -> bool:
    return bool(_WILDCARD.search(str(path))) and not os.path.lexists(path)


def _matches(pattern: Path) -> list[Path]:
    """The files that match. Brackets are first taken as part of a name, as in “Clients [2026]/*.headland”."""
    for spelling in (str(pattern).replace("[", "[[]"), str(pattern)):
        # Unlike Path.glob, this takes an absolute pattern, and passes over hidden files as a shell does.
        if found := glob.glob(spelling, recursive=True):  # noqa: PTH207
            return sorted(map(Path, found))
    return []


def expand(paths: Iterable[Path]) -> list[Path]:
    """Replace each pattern with its matches. A real file's name is no pattern, and one that matches nothing stays."""
    return [each for path in paths for each in (_is_pattern(path) and _matches(path)) or [path]]


def reject_unmatched(path: Path) -> Path:
    """Give back a path that `expand` gave, unless it is a pattern that matched nothing."""
    if _is_pattern(path):
        raise InputError(f"No file matches {path}.")
    return path


def expand_word(word: str) -> list[str]:
    """Expand one word of a command line as a shell would. Any word that is not a pattern is left as it was typed."""
    return [str(reject_unmatched(each)) for each in expand([Path(word)])] if _is_pattern(Path(word)) else [word]
