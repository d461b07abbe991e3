"""Linear programs, solved by HiGHS. It is loaded only when one is made, and gives the same answer each time."""

from collections.abc import Mapping
from math import inf

_GAP, _MOST_NODES = 0.005, 50
"""A search among whole numbers ends this near the best answer, or after this many tries, and never by the clock."""


class LinearProgram:
    """Variables are known by their numbers. None may be negative."""

    def __init__(self) -> None:
        import highspy

        self._model = highspy.Highs()  # type: ignore[no-untyped-call]
        self._model.silent()
        for option, value in {"threads": 1, "mip_rel_gap": _GAP, "mip_max_nodes": _MOST_NODES}.items():
            self._model.setOptionValue(option, value)

    def variable(self, most: float = inf, worth: float = 0, *, whole: bool = False) -> int:
        add = self._model.addIntegral if whole else self._model.addVariable
        return int(add(lb=0, ub=most, obj=-worth).index)

    def keep(self, terms: Mapping[int, float], least: float = -inf, most: float = inf) -> None:
        """Hold the sum of these variables, each times its factor, between two figures."""
        self._model.addRow(least, most, len(terms), list(terms), list(terms.values()))

    def best(self) -> list[float]:
        """The values that are worth the most, to within the solver's tolerance. All are zero if it finds none."""
        self._model.run()
        solution = self._model.getSolution()
        return (
            [max(0.0, each) for each in solution.col_value]
            if solution.value_valid
            else [0.0] * self._model.numVariables
        )
