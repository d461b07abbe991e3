"""Trying the log's own rules on an application that is not on record, at one rate after another."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from core.model.book import Book
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.rules.logs import LogRule
from core.rules.verdicts import Verdict, require
from core.rules.weighing import weighed
from core.values.choices import Choice
from core.values.logic import at_most
from core.values.quantities import Quantity
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import NutrientApplication, NutrientHistory
from worksheets.spreading.calc.history import add_to, history_of
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.records.applications import Fertilizer, Measured, Planned, Today
from worksheets.spreading.records.manure import Unit
from worksheets.spreading.rules import entries
from worksheets.spreading.rules.logs import FERTILIZER, MANURE


class RateTrial:
    """The day's application or a planned one, on all the spreadable acres, counting everything on record.

    A planned one also counts the other plans, and must leave room for whatever comes after it. Each is weighed on
    both sources of each conflict, so it must be tried within a `derived` function.
    """

    def __init__(self, book: Book, field: CropField, row: Today | Planned, year: int, unit: Unit, step: Decimal):
        self.book, self.field, self.row, self.year, self.unit, self.step = book, field, row, year, unit, step
        self.acres = field.usable

    def rate(self, steps: int) -> Quantity:
        return Quantity(steps * self.step).named("Rate", f"{self.unit.plural}/acre", 1 if self.step % 1 else 0)

    def application(self, steps: int) -> ManureApplication:
        history = history_of(self.book, self.field)
        acres = history.conditions.acres
        return ManureApplication(history, self.row, acres, self.year, self.rate(steps), Choice(self.unit))

    def findings(self, steps: int, rules: Iterable[Rule] | None = None) -> list[Finding]:
        verdicts = weighed(self.book, lambda: self._judged(steps, rules))
        return [Finding(self.book, rule, self.field, each) for rule, each in verdicts.items()]

    def _judged(self, steps: int, rules: Iterable[Rule] | None) -> dict[Rule, Verdict]:
        application = self.application(steps)
        verdicts = verdicts_on(application, rules)
        if (fits := at_most(self.acres, application.acres)).is_false:
            verdicts[entries.entry] = require(fits)
        for rule, verdict in _worsened_by(application, rules) if isinstance(self.row, Planned) else ():
            if rule not in verdicts or verdict.status.rank < verdicts[rule].status.rank:
                verdicts[rule] = verdict
        return verdicts


def verdicts_on(application: NutrientApplication, rules: Iterable[Rule] | None) -> dict[Rule, Verdict]:
    log = MANURE if isinstance(application, ManureApplication) else FERTILIZER
    own = None if rules is None else [each for each in rules if isinstance(each, LogRule) and each.log is log]
    return log.verdicts(application.book, application, own)  # type: ignore[arg-type]


def _worsened_by(tried: ManureApplication, rules: Iterable[Rule] | None) -> Iterator[tuple[Rule, Verdict]]:
    """The verdicts on the field's later applications that this one would open, or make worse."""
    recorded, day = tried.history.applications, tried.day.or_latest
    later = [each for each in recorded if not each.lacks and (each.day.or_latest >= day or each.year > tried.year)]
    history = NutrientHistory(tried.conditions, done=len(recorded) + 1)
    history.applications += [*(each for each in recorded if each not in later), tried]
    later.sort(key=lambda each: each.day.or_latest)
    again = [(each, add_to(history, each.row)) for each in later if isinstance(each.row, Measured | Fertilizer)]
    for before, after in again:
        for rule, verdict in verdicts_on(after, rules).items():
            if verdict.status.is_open:
                was = verdicts_on(before, [rule]).get(rule)
                if was is None or not was.status.is_open or verdict.status.rank < was.status.rank:
                    yield rule, verdict
