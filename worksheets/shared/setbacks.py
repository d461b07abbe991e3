"""Setbacks: the distance to a feature, tested against the distance that the law requires.

Each rule names its own boundary. With `no_closer_than`, exactly the legal distance passes. With `farther_than` it
fails, as it does where the law bars something “within” that distance.
"""

from collections.abc import Callable
from typing import NamedTuple

from core.model.fields import NumberField
from core.rules.verdicts import Verdict, require
from core.values.logic import Comparison, Fact, asking_for, at_least, more_than
from core.values.quantities import Quantity
from core.values.traced import Words
from worksheets.shared.land.soil import Land


class Setback(NamedTuple):
    """A distance that the law requires from a feature, with the comparison that decides its boundary."""

    limit: Quantity
    clears: Callable[[Quantity, Quantity], Comparison]

    def is_kept_at(self, distance: Quantity) -> Comparison:
        """Whether this distance, taken as exact, keeps the setback."""
        return self.clears(distance, self.limit)

    def required_of(self, distance: Quantity, fix: Words = "") -> Verdict:
        """Met where this distance keeps the setback. Unless the rule has its own fix, the fix gives the shortfall."""
        kept = self.is_kept_at(distance)
        return require(kept, fix or (lambda: f"Move it {kept.gap} farther away."))

    def is_shown_to_be_kept(
        self, distance: Quantity, second_source: Callable[[], Quantity | None] = lambda: None
    ) -> Fact:
        """Whether a distance from `distance_to` keeps the setback. A second source is read only if it seems to.

        “No other feature within” clears a setback of that very distance. It says nothing of a longer one, so the
        feature's own distance is then asked for.
        """
        is_lower_bound = bool(distance.parts)
        clears = at_least if is_lower_bound else self.clears
        if (kept := clears(distance, self.limit)).is_true:
            disputed = second_source()
            return kept if disputed is None else clears(disputed, self.limit)
        return asking_for(distance) if is_lower_bound and kept.is_false else kept


def no_closer_than(limit: Quantity) -> Setback:
    """A setback that is kept at exactly its distance."""
    return Setback(limit, at_least)


def farther_than(limit: Quantity) -> Setback:
    """A setback that is broken at exactly its distance."""
    return Setback(limit, more_than)


def distance_to(land: Land, feature: NumberField) -> Quantity:
    """The distance from a field to a feature. “No other feature within” stands in for one that is left empty."""
    entered = feature.of(land)
    distance = entered.otherwise(land.clear)
    return distance.labelled(f"{distance.label}, at least") if entered.is_blank and not distance.is_blank else distance
