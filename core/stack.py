"""A way around CPython's cost for calls that cross the end of a block of its frame stack.

CPython 3.11 and later keep frames in 16 KB blocks. They ask the system for one when a call does not fit, and give it
back on return, so a busy loop that happens to run at the end of a block does both at every call. That took over a
quarter of a large check.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_WORDS = 2**16
"""A frame of this size gets a block of twice the size, and leaves half of it for the calls that it makes."""


def with_roomy_stack(work: Callable[[], T]) -> T:
    """Do the work in one block that is large enough for all of its calls."""
    return work()


with_roomy_stack.__code__ = with_roomy_stack.__code__.replace(co_stacksize=_WORDS)
