"""TODO"""

from typing import Any

from core.programs.evidence import Objection
from core.values.logic import asking_for
from core.values.traced import Traced


def doubt(words: str, entry: Traced[Any]) -> Objection:
    """An objection that may or may not hold, and leads to the entry that would settle it."""
    return Objection(words, asking_for(entry))
