"""The steps of a calculation: each formula in words, over the same formula with its numbers put in."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase

from core.values.quantities import Quantity
from core.values.working import in_numbers, named_figures
from reports.documents.parts import Step


def step(figure: Quantity, formula: str, label: str = "") -> Step:
    """One named figure. Its numbers are left out while any is blank, or where they would only repeat the result."""
    numbers = "" if figure.is_blank else in_numbers(figure)
    shown = f"{formula}\n= {numbers}" if numbers not in ("", str(figure), figure.text) else formula
    return Step(label or figure.label, shown, "Not known" if figure.is_blank else figure, figure.method)


def steps_to(results: Iterable[Quantity], formulas: Mapping[str, str], subject: str = "") -> Iterator[Step]:
    """A step for each known figure behind the results that has a formula here, each once and after its inputs.

    A formula's key is the figure's label, in which * stands for any words. The `subject` is left out of each label.
    """
    given = set()
    for figure in named_figures(results):
        label = figure.label.removesuffix(f", {subject}")
        formula = next((words for key, words in formulas.items() if fnmatchcase(label, key)), None)
        if formula and not figure.is_blank and (label, figure.value) not in given:
            given.add((label, figure.value))
            yield step(figure, formula, label)
