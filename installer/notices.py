"""The licenses of everything that the build carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_NOTICE = re.compile(r"(^|[/_.-])(licen[cs]es?|copying|notices?)([/_.-]|$)|/sboms/.*\.spdx$", re.IGNORECASE)
_PREFACE = """Headland is built with the software below. The folders beside this file hold the licenses.

Qt and PySide are used under the GNU Lesser General Public License 3, whose text is in the folder Qt. They are
unchanged, in separate library files that you may replace. Their source is at https://download.qt.io/.
fastkml and pygeoif are also under the LGPL, and are kept as source files that you may replace.
The font's license is resources/fonts/OFL.txt.
"""


def needed(requirements: Iterable[str]) -> dict[str, metadata.Distribution]:
    """These, and all that they need on this system."""
    found: dict[str, metadata.Distribution] = {}
    seen: set[tuple[str, str]] = set()
    waiting = [(each, "") for each in requirements]
    while waiting:
        text, wanted_for = waiting.pop()
        requirement = Requirement(text)
        if requirement.marker and not requirement.marker.evaluate({"extra": wanted_for}):
            continue
        name = canonicalize_name(requirement.name)
        found[name] = metadata.distribution(name)
        for extra in ("", *requirement.extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(each, extra) for each in found[name].requires or ()]
    return found


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _system_packages(libraries: Iterable[Path]) -> set[str]:
    if not shutil.which("dpkg"):
        print("Without dpkg, the licenses of the system's libraries must be added by hand.")
        return set()
    patterns = [f"*/{each.parent.name}/{each.name}" for each in libraries]
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return {line.partition(":")[0] for line in owners.splitlines()}


def write_notices(folder: Path, requirements: Iterable[str], system_libraries: list[Path]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).with_name("licenses"), folder / "Qt")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy(next(path for home in homes for path in home.glob("LICENSE*")), folder / "Python" / "LICENSE.txt")
    lines = [f"Python {sys.version.split()[0]}"]
    for name, each in sorted(needed(requirements).items()):
        terms = each.metadata.json.get("license_expression") or each.metadata.json.get("license") or ""
        lines.append(f"{name} {each.version}  {str(terms).partition(chr(10))[0][:100]}".strip())
        files = [path for path in each.files or () if _NOTICE.search(str(path)) and path.suffix not in (".py", ".pyc")]
        for number, path in enumerate(files, 1):
            # Flat, because Windows limits a path's length.
            _copy(Path(path.locate()), folder / name / f"{number}-{path.name}")
    for package in sorted(_system_packages(system_libraries) if system_libraries else ()):
        lines.append(package)
        _copy(Path("/usr/share/doc", package, "copyright"), folder / package / "copyright.txt")
    (folder / "README.txt").write_text("\n".join([_PREFACE, *lines, ""]), encoding="utf-8")
