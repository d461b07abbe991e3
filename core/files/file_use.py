"""Tracks the files that the running command or window action uses, so that it cannot write over one of them.

The command line and the window run everything inside `one_action`, and `core.files.disk` notes each file that it
reads or writes. No command has to list its own files.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple


class _Action(NamedTuple):
    arguments: tuple[Path, ...]
    used: list[Path]


_action: ContextVar[_Action | None] = ContextVar("action", default=None)
_held_open: list[Path] = []


@contextmanager
def one_action(arguments: Iterable[Path] = ()) -> Iterator[None]:
    """Run one command, given every path among its arguments. A step inside another action shares that one's files."""
    outer = _action.get() or _Action((), [])
    token = _action.set(_Action((*outer.arguments, *arguments), list(outer.used)))
    try:
        yield
    finally:
        _action.reset(token)


@contextmanager
def held_open(path: Path) -> Iterator[None]:
    """Count a file as used by every action, for as long as the window shows it."""
    _held_open.append(path)
    try:
        yield
    finally:
        _held_open.remove(path)


def note_use(path: Path) -> None:
    """Record that the running action has read or written this file."""
    if action := _action.get():
        action.used.append(path)


def has_another_use(target: Path) -> bool:
    """Whether the running action uses this file, under any name, for more than being this target."""
    action = _action.get() or _Action((), [])
    arguments = list(action.arguments)
    if target in arguments:
        arguments.remove(target)
    return any(_is_same_file(target, other) for other in (*arguments, *action.used, *_held_open))


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)
