"""No program reaches another by a string, which import-linter cannot see."""

import ast
from pathlib import Path

import pytest

from worksheets.catalog import CATALOG

WORKSHEETS = Path(__file__).parent.parent / "worksheets"
PACKAGES = ["shared", "storage", *CATALOG.programs]
RULE_PREFIXES = tuple({f"{id.partition('.')[0]}." for id in CATALOG.rules})


def package_of(definition):
    """The package of worksheets that defines this class or function. What core defines counts as shared."""
    root, package, *_ = definition.__module__.split(".")
    return package if root == "worksheets" else "shared"


def nodes_of(package, kind):
    for path in sorted((WORKSHEETS / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, kind):
                yield f"{path.relative_to(WORKSHEETS)}:{node.lineno}", node


def strings_of(package):
    return [(place, node.value) for place, node in nodes_of(package, ast.Constant) if isinstance(node.value, str)]


def rule_ids_in(package):
    """Each string that starts as a rule's id does, and so also the first part of an id that is put together."""
    return [(place, text) for place, text in strings_of(package) if text.startswith(RULE_PREFIXES) and " " not in text]


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_holds_only_the_ids_of_its_own_rules(package):
    own = [id for id, rule in CATALOG.rules.items() if package_of(rule.check) == package]

    def is_own(text):
        return text in own or (text not in CATALOG.rules and any(id.startswith(text) for id in own))

    assert [(place, text) for place, text in rule_ids_in(package) if not is_own(text)] == []


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_holds_no_name_of_another_programs_table(package):
    """A word that is also a key of one of its pages, or a choice in one of its tables, is not taken as such a name."""
    foreign = {name for name, kind in CATALOG.tables.items() if package_of(kind) not in (package, "shared")}
    sheets = CATALOG.programs[package].sheets if package in CATALOG.programs else ()
    kinds = (kind for kind in CATALOG.tables.values() if package_of(kind) == package)
    choices = {each for kind in kinds for field in kind.fields.values() for each in getattr(field, "options", ())}
    foreign -= {*choices, *(sheet.key for sheet in sheets)}
    assert [(place, text) for place, text in strings_of(package) if text in foreign] == []


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_looks_up_no_table_by_name(package):
    lookups = ((place, ast.unparse(node.value)) for place, node in nodes_of(package, ast.Subscript))
    assert [place for place, text in lookups if "catalog" in text and text.endswith(".tables")] == []


def test_every_rule_that_a_join_names_exists():
    named = rule_ids_in("joins")
    assert named
    assert [(place, text) for place, text in named if text not in CATALOG.rules] == []
