"""A figure's trace as a spreadsheet formula over the input cells.

Each named figure gets a cell on the sheet “Working”, and each legal value one on “Rule values”. What a choice or a
yes-or-no answer decided stays as it was decided.
"""

from collections import defaultdict
from collections.abc import Callable, Container
from decimal import Decimal
from typing import Any

from core.values.logic import Comparison
from core.values.numbers import plain
from core.values.quantities import Decided, Quantity
from core.values.traced import PlaceKey, Source, Traced, places
from reports.spreadsheet.page import Formula, Page

_SIGNS = {"+": "+", "−": "-", "×": "*", "÷": "/"}
_FUNCTIONS = {"greatest of": "MAX", "least of": "MIN", "square root": "SQRT"}
_ROUNDINGS = {"round down": "INT(ROUND({},9))", "round up": "-INT(-ROUND({},9))"}
"""Rounding to nine places first keeps binary arithmetic from turning 210 into 209."""
_LONGEST = 8000
"""Excel refuses a longer formula."""


class Formulas:
    def __init__(self, input_cell: Callable[[PlaceKey], str], working: Page, law: Page) -> None:
        self.input_cell, self.working, self.law = input_cell, working, law
        self._named: dict[tuple[str, str], str] = {}
        self._seen: dict[Traced[Any], str] = {}
        self._charts: dict[tuple[Traced[Any], ...], str] = {}
        self._terms: defaultdict[Traced[Any], list[Traced[Any]]] = defaultdict(list)
        """For each value, those whose expressions went into its own."""
        self._choices: set[Traced[Any]] = set()
        self._within: list[Traced[Any]] = []
        self._constants: set[Traced[Any]] = set()
        """The values that stand in a formula as bare numbers."""
        self.legal_values: list[tuple[str, Decimal]] = []
        """Each cell of “Rule values”, with what it holds."""

    def of(self, figure: Quantity) -> Formula | Decimal | str:
        if figure.value is None:
            return ""
        expression = self._expression(figure)
        return Formula(expression, figure.value, figure.places) if "!" in expression else figure.value

    def inputs_followed(self, root: Traced[Any]) -> set[PlaceKey]:
        """The inputs that this value's formula follows wherever its trace has them."""
        terms = self._all_terms(root)
        fixed = {place.key for place in places(terms & self._constants)}
        return {node.place.key for node in terms if node.place and self.input_cell(node.place.key)} - fixed

    def law_followed(self, root: Traced[Any], other_than: Container[object]) -> dict[str, Decimal]:
        """The cells of “Rule values” that this value's formula follows, with what they hold."""
        legal = (node for node in self._all_terms(root) if isinstance(node.origin, Source))
        return {
            self._seen[node]: node.value or Decimal(0)
            for node in legal
            if node.origin not in other_than and node not in self._constants
        }

    def _all_terms(self, root: Traced[Any]) -> set[Traced[Any]]:
        self._expression(root)
        terms, pending = {root}, [root]
        for node in pending:
            if node not in self._constants:
                pending += (new := [each for each in dict.fromkeys(self._terms[node]) if each not in terms])
                terms.update(new)
        return terms

    def decides(self, comparison: Comparison) -> bool:
        """Whether a formula makes this very choice afresh."""
        return comparison in self._choices

    def has_turned(self, comparison: Comparison) -> str:
        """A formula that gives 1 if the comparison no longer comes out as it did."""
        return f"IF({self._expression(comparison)},{int(not comparison.value)},{int(bool(comparison.value))})"

    def _expression(self, node: Traced[Any]) -> str:
        for outer in self._within[-1:]:
            self._terms[outer].append(node)
        if node not in self._seen:
            self._within.append(node)
            expression = self._compiled(node)
            self._within.pop()
            self._seen[node] = expression if len(expression) <= _LONGEST else _number(node)
            if "!" not in self._seen[node]:
                self._constants.add(node)
        return self._seen[node]

    def _compiled(self, node: Traced[Any]) -> str:
        if isinstance(node, Comparison):
            return f"{self._expression(node.actual)}{node.relation.sign}{self._expression(node.limit)}"
        if not isinstance(node, Quantity) or node.value is None:
            return "NA()"
        if isinstance(node, Decided):
            return self._expression(node.in_full())
        if isinstance(node.origin, Source):
            return self._legal(node, node.origin)
        if node.place:
            cell, stand_in = self.input_cell(node.place.key), node.parts and self._expression(node.parts[0])
            return f'IF({cell}="",{stand_in},{cell})' if cell and stand_in else cell or stand_in or _number(node)
        if not node.parts:
            return _number(node)
        body = self._operation(node) if node.operation else self._expression(node.parts[0])
        return self._figure(node, body) if node.label else body

    def _operation(self, node: Quantity) -> str:
        name, parts = node.operation, node.parts
        if name == "look up":
            return f"LOOKUP({self._expression(parts[0])},{self._chart(parts[1:])})"
        if name not in (*_SIGNS, *_FUNCTIONS, *_ROUNDINGS, "round", "if"):
            return _number(node)
        terms = [self._expression(part) for part in parts]
        self._choices.update(parts[:1] if name == "if" else ())
        if name in _SIGNS:
            return f"({_SIGNS[name].join(terms)})"
        if name == "round":
            return f"ROUND({terms[0]},{-int((node.value or Decimal(0)).as_tuple().exponent)})"
        return (
            _ROUNDINGS[name].format(*terms)
            if name in _ROUNDINGS
            else f"{_FUNCTIONS.get(name, 'IF')}({','.join(terms)})"
        )

    def _figure(self, node: Quantity, body: str) -> str:
        if "!" not in body or len(body) > _LONGEST:
            return _number(node)
        if (node.label, body) not in self._named and node.value is not None:
            self._named[node.label, body] = self.working.address(self.working.row, 1)
            self.working.line([node.label, Formula(body, node.value, node.places), node.unit, node.method])
        return self._named[node.label, body]

    def _legal(self, node: Quantity, source: Source) -> str:
        if (key := (node.label, f"{source.table} {node.value}")) not in self._named:
            self._named[key] = self.law.address(self.law.row, 2)
            self._law_line(node, source)
        return self._named[key]

    def _law_line(self, node: Quantity, source: Source) -> None:
        self.legal_values.append((self.law.address(self.law.row, 2), node.value or Decimal(0)))
        self.law.put(2, node.value or Decimal(0), "input")
        self.law.put(3, node.unit)
        self.law.put(4, f"{source.citation}{', unverified' * source.unverified}")
        self.law.line([source.title, node.label])

    def _chart(self, cells: tuple[Traced[Any], ...]) -> str:
        """The bands' starts and then their values, each as one range."""
        if cells not in self._charts:
            ranges, half = [], len(cells) // 2
            for column in (cells[:half], cells[half:]):
                first = self.law.row
                for each in column:
                    assert isinstance(each, Quantity) and isinstance(each.origin, Source)
                    self._law_line(each, each.origin)
                ranges.append(self.law.span(first, 2, self.law.row - 1, 2))
            self._charts[cells] = ",".join(ranges)
        return self._charts[cells]


def _number(node: Traced[Any]) -> str:
    return f"({plain(node.value)})" if node.value is not None and node.value < 0 else plain(node.value or Decimal(0))
