"""Checks of the project itself: every rule can be audited, and no rule value goes uncited or unused."""

import ast
import json
from datetime import date
from pathlib import Path

import pytest

from core.model.book import Book
from core.rules import law
from core.storage import exchange
from core.storage.examples import EXAMPLES
from tools import make_examples
from worksheets.catalog import CATALOG

ROOT = Path(__file__).parent.parent
FILES = sorted(path.stem for path in (ROOT / "resources" / "rules").glob("*.toml"))
TABLES = [table for file in FILES for table in law.load(file).values()]


def nodes(folder, kind):
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / folder).rglob("*.py"))
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


@pytest.mark.parametrize("rule", CATALOG.rules.values(), ids=lambda rule: rule.id)
def test_every_rule_says_what_it_requires(rule):
    sentence = rule.requirement(Book(CATALOG, (), date(2026, 1, 1)))
    assert sentence.endswith((".", ".”")) and len(sentence.split()) > 4 and "None" not in sentence.split()[1:]


def test_every_rule_is_one_function_under_a_literal_citation():
    decorators = (each for function in nodes("worksheets", ast.FunctionDef) for each in function.decorator_list)
    calls = [each for each in decorators if isinstance(each, ast.Call) and ast.unparse(each.func).endswith("rule")]
    literal = {call.args[0].value for call in calls if all(isinstance(each, ast.Constant) for each in call.args[:3])}
    assert {id for id in CATALOG.rules if not id.startswith("workbook.")} == literal


def test_rule_ids_are_unique_and_every_rule_is_cited():
    pages = {sheet for program in CATALOG.programs.values() for sheet in program.sheets}
    rules = [rule for sheet in pages for rule in sheet.rules]
    assert len(rules) == len({rule.id for rule in rules})
    for rule in (rule for sheet in CATALOG.sheets.values() for rule in sheet.rules):
        # A job's step may have a program's rule, or its own form of one.
        assert (rule.citation, rule.title) == (CATALOG.rules[rule.id].citation, CATALOG.rules[rule.id].title)
    assert all(rule.citation and rule.title for rule in rules)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.id)
def test_every_rule_table_is_cited(table):
    assert table.citation.startswith(("ATCP ", "NR ", "NRCS ", "NOAA ", "UW-Extension "))
    assert table.edition
    assert table.source.startswith("https://")
    assert all(set(row.model_extra) <= set(table.columns) for row in table.rows.values())


def test_every_rule_table_is_declared_and_used():
    declared = {
        f"{each.file}.{name}"
        for each in CATALOG.laws
        for name, entry in vars(each).items()
        if isinstance(entry, law.Entry)
    }
    assert declared == {table.id for table in TABLES}
    used = {node.attr for folder in ("worksheets", "reports") for node in nodes(folder, ast.Attribute)}
    assert {id for id in declared if id.partition(".")[2] not in used} == set()


def test_every_row_of_a_table_is_used():
    """A row is named in the code, or is a field or one of its choices, or is in a table that is read in order."""
    named = {node.value for node in nodes("worksheets", ast.Constant)}
    named |= {name for kind in CATALOG.tables.values() for name in kind.fields}
    fields = (field for kind in CATALOG.tables.values() for field in kind.fields.values())
    choices = {option for field in fields for option in getattr(field, "options", ())}
    in_order = {
        "a2809.fewer_samples",
        "a2809-fertility.averaging",
        "a2809-fertility.phosphorus_classes",
        "a2809-fertility.potassium_classes",
        "a2809-fertility.rates",
        "atcp51-odor.separation",
        "atcp51-storage.protective_soil",
        "nr151-storage.cafo_inspections",
        "nr502-process.sta_sampling",
        "nr502-site.tier_duties",
    }
    rows = {(table.id, row) for table in TABLES if table.id not in in_order for row in table.rows}
    assert {(id, row) for id, row in rows if row not in {law.SOLE, *named, *choices}} == set()


def is_number(node):
    return isinstance(node, ast.Constant) and any(map(str.isdecimal, str(node.value)))


def test_no_legal_number_stands_in_the_worksheets():
    """What is compared with a figure or multiplied into one comes from a rule table, except 0 and 1."""
    tests = {"at_least", "at_most", "more_than", "less_than", "equal", "constant"}
    calls = (call for call in nodes("worksheets", ast.Call) if getattr(call.func, "id", "") in tests)
    assert {each.value for call in calls for each in call.args if is_number(each)} <= {0, 1}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_shipped_examples_are_what_their_script_makes(name):
    def without_files(document):
        rows = (row for table in document["tables"].values() for row in table)
        return [{key: value for key, value in row.items() if "sha256" not in str(value)} for row in rows]

    made = exchange.dump(getattr(make_examples, name.replace("-", "_"))().content())
    shipped = (ROOT / "resources" / "examples" / f"{name}.json").read_bytes()
    assert without_files(json.loads(made)) == without_files(json.loads(shipped))


def test_the_docs_list_every_table_that_can_be_imported():
    manual = (ROOT / "docs" / "importing.md").read_text(encoding="utf-8")
    assert [table for table in CATALOG.importable if f"`{table}`" not in manual] == []
