"""Which of a log's rules concern which rows of a group."""

from collections import Counter

from core.rules.gates import GatedRule, GroupCheck, GroupGate
from core.rules.verdicts import Status, require
from core.values.logic import Fact

ROWS = {"wet": True, "dry": False, "unknown": None}


def is_wet(view):
    return Fact(view)


def rule(check, *gates, once=False):
    return GatedRule("a.rule", "NR 1", "A rule", lambda book, view: check(view), gates=gates, once_per_group=once)


def statuses(outcomes):
    return {row: verdict.status for row, verdict, _ in outcomes}


def test_an_unknown_gate_is_asked_about_only_where_the_rule_would_be_open():
    check = GroupCheck(None, ROWS)
    assert statuses(check.outcomes(rule(lambda view: require(Fact(True)), is_wet))) == {"wet": Status.MET}
    failing = check.outcomes(rule(lambda view: require(Fact(False)), is_wet))
    assert {row: [gate.value for gate in gates] for row, _, gates in failing} == {"wet": [True], "unknown": [None]}
    assert [(gate, fact.value) for gate, fact in check.shut()] == [(is_wet, False)]


def test_each_gate_is_tried_once_however_many_rules_have_it():
    tries = Counter()

    def counted(name, value):
        def gate(view):
            tries[name] += 1
            return Fact(value)

        return gate

    farm, row, barred = GroupGate(counted("farm", True)), counted("row", True), GroupGate(counted("barred", False))
    check, passing = GroupCheck(None, ROWS), counted("rule", True)
    for gates in [(farm, row), (row, farm), (row, barred), (barred, counted("behind a shut gate", True))]:
        found = check.outcomes(rule(lambda view: require(passing(view)), *gates, once=True))
        assert list(statuses(found)) == ([] if barred in gates else list(ROWS))
    assert tries == {"farm": 1, "row": 3, "barred": 1, "rule": 2}


def test_a_gate_or_a_rule_that_breaks_leaves_its_row_undecided_and_the_others_judged(monkeypatch):
    noted = []
    monkeypatch.setattr("core.rules.undecided.note", noted.append)

    def breaks_when_dry(view):
        return Fact(1 / (view is not False) == 1)

    check = GroupCheck(None, ROWS)
    expected = {"wet": Status.MET, "dry": Status.NEEDS_INPUT, "unknown": Status.MET}
    assert statuses(check.outcomes(rule(lambda view: require(breaks_when_dry(view))))) == expected
    assert statuses(check.outcomes(rule(lambda view: require(Fact(True)), breaks_when_dry))) == expected
    behind_a_shut_gate = rule(lambda view: require(Fact(True)), breaks_when_dry, GroupGate(lambda view: Fact(False)))
    assert statuses(check.outcomes(behind_a_shut_gate)) == {"dry": Status.NEEDS_INPUT}
    assert [type(each) for each in noted] == [ZeroDivisionError] * 2
