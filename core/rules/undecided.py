"""The verdict of a rule that broke."""

from core.files.faults import WHERE_NOTED, note
from core.rules.verdicts import Status, Verdict


def undecided(error: Exception) -> Verdict:
    """In place of the verdict of a rule that broke. It keeps a report from being signed."""
    note(error)
    return Verdict(
        Status.NEEDS_INPUT,
        message=f"Headland met an error of its own in this check ({type(error).__name__}), so it is undecided.",
        fix=WHERE_NOTED,
    )
