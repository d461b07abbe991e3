"""Calculations as an engineer writes them: symbol, formula, substitution, result and source, each once.

The formula and the substitution are both read from a figure's trace, so neither can drift from the arithmetic.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any

from core.values.quantities import Quantity
from core.values.traced import Traced
from core.values.units import PI
from core.values.working import as_an_equation, terms_of
from reports.documents.parts import Calculation, Part, Prose, Step, Tone

_RATIOS = ("H:V", "in/in")
"""Units that would only clutter a substitution."""
_ONE_LINE = 56
"""How many characters of a formula and its substitution share a line."""
_SUM_OF_EACH = re.compile(r"\((\w+(?: \+ \w+)*?)(?: \+ \1)+\)")
_ONE_OF_EACH = re.compile(r"\((\w+)(?:; \1)+\)")
"""Terms of several rows share a symbol, which a formula gives once: (V + V) is Σ(V), and min(h; h) is min(each h)."""


class Equations:
    """Writes calculations that share their symbols, and gives no figure or formula twice.

    `symbols` maps a label, in which * stands for any words, to its symbol. A figure with a symbol has a line of its
    own, and one without is written out inside the formula that uses it. An entry without one goes by its label.
    `sources` maps a symbol to the source of its formula, where the figure names none. The `subject` is left out of
    each label. The symbols in `elsewhere` are worked out in another chapter, and get no line.
    """

    def __init__(
        self,
        symbols: Mapping[str, str],
        subject: str = "",
        sources: Mapping[str, str] | None = None,
        elsewhere: Container[str] = (),
    ) -> None:
        self._elsewhere = elsewhere
        self._symbols, self._subject, self._sources = symbols, subject, sources or {}
        self._given: set[tuple[str, object]] = set()
        self._formulas: set[str] = set()
        self._defined: set[str] = set()
        self._by_name: set[str] = set()

    def turn_to(self, subject: str) -> None:
        """Begin on another subject. Its figures are all worked out afresh, by formulas that are not given again."""
        self._subject = subject
        self._given.clear()

    def calculation(self, results: Iterable[Quantity], title: str = "", *, has_result: bool = True) -> list[Part]:
        """The lines that lead to these results, and then what the symbols of their inputs stand for."""
        inputs: dict[str, str] = {}
        steps = [step for result in results for step in self._steps(result, inputs)]
        parts: list[Part] = [Calculation(steps, title, has_result)] if steps else []
        if key := "; ".join(f"{symbol} = {words}" for symbol, words in inputs.items() if symbol not in self._defined):
            parts.append(Prose(f"Where {key}.", tone=Tone.NOTE))
        self._defined.update(inputs)
        return parts

    def take_as_given(self, *figures: Quantity) -> None:
        """Figures that are worked out elsewhere in the document, and so get no line here."""
        self._given.update(map(self._identity, figures))
        self._by_name.update(each.label for each in figures if each.label)

    def _steps(self, figure: Quantity, inputs: dict[str, str]) -> Iterator[Step]:
        if figure is PI:
            return
        symbol = self._symbol(figure)
        if figure.origin or not figure.parts or symbol in self._elsewhere or self._identity(figure) in self._given:
            if symbol:
                inputs.setdefault(symbol, self._meaning(figure))
            return
        self._given.add(self._identity(figure))
        if figure.is_blank:
            yield Step(self._label(figure), symbol, "Not known")
            return
        for term in terms_of(figure, self._is_term):
            yield from self._steps(term, inputs)
        self._defined.add(symbol)
        yield self._step(figure, symbol)

    def _step(self, figure: Quantity, symbol: str) -> Step:
        formula, numbers = (as_an_equation(figure, self._is_term, term) for term in (self._in_symbols, _in_numbers))
        terms = {(self._in_symbols(each), each.label, each.value) for each in terms_of(figure, self._is_term)}
        if len(terms) > len({written for written, _, _ in terms}):
            formula = _ONE_OF_EACH.sub(r"(each \1)", _SUM_OF_EACH.sub(r"Σ(\1)", formula))
        is_new = (equation := f"{symbol} = {formula}") not in self._formulas
        self._formulas.add(equation)
        sides = [*[formula] * is_new, *[numbers] * (numbers not in (formula, str(figure)))] or [formula]
        source = self._sources.get(symbol, figure.method) if is_new else ""
        between = " = " if len("".join(sides)) <= _ONE_LINE else "\n= "
        return Step(self._label(figure), f"{symbol} = " * bool(symbol) + between.join(sides), figure, source)

    def _label(self, figure: Traced[Any]) -> str:
        return figure.label.removesuffix(f", {self._subject}")

    def _key(self, figure: Traced[Any]) -> str:
        label = self._label(figure)
        return next((key for key in self._symbols if label and fnmatchcase(label, key)), "")

    def _symbol(self, figure: Traced[Any]) -> str:
        return self._symbols.get(self._key(figure), "")

    def _meaning(self, figure: Traced[Any]) -> str:
        """What its symbol stands for, without the name of the row that it is of."""
        general = self._key(figure).removeprefix("*, ").removesuffix(", *")
        return _in_a_sentence(self._label(figure) if "*" in general else general)

    def _identity(self, figure: Quantity) -> tuple[str, object]:
        """Two figures with one symbol and one value are the same, unless they are of different things."""
        return (self._symbol(figure) or figure.label) + self._label(figure).partition(", ")[2], figure.value

    def _is_term(self, figure: Traced[Any]) -> bool:
        return bool(self._symbol(figure)) or figure.label in self._by_name

    def _in_symbols(self, term: Traced[Any]) -> str:
        words = term.label if term.label in self._by_name else _in_a_sentence(self._label(term))
        return self._symbol(term) or words or _in_numbers(term)


def _in_numbers(term: Traced[Any]) -> str:
    return term.text if isinstance(term, Quantity) and term.unit in _RATIOS else str(term)


def _in_a_sentence(label: str) -> str:
    return label if label[:2].isupper() else label[:1].lower() + label[1:]
