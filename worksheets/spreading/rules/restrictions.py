"""Which rules restrict the spreading of a field, told from their own gates, so that none is listed by hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.model.book import Book, derived
from core.rules.declaring import RULES, rules_in
from core.rules.findings import Finding
from core.rules.gates import Gate, GroupGate
from core.rules.law import consulted
from core.rules.logs import LogRule
from core.rules.verdicts import Status
from core.values.traced import blank_places
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions, conditions_of
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.rules import bedrock, cafo, entries, nrcs590, nrcs590_phosphorus
from worksheets.spreading.rules.logs import CAFO, FERTILIZER, MANURE, SITED, verdict_on_field

_AT_THE_DESK = {
    *rules_in(entries, nrcs590_phosphorus),
    *(nrcs590.nitrogen, nrcs590.fertilizer_nitrogen, nrcs590.soil_test, nrcs590.soil_loss, cafo.analysis),
    *(bedrock.depth_verified, bedrock.ranked, bedrock.water_table, bedrock.soil_depth, cafo.soil_depth),
}
"""The records and the planned rates settle these. Nothing that is done in the field changes them."""


class _OnField(NamedTuple):
    """All that a gate on the farm or the field reads of an application."""

    conditions: FieldConditions


@derived
def _rules(book: Book) -> list[LogRule]:
    return [each for each in book.contributed(RULES) if isinstance(each, LogRule) and each.log in (MANURE, FERTILIZER)]


def _may_pass(gates: Sequence[Gate[Any]], view: _OnField | NutrientApplication) -> bool:
    """A gate that is not known to be shut counts as open."""
    return not any(consulted(view.conditions.book, gate(view)).is_false for gate in gates)


def _may_bind(rule: LogRule, conditions: FieldConditions) -> bool:
    return _may_pass([gate for gate in rule.gates if isinstance(gate, GroupGate)], _OnField(conditions))


def is_for_some_fields(rule: LogRule) -> bool:
    """Whether a field's own conditions bring the rule in, as opposed to the kind of farm."""
    return any(isinstance(gate, GroupGate) and gate not in (CAFO, SITED) for gate in rule.gates)


def _is_for_any_application(rule: LogRule) -> bool:
    return all(isinstance(gate, GroupGate) for gate in rule.gates)


def _concerns(rule: LogRule, application: NutrientApplication) -> bool:
    if application.lacks or isinstance(application, ManureApplication) is not (rule.log is MANURE):
        return False
    return _may_pass(rule.gates, application)


def restrictions_on(book: Book, field: CropField, applications: Sequence[NutrientApplication]) -> list[LogRule]:
    """The rules that the field's conditions bring in at any season, and the farm's own.

    One of the farm's that turns on the season or the method counts only where it concerns one of these applications.
    """
    conditions = conditions_of(book, field)
    return [
        rule
        for rule in _rules(book)
        if rule not in _AT_THE_DESK and _may_bind(rule, conditions)
        if is_for_some_fields(rule)
        or _is_for_any_application(rule)
        or any(_concerns(rule, each) for each in applications)
    ]


def undecided_by(book: Book, field: CropField, rules: Sequence[LogRule]) -> list[str]:
    """The labels of the empty entries for want of which some of these rules may not bind the field at all."""
    view = _OnField(conditions_of(book, field))
    gates = (gate for rule in filter(is_for_some_fields, rules) for gate in rule.gates if isinstance(gate, GroupGate))
    empty = blank_places(gate(view) for gate in gates)
    return list(dict.fromkeys(place.field.label for place in empty if place.field))


def bars_on(book: Book, field: CropField) -> list[Finding]:
    """The rules that any manure on the field would fail, whatever its season, method or rate."""
    conditions = conditions_of(book, field)
    own = (each for each in _rules(book) if each.log is MANURE and each.once_per_group and _may_bind(each, conditions))
    found = (
        Finding(book, rule, field, verdict_on_field(rule, conditions))
        for rule in own
        if all(isinstance(gate, GroupGate) or gate is bedrock.in_force for gate in rule.gates)
        if all(gate(_OnField(conditions)).is_true for gate in rule.gates if isinstance(gate, GroupGate))
    )
    return [each for each in found if consulted(book, each.verdict.test).is_false and each.status is Status.NOT_MET]
