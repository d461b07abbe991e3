"""Where Tab goes among the parts of a workspace. Qt's own order is that in which their widgets were made."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def _round_from(start: QWidget) -> Iterator[QWidget]:
    each = start.nextInFocusChain()
    while each is not None and each is not start:
        yield each
        each = each.nextInFocusChain()


def _is_stop(widget: QWidget) -> bool:
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return widget.isVisible() and takes_tab and widget.isEnabled() and widget.focusProxy() is None


def step_focus(window: QWidget, parts: Sequence[QWidget], *, onward: bool) -> bool:
    """Focus the next stop, or the one before. Returns False if the focus is in none of the parts.

    Each part keeps its own order. A part that lies inside another is listed after it.
    """
    focus = window.focusWidget()
    widgets = [each for each in _round_from(window) if each is focus or _is_stop(each)]
    ranks = {each: rank for rank, part in enumerate(parts) for each in widgets if part.isAncestorOf(each)}
    if focus is None or focus not in ranks:
        return False
    stops = sorted(ranks, key=ranks.__getitem__)
    reason = Qt.FocusReason.TabFocusReason if onward else Qt.FocusReason.BacktabFocusReason
    stops[(stops.index(focus) + (1 if onward else -1)) % len(stops)].setFocus(reason)
    return True
