"""Keeping the whole window on a small screen that Windows magnifies, as it does 1366 × 768 at 125% or 150%."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSize

SMALLEST_WINDOW = QSize(1100, 600)
FRAME_HEIGHT = 40
"""A window's title bar and border, which cannot be measured before it is shown."""

_WIDEST_PAGE = 1280
"""In a narrower window, some pages scroll sideways."""
_QT_FACTOR = "QT_SCALE_FACTOR"
_GET_WORK_AREA = 0x30
_PLAIN_DPI = 96


@contextmanager
def scaled_to_fit() -> Iterator[None]:
    """An application that is made in this block gives up as much of the magnification as it must, and no more."""
    factor = 1.0 if _QT_FACTOR in os.environ else _fitting_factor()
    if factor == 1:
        yield
        return
    os.environ[_QT_FACTOR] = f"{factor:.4f}"
    try:
        yield
    finally:
        # The programs that Headland starts would inherit it.
        del os.environ[_QT_FACTOR]


def _fitting_factor() -> float:
    if not (room := _room()):
        return 1
    across, down = room.width() / _WIDEST_PAGE, room.height() / (SMALLEST_WINDOW.height() + FRAME_HEIGHT)
    return min(1, across, down)


def _room() -> QSize | None:
    """The main screen less its taskbar, in magnified pixels. Qt can tell only when it is too late to set the scale."""
    if sys.platform == "win32":
        system, corners = ctypes.windll.user32, (ctypes.c_int32 * 4)()
        if system.SystemParametersInfoW(_GET_WORK_AREA, 0, corners, 0):
            left, top, right, bottom = corners
            dpi: int = system.GetDpiForSystem()
            return QSize(right - left, bottom - top) * (_PLAIN_DPI / dpi)
    return None
