"""The versions that the installers are built with."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PINS = [Requirement(line) for line in (ROOT / "installer" / "constraints.txt").read_text(encoding="utf-8").splitlines()]


def pinned_versions(name):
    own = (pin for pin in PINS if canonicalize_name(pin.name) == canonicalize_name(name))
    return [Version(each.version) for pin in own for each in pin.specifier]


def test_each_line_is_a_name_and_one_version():
    assert [pin for pin in PINS if pin.url or [each.operator for each in pin.specifier] != ["=="]] == []


def test_each_dependency_is_pinned_within_its_range():
    for needed in map(Requirement, PYPROJECT["project"]["dependencies"] + PYPROJECT["dependency-groups"]["installer"]):
        versions = pinned_versions(needed.name)
        assert versions and all(each in needed.specifier for each in versions), needed
