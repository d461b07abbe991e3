"""Build Headland for this system into dist/. docs/install.md gives the commands, which pin its libraries."""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HERE, BUILD, DIST = ROOT / "installer", ROOT / "build" / "installer", ROOT / "dist"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
_DRAWING = ROOT / "resources" / "icons" / "headland.svg"


def make_icons(folder: Path) -> None:
    from PIL import Image
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(_DRAWING))
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(str(folder / "headland.png")):
        sys.exit(f"Cannot draw {_DRAWING}: {reader.errorString()}")
    with Image.open(folder / "headland.png") as picture:
        picture.save(folder / "headland.ico")
        picture.save(folder / "headland.icns")


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def _for_linux(name: str) -> Path:
    # Only Python's own libraries: strip can damage those that wheels have relinked.
    inside = DIST / "Headland" / "_internal"
    _run("strip", "--strip-debug", *inside.glob("libpython*"), *inside.glob("python*/lib-dynload/*.so"))
    shutil.copytree(HERE / "linux", DIST / "Headland", dirs_exist_ok=True)
    shutil.copy(_DRAWING, DIST / "Headland")
    return Path(shutil.make_archive(str(DIST / name), "xztar", DIST, "Headland", owner="root", group="root"))


def _for_windows(name: str) -> Path:
    compiler = shutil.which("iscc") or shutil.which("iscc", path=Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6"))
    if not compiler:
        sys.exit(f"The programs are in {DIST / 'Headland'}. Making their installer needs Inno Setup 6.")
    _run(compiler, "/Qp", f"/DVersion={PROJECT['version']}", f"/O{DIST}", f"/F{name}", HERE / "headland.iss")
    return DIST / f"{name}.exe"


def _for_macos(name: str) -> Path:
    """ditto keeps the links and permissions that the application's signature covers."""
    _run("ditto", "-c", "-k", "--keepParent", DIST / "Headland.app", archive := DIST / f"{name}.zip")
    return archive


def main() -> None:
    system, pack = {
        "linux": ("linux", _for_linux),
        "win32": ("windows", _for_windows),
        "darwin": ("macos", _for_macos),
    }[sys.platform]
    BUILD.mkdir(parents=True, exist_ok=True)
    make_icons(BUILD)
    places = ("--workpath", BUILD, "--distpath", DIST)
    _run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, HERE / "headland.spec")
    made = pack(f"Headland-{PROJECT['version']}-{system}-{platform.machine().lower()}")
    print(f"Made {made}, {made.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
