"""The working behind a figure or finding: formula, inputs, units and citation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from core.values.quantities import Quantity
from core.values.traced import Source, Traced, walk

_BINDING = {"+": 1, "−": 1, "×": 2, "÷": 2}
_CHOICES = {"greatest of": "greater", "least of": "lesser"}
_FUNCTIONS = {"greatest of": "max", "least of": "min", "square root": "√"}
_USUAL_FACTORS = {
    " ÷ 100%": "",
    "× 1,728 in³/ft³ ÷ 231 in³/gal": "× 7.48052 gal/ft³",
    "× 231 in³/gal ÷ 1,728 in³/ft³": "÷ 7.48052 gal/ft³",
    " ÷ 7.48052 gal/ft³ × 7.48052 gal/ft³": "",
}
_MOST_NAMED_TERMS = 4


class Step(NamedTuple):
    label: str
    formula: str
    arithmetic: str
    result: str
    source: str

    @property
    def sides(self) -> list[str]:
        return list(
            dict.fromkeys(side for side in (self.formula, self.arithmetic, self.result) if side not in ("", self.label))
        )

    def __str__(self) -> str:
        return " = ".join([self.label, *self.sides]) + (f" ({self.source})" if self.source else "")


def _as_a_function(operation: str, operands: Sequence[str]) -> str:
    return f"{operation} ({'; '.join(operands)})"


def _plainly(operation: str, operands: Sequence[str]) -> str:
    """An operation as a report words it. Rounding is left for the report to mention."""
    if operation.startswith("round") or (operation in _CHOICES and len(operands) == 1):
        return operands[0]
    if operation in _CHOICES and len(operands) == 2:
        return f"the {_CHOICES[operation]} of {operands[0]} and {operands[1]}"
    return _as_a_function(operation, operands)


def _expression(
    node: Traced[Any],
    term: Callable[[Traced[Any]], str],
    binding: int = 0,
    call: Callable[[str, Sequence[str]], str] = _as_a_function,
) -> str:
    if node.label or not node.parts or not isinstance(node, Quantity):
        return term(node)
    if not node.operation:
        return _expression(node.parts[0], term, binding, call)
    if node.operation not in _BINDING:
        text = call(node.operation, [_expression(part, term, call=call) for part in node.parts])
        return f"({text})" if binding and call is _plainly else text
    own = _BINDING[node.operation]
    if len(node.parts) == 1:
        return _expression(node.parts[0], term, binding, call)
    later = own + (node.operation in "−÷")
    text = f" {node.operation} ".join(
        _expression(part, term, later if index else own, call) for index, part in enumerate(node.parts)
    )
    return f"({text})" if own < binding else text


def _number(node: Traced[Any]) -> str:
    return str(node) if isinstance(node, Quantity) else node.text or "?"


def _step(node: Traced[Any]) -> Step | None:
    if isinstance(source := node.origin, Source):
        basis = f"{source.citation}{', unverified' if source.unverified else ''}"
        return Step(node.label, "", "", _number(node), basis)
    if not (isinstance(node, Quantity) and node.label and node.parts):
        return None
    body = node.parts[0]
    formula = (
        _expression(body, lambda part: part.label or _number(part)) if len(body.parts) <= _MOST_NAMED_TERMS else ""
    )
    return Step(node.label, formula, _expression(body, _number), _number(node), node.method)


def working(roots: Iterable[Traced[Any]]) -> list[Step]:
    """One step for each named figure and legal value behind the roots, the result first."""
    return list(dict.fromkeys(step for node in walk(roots) if (step := _step(node))))


def _inputs_first(node: Traced[Any], seen: set[Traced[Any]]) -> Iterator[Step]:
    if node not in seen:
        seen.add(node)
        for part in node.parts:
            yield from _inputs_first(part, seen)
        if isinstance(node, Quantity) and not node.place and (step := _step(node)):
            yield step


def in_order(groups: Iterable[Sequence[Traced[Any]]], shown: Iterable[Traced[Any]] = ()) -> Iterator[list[Step]]:
    """For each group of figures, the steps in the order in which they are worked. None is given twice or is `shown`."""
    seen = set(shown)
    given: set[Step] = set()
    for roots in groups:
        steps = dict.fromkeys(step for root in roots for step in _inputs_first(root, seen) if step not in given)
        given.update(steps)
        yield list(steps)


def in_numbers(figure: Quantity) -> str:
    """A named figure's formula with its numbers put in, for a report. A share such as 40% needs no “÷ 100%”."""
    return _expression(figure.parts[0], _number, call=_plainly).replace(" ÷ 100%", "") if figure.parts else ""


def named_figures(results: Iterable[Traced[Any]]) -> Iterator[Quantity]:
    """Each figure that is worked out on the way to the results, once and after its inputs. An entry is not one."""
    seen: set[Traced[Any]] = set()

    def inputs_first(node: Traced[Any]) -> Iterator[Quantity]:
        if node not in seen and not node.place and isinstance(node, Quantity):
            seen.add(node)
            for part in node.parts:
                yield from inputs_first(part)
            if node.label and node.parts:
                yield node

    for result in results:
        yield from inputs_first(result)


def _reduced(node: Traced[Any], is_term: Callable[[Traced[Any]], bool]) -> Traced[Any]:
    """A figure's arithmetic down to its terms and entries. A choice among choices is one choice."""

    def operand(part: Traced[Any]) -> Traced[Any]:
        return part if part.origin or not part.parts or is_term(part) else _reduced(part, is_term)

    if not (isinstance(node, Quantity) and node.parts):
        return node
    if not node.operation:
        return operand(node.parts[0])
    operands = [operand(part) for part in node.parts]
    if node.operation in _CHOICES:
        inner = (each.parts if _is_bare(each, node.operation) else (each,) for each in operands)
        operands = list({(each.label, each.value): each for group in inner for each in group}.values())
    elif node.operation == "+":
        operands = [each for each in operands if each.label or each.value != 0] or operands[:1]
    if len(operands) == 1 and node.operation in (*_CHOICES, *_BINDING):
        return operands[0]
    return Quantity(node.value, "", tuple(operands), operation=node.operation)


def _is_bare(node: Traced[Any], operation: str) -> bool:
    return isinstance(node, Quantity) and not node.label and node.operation == operation


def terms_of(figure: Quantity, is_term: Callable[[Traced[Any]], bool]) -> Iterator[Quantity]:
    """The terms and entries in a figure's equation, from left to right."""

    def leaves(node: Traced[Any]) -> Iterator[Quantity]:
        if not node.label:
            yield from (leaf for part in node.parts for leaf in leaves(part))
        elif isinstance(node, Quantity):
            yield node

    return leaves(_reduced(figure, is_term))


def as_an_equation(figure: Quantity, is_term: Callable[[Traced[Any]], bool], term: Callable[[Traced[Any]], str]) -> str:
    """The right side of a figure's equation. A named figure that is not a term is written out in its place."""
    text = _expression(_reduced(figure, is_term), term, call=_mathematically)
    for spelled_out, usual in _USUAL_FACTORS.items():
        text = text.replace(spelled_out, usual)
    return text


def _mathematically(operation: str, operands: Sequence[str]) -> str:
    return f"{_FUNCTIONS.get(operation, operation)}({'; '.join(operands)})"
