"""The parts of the installer that need no PyInstaller. installer/smoke.py tests what it builds."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from installer import build, notices

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the Linux installer")


def test_the_icons_are_drawn_from_the_svg(tmp_path):
    build.make_icons(tmp_path)
    for name, size in (("headland.ico", 256), ("headland.icns", 1024)):
        with Image.open(tmp_path / name) as icon:
            assert icon.size == (size, size)
            assert icon.convert("RGBA").getpixel((size // 2, size // 16)) == (0x1F, 0x5C, 0x45, 255)


def test_the_notices_cover_what_the_libraries_need_but_not_their_extras(tmp_path):
    notices.write_notices(tmp_path / "notices", ["openpyxl>=3", "absent; python_version < '3'"], [])
    assert {path.parent.name for path in (tmp_path / "notices").glob("*/*")} == {
        "Python",
        "Qt",
        "openpyxl",
        "et-xmlfile",
    }


@pytest.fixture
def unpacked(tmp_path):
    folder = shutil.copytree(build.HERE / "linux", tmp_path / "Headland")
    (folder / "_internal").mkdir()
    for name in ("headland", "headland-gui", "headland.svg", "_internal/old"):
        (folder / name).touch(0o755)
    return folder


def install(folder, home, *arguments):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    return subprocess.run([folder / "install.sh", *arguments], env=environment, capture_output=True, text=True)


@on_linux
def test_installing_upgrading_and_removing(unpacked, tmp_path):
    home = tmp_path / "a 100% home"
    programs, share = home / ".local/lib/headland", home / ".local/share"
    (share / "Headland").mkdir(parents=True)
    (backup := share / "Headland/backup").touch()
    assert install(unpacked, home).returncode == 0
    launcher = share / "applications/headland-gui.desktop"
    assert f'Exec="{tmp_path}/a 100%% home/.local/lib/headland/headland-gui" %f' in launcher.read_text().splitlines()
    assert (home / ".local/bin/headland").resolve() == programs / "headland"

    (unpacked / "_internal/old").rename(unpacked / "_internal/new")
    assert install(unpacked, home).returncode == install(programs, home).returncode == 0
    assert [path.name for path in (programs / "_internal").iterdir()] == ["new"]

    assert install(programs, home, "--remove").returncode == 2
    assert install(programs, home, "--uninstall").returncode == 0
    assert list(home.rglob("*headland*")) == []
    assert backup.exists()


@on_linux
def test_another_headland_command_is_left_alone(unpacked, tmp_path):
    (other := tmp_path / "home/.local/bin/headland").parent.mkdir(parents=True)
    other.write_text("from pip")
    assert "left alone" in install(unpacked, tmp_path / "home").stdout
    install(unpacked, tmp_path / "home", "--uninstall")
    assert other.read_text() == "from pip"
