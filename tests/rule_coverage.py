"""A pytest plugin: the whole suite fails if no test has seen some rule both pass and fail.

A test sees a rule when it asks `tests.worksheets.support` for that rule's findings. To check some rules in part of the
suite, give the start of their ids: `pytest tests/worksheets/compost --rules=compost.`
"""

from collections import defaultdict

import pytest

from core.rules.verdicts import Status
from worksheets.catalog import CATALOG

MET, SILENT, RAISED = "met", "silent", "raised"
NEVER_FAIL = {
    *(sheet.waiver.id for sheet in CATALOG.sheets.values() if sheet.waiver),
}
"""An exemption, or a rule that only classifies, cannot fail. A test must see it both apply and not apply."""

_in_this_test = set()
_in_the_session = defaultdict(set)


def note_seen(rule_id, findings):
    outcomes = {Status.MET: MET, Status.NOT_APPLICABLE: SILENT}
    _in_this_test.update((rule_id, outcomes.get(each.status, RAISED)) for each in findings)
    if not findings:
        _in_this_test.add((rule_id, SILENT))


def is_tested(rule_id, outcomes):
    if rule_id in NEVER_FAIL:
        return MET in outcomes and len(outcomes) > 1
    return RAISED in outcomes and len(outcomes) > 1


def pytest_addoption(parser):
    parser.addoption("--rules", metavar="PREFIX", help="require that these rules are seen both to pass and to fail")


@pytest.fixture(autouse=True)
def rules_seen(record_property):
    """What a test saw travels in its report, which is how it reaches the main process of a parallel run."""
    _in_this_test.clear()
    yield
    record_property("rules_seen", sorted(_in_this_test))


def pytest_runtest_logreport(report):
    for rule_id, outcome in dict(report.user_properties).get("rules_seen", ()):
        _in_the_session[rule_id].add(outcome)


def _prefix_to_check(config):
    options = config.option
    is_narrowed = options.file_or_dir or options.keyword or options.collectonly or getattr(options, "lf", False)
    return options.rules if options.rules or is_narrowed else ""


def pytest_sessionfinish(session):
    if hasattr(session.config, "workerinput") or (prefix := _prefix_to_check(session.config)) is None:
        return
    untested = [id for id in CATALOG.rules if id.startswith(prefix) and not is_tested(id, _in_the_session[id])]
    if untested and not (session.shouldfail or session.shouldstop):
        terminal = session.config.pluginmanager.get_plugin("terminalreporter")
        terminal.write_sep("=", "rules that no test sees both pass and fail", red=True)
        for id in untested:
            terminal.write_line(f"{id}: {', '.join(sorted(_in_the_session[id])) or 'not seen'}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
