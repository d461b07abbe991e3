"""PyInstaller's recipe. `python -m installer.build` makes the icons and then runs it."""

import re
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

from installer.build import BUILD, PROJECT, ROOT
from installer.notices import write_notices

# Optional imports of the libraries, and whatever a developer's environment adds.
UNUSED_MODULES = """
    IPython PIL.AvifImagePlugin PIL.ImageQt PIL.ImageTk PIL._avif PySide6.QtNetwork _distutils_hack _pytest aiohttp
    curses hypothesis matplotlib mypy pandas pkg_resources pygments pytest readline rich setuptools
    tkinter
""".split()
UNUSED_FILES = re.compile(
    r"PySide6/(Qt/)?translations/|opengl32sw|qtvirtualkeyboard|qpdf|qgtk3|"
    r"plugins/(egldeviceintegrations|generic|networkinformation|tls)/|"
    r"plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)"
)
# Every Linux desktop has these, and its drivers and fonts need its own versions.
DESKTOP_LIBRARIES = re.compile(
    r"lib(stdc\+\+|gcc_s|X11|X11-xcb|fontconfig|freetype|dbus-1|glib-2.0|gthread-2.0|xkbcommon|xkbcommon-x11)\.so"
)
# Compiled code imports it, out of PyInstaller's sight, and its name changes with each release.
TOMLI_RUNTIME = [file.name.split(".")[0] for file in files("tomli") if "__mypyc" in file.name]
# Each is loaded by name when its command is run.
COMMANDS = [f"ui.cli.{path.stem}" for path in (ROOT / "ui" / "cli").glob("[!_]*.py")]

analysis = Analysis(
    [str(ROOT / "installer" / "start.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(path), str(path.parent.relative_to(ROOT)))
        for path in (*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*"), *(ROOT / "resources").rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ],
    hiddenimports=["resources", *COMMANDS, *TOMLI_RUNTIME],
    excludes=UNUSED_MODULES,
    # The LGPL asks that users can replace the first two. python-docx finds its templates through its own folders.
    module_collection_mode={"fastkml": "py", "pygeoif": "py", "docx": "pyz+py"},
)


def used(entries):
    return [each for each in entries if not UNUSED_FILES.search(Path(each[0]).as_posix())]


def unlinked(binaries):
    """The Linux libraries that only an unused plugin, or one of the desktop's own, had called for."""
    loose = {
        Path(name).name: source for name, source, _ in binaries if re.fullmatch(r"(PySide6/Qt/lib/)?lib[^/]+", name)
    }
    waiting = [source for name, source, _ in binaries if Path(name).name not in loose or "libpython" in name]
    linked = {Path(source).name for source in waiting} | {name for name in loose if "libpython" in name}
    while waiting:
        listing = subprocess.run(["objdump", "-p", waiting.pop()], capture_output=True, text=True, check=True).stdout
        for name in set(re.findall(r"NEEDED\s+(\S+)", listing)) - linked:
            if name in loose and not DESKTOP_LIBRARIES.match(name):
                linked.add(name)
                waiting.append(loose[name])
    return set(loose) - linked


binaries, datas, from_the_system = used(analysis.binaries), used(analysis.datas), []
if sys.platform == "linux":
    spare = unlinked(binaries)
    binaries, datas = ([each for each in entries if Path(each[0]).name not in spare] for entries in (binaries, datas))
    from_the_system = [Path(source) for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
# PyInstaller's loader is part of each program.
carried = [*PROJECT["dependencies"], "pyinstaller"]
write_notices(BUILD / "licenses", carried, from_the_system)

modules = PYZ(analysis.pure)
icon = {"win32": str(BUILD / "headland.ico"), "darwin": str(BUILD / "headland.icns")}.get(sys.platform)
windowed, console = (
    EXE(modules, analysis.scripts, name=name, console=has_console, icon=icon, exclude_binaries=True, upx=False)
    for name, has_console in (("headland-gui", False), ("headland", True))
)
folder = COLLECT(
    windowed, console, binaries, datas, Tree(str(BUILD / "licenses"), "licenses"), name="Headland", upx=False
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Headland.app",
        icon=icon,
        bundle_identifier="app.headland.Headland",
        version=PROJECT["version"],
        info_plist={
            # PyInstaller would take both from the console program.
            "CFBundleExecutable": "headland-gui",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Headland workbook",
                    "CFBundleTypeIconFile": "headland.icns",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": ["app.headland.workbook"],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": "app.headland.workbook",
                    "UTTypeDescription": "Headland workbook",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["headland"]},
                }
            ],
        },
    )
