"""Finding the highest rate that a log's own rules would let pass."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.verdicts import Status

Trial = Callable[[int, Iterable[Rule] | None], list[Finding]]
"""The findings, of some rules or of all, on an application at a rate of so many steps."""
_MOST_NAMED = 3


def _fails(trial: Trial, rule: Rule, steps: int) -> bool:
    return any(finding.status.is_open for finding in trial(steps, [rule]))


def highest_passing(trial: Trial, most: int) -> tuple[int, list[Finding]]:
    """The most steps that leave no rule open, and what is open one step beyond. One step is known to pass."""
    for rule in [finding.rule for finding in trial(most, None) if finding.status.is_open]:
        if _fails(trial, rule, most):
            most = bisect_left(range(1, most), True, key=partial(_fails, trial, rule))
    return most, [finding for finding in trial(most + 1, None) if finding.status.is_open]


def standing_in_the_way(findings: Sequence[Finding]) -> list[Finding]:
    """The findings that forbid an application, or else those that lack input. One that awaits approval forbids it."""
    against = [each for each in findings if each.status in (Status.NOT_MET, Status.NEEDS_APPROVAL)]
    return against or [each for each in findings if each.status is Status.NEEDS_INPUT]


def cited(finding: Finding) -> str:
    return f"{finding.rule.title} ({finding.citation}{', unverified table' * finding.is_doubtful})"


def _named(words: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(words))
    more = [f"and {len(distinct) - _MOST_NAMED} more"] if len(distinct) > _MOST_NAMED else []
    return "; ".join([*distinct[:_MOST_NAMED], *more])


def _lacking(findings: Sequence[Finding]) -> str:
    return _named([each.needs(place) for each in findings for place in each.missing])


def why_not(reasons: Sequence[Finding]) -> str:
    """The words that say why nothing may be applied."""
    first, *others = reasons
    if first.status is Status.NEEDS_INPUT:
        return f"Needs: {_lacking(reasons)}."
    also = f" Also: {_named([each.citation for each in others])}" if others else ""
    return f"{cited(first)}. {first.message} {first.fix}".strip() + also


def why_no_more(binding: Sequence[Finding]) -> str:
    """The words that name the limit on the rate. That is the last finding, since the general limits come last."""
    more = f" More may be lawful, given: {lacking}." if (lacking := _lacking(binding)) else ""
    return f"{cited(binding[-1])}.{more}" if binding else ""
