"""What a rule concludes, and the few ways in which rules combine facts into conclusions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from core.model.conflicts import Conflict
from core.model.fields import Field
from core.model.records import Record
from core.values.choices import Option
from core.values.logic import YES, Fact, all_of, answered
from core.values.traced import Place, Traced, Words, spoken


class Status(Option):
    """Worst first."""

    NOT_MET = "not_met", "Not met"
    NEEDS_INPUT = "needs_input", "Needs input"
    NEEDS_APPROVAL = "needs_approval", "Needs approval"
    ADVICE = "advice", "Advice"
    MET = "met", "Met"
    NOT_APPLICABLE = "not_applicable", "Not applicable"

    rank: int
    is_open: bool


for _rank, _status in enumerate(Status):
    _status.rank, _status.is_open = _rank, _rank < list(Status).index(Status.ADVICE)


_RANK, _MET, _NEEDS_INPUT = attrgetter("status.rank"), Status.MET, Status.NEEDS_INPUT


class Remedy(NamedTuple):
    """Entries that would settle a finding, for the user to apply or not."""

    description: str
    entries: Sequence[tuple[Record, Field[Any, Any], object]]

    @property
    def places(self) -> list[Place]:
        return [Place(record, entry) for record, entry, _ in self.entries]


class Turning(NamedTuple):
    """Why a verdict turns on which of two values is right."""

    conflicts: Sequence[Conflict]
    """Those that the user can settle with a reason."""
    words: str


class Verdict(Struct, frozen=True):
    status: Status
    test: Fact = field(default_factory=lambda: YES)
    """What decided the status."""
    conditions: tuple[Fact, ...] = ()
    """What decided only that the rule applies."""
    message: Words = ""
    """Stands in front of the reasons that the test gives."""
    fix: Words = ""
    citation: str = ""
    """A pinpoint, where the facts choose among a rule's subdivisions."""
    remedies: Callable[[], Sequence[Remedy]] | None = None
    duty: Words = ""
    """What someone who is yet to act must do for a pass to hold."""
    turning: Turning | None = None

    @property
    def waits_for(self) -> tuple[Fact, ...]:
        """The facts whose blanks it asks for."""
        return (self.test, *self.conditions) if self.status is _NEEDS_INPUT else ()

    def but(self, **changes: object) -> Verdict:
        """The same verdict, with these of its parts changed."""
        return replace(self, **changes)

    def given(self, *conditions: Fact) -> Verdict:
        """The same verdict, with these facts in front of its conditions."""
        return replace(self, conditions=conditions + self.conditions)

    def under(self, citation: str) -> Verdict:
        """The same verdict, cited to the subdivision that decided it."""
        return replace(self, citation=citation)

    def saying(self, message: Words) -> Verdict:
        """The same verdict, with this sentence in front of its reasons."""
        return replace(self, message=message)


def require(
    test: Fact,
    fix: Words = "",
    *,
    otherwise: Status = Status.NOT_MET,
    citation: str = "",
    remedies: Callable[[], Sequence[Remedy]] | None = None,
    duty: bool = False,
) -> Verdict:
    """Met when the test holds. The fix says what would pass, and for a duty is also what to keep to."""
    if test.value is False:
        return Verdict(otherwise, test, fix=fix, citation=citation, remedies=remedies)
    return Verdict(_MET if test.value else Status.NEEDS_INPUT, test, (), "", "", citation, None, fix if duty else "")


def not_applicable(reason: Words, *conditions: Fact) -> Verdict:
    return Verdict(Status.NOT_APPLICABLE, conditions=conditions, message=reason)


def when(condition: Fact, verdict: Verdict, otherwise: Words = "") -> Verdict:
    """The verdict where the rule applies. Where it does not, the reason is `otherwise` or the condition's own."""
    if condition.value is None:
        return Verdict(Status.NEEDS_INPUT, conditions=(condition,))
    if condition.value:
        return verdict.given(condition)
    return not_applicable(otherwise or (lambda: " ".join(dict.fromkeys(condition.reasons()))), condition)


def either(condition: Fact, if_true: Verdict, if_false: Verdict) -> Verdict:
    """One of two tests. While the condition is unknown, failing both still fails; give the milder one last."""
    if condition.value is not None:
        return (if_true if condition.value else if_false).given(condition)
    if if_true.status is if_false.status is Status.NOT_MET:
        return if_false
    shared = if_false.test if if_true.status is if_false.status is Status.NEEDS_INPUT else YES
    return Verdict(Status.NEEDS_INPUT, shared, (condition,))


def worst(first: Verdict, *others: Verdict) -> Verdict:
    """The worst of several parts of one requirement, naming every input that any of them lacks."""
    chosen = min(verdicts := (first, *others), key=_RANK)
    conditions, duties = chosen.conditions, [chosen.duty] if chosen.duty else []
    for other in verdicts:
        if other is not chosen and other.status is chosen.status:
            conditions += (*other.conditions, other.test)
            duties += [other.duty] if other.duty else []
    if conditions is chosen.conditions:
        return chosen
    duty: Words = (lambda: " ".join(map(spoken, duties))) if duties else ""
    return replace(chosen, conditions=conditions, duty=duty)


def one_of(first: Verdict, *others: Verdict) -> Verdict:
    """The best of several ways to meet one requirement. If all fail, the first says why."""
    ways = (first, *others)
    for status in (Status.MET, Status.ADVICE, Status.NEEDS_INPUT, Status.NEEDS_APPROVAL):
        if alike := [way for way in ways if way.status is status]:
            return worst(*alike) if status is Status.NEEDS_INPUT else alike[0]
    return first


def exemption(holds: Fact, granted: Words, refused: Words) -> Verdict:
    """Met when the exemption holds. Not having it is no failure."""
    if holds.value is None:
        return Verdict(Status.NEEDS_INPUT, holds)
    return Verdict(
        Status.MET if holds.value else Status.NOT_APPLICABLE, holds, message=granted if holds.value else refused
    )


def advise(raised: Fact, message: Words) -> Verdict | None:
    """A note, made only once its cause is known."""
    return Verdict(Status.ADVICE, raised, message=message) if raised.value else None


def flag(raised: Fact, message: Words, *, decisive: Fact = YES) -> Verdict | None:
    """A doubtful reading of the rule: it needs approval if the outcome may turn on it, and is advice if not."""
    if not raised.value:
        return None
    return Verdict(Status.ADVICE if decisive.value is False else Status.NEEDS_APPROVAL, raised, message=message)


def unless(exception: Fact, verdict: Verdict, because: Words) -> Verdict:
    """The verdict, with an exception that is looked into only if the requirement is not met outright."""
    if verdict.status is Status.MET:
        return verdict
    if exception.value is False:
        return replace(verdict, conditions=(*verdict.conditions, exception))
    if exception.value:
        return not_applicable(because, exception)
    return verdict if verdict.status is Status.NEEDS_INPUT else Verdict(Status.NEEDS_INPUT, exception)


def provided(premise: Fact, verdict: Verdict, fix: Words) -> Verdict:
    """A failure stands by itself, but nothing passes until the entries that it was worked from are sound."""
    if verdict.status is Status.NOT_MET:
        return verdict
    if premise.value:
        return replace(verdict, conditions=(*verdict.conditions, premise))
    return worst(verdict, require(premise, fix))


def attest(*answers: Fact, fix: Words = "") -> Verdict:
    """A requirement that no number decides: met when each question is answered yes.

    An answer on which any record bears is given as `core.programs.evidence.upheld` gives it.
    """
    return require(all_of(*answers), fix)


def complete(*inputs: Traced[Any]) -> Verdict:
    return require(answered(*inputs))
