"""A short run of `tests.fuzzing`: each reader takes or refuses every damaged file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from shapely import Point

from core.errors import InputError
from core.gis.features import Feature
from core.storage.json_text import read_json


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory")
def test_a_damaged_file_is_read_or_refused():
    command = [sys.executable, "-m", "tests.fuzzing", "0", "5"]
    printed = subprocess.run(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, check=True).stdout
    readers = [json.loads(line) for line in printed.splitlines()]
    assert [each for each in readers if each["failures"]] == []
    assert {outcome for each in readers for outcome in each["outcomes"]} == {"read", "refused"}


@pytest.mark.parametrize("east", [float("nan"), float("inf"), -1e300])
def test_a_corner_that_is_nowhere_gives_no_shape(east):
    assert Feature.of({}, Point(east, 44)).geometry.is_empty


def test_half_a_character_is_dropped_from_a_shapes_name():
    assert Feature.of({"Name": "North\ud800"}, None).get("name") == "North"


def test_half_a_character_is_refused_in_json_and_a_whole_one_is_read():
    def read(id):
        return read_json(b'{"format": "f", "version": 1, "id": "%s"}' % id, "it", "f", "a file")["id"]

    assert read(rb"\ud83d\udc04") == "\N{COW}"
    for half in (rb"\ud83d", b"\xed\xa0\xbd"):
        with pytest.raises(InputError, match="not valid JSON"):
            read(half)
