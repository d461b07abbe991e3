"""Marks for the tests that some system cannot run."""

import sys

import pytest

_ON_WINDOWS = sys.platform == "win32"

moves_open_files = pytest.mark.skipif(_ON_WINDOWS, reason="Windows does not let an open file be moved")
makes_special_files = pytest.mark.skipif(
    _ON_WINDOWS, reason="Windows has no named pipes in folders, and links need a privilege"
)
