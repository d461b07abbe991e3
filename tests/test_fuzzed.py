"""A short run of `tests.fuzzing`: each reader takes or refuses every damaged file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory")
def test_a_damaged_file_is_read_or_refused():
    command = [sys.executable, "-m", "tests.fuzzing", "0", "8"]
    printed = subprocess.run(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, check=True).stdout
    readers = [json.loads(line) for line in printed.splitlines()]
    assert [each for each in readers if each["failures"]] == []
    assert {outcome for each in readers for outcome in each["outcomes"]} == {"read", "refused"}
