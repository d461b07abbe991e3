import gc
import os
import shutil
import subprocess
from contextlib import closing
from functools import cache, partial

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.serialization import pkcs12
from hypothesis import settings

from core.stack import with_roomy_stack
from core.storage import database
from core.storage.workbook import Workbook, blank_content, create_workbook
from reports.signatures.identity import make_identity
from reports.signatures.names import ROLES
from tests.support import PASSWORD, Result, dairy_content
from ui.cli import run
from worksheets.catalog import CATALOG

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# These are set for the reasons that main.py gives.
gc.set_threshold(200_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Each process that a test starts would otherwise compile all of Headland again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_runtest_call(item):
    item.runtest = partial(with_roomy_stack, item.runtest)


@pytest.fixture(scope="session", autouse=True)
def no_needless_waits():
    """Each reading of an RSA key tests its primes again, and each commit waits for the disk in case the power fails.

    A process that a test starts does both as usual.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous=OFF"))
        for module, name in ((serialization, "load_der_private_key"), (pkcs12, "load_key_and_certificates")):
            patch.setattr(module, name, cache(getattr(module, name)))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep backups, recent files and checked tables out of the developer's own data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HEADLAND_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_rule_breaks(caplog):
    """A rule that raises is only “undecided”, which a test for a missing input would take for success."""
    yield
    assert [each.message for each in caplog.get_records("call") if each.name == "core.files.faults"] == []


@pytest.fixture
def headland(capsys, monkeypatch):
    """Run the command line."""
    monkeypatch.setenv("HEADLAND_PASSWORD", PASSWORD)

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return command


@pytest.fixture
def blank_path(tmp_path):
    create_workbook(path := tmp_path / "blank.headland", blank_content(["siting"]))
    return path


@pytest.fixture
def dairy_path(tmp_path):
    create_workbook(path := tmp_path / "dairy.headland", dairy_content())
    return path


@pytest.fixture
def blank(blank_path):
    with closing(Workbook(blank_path, CATALOG)) as workbook:
        yield workbook


@pytest.fixture
def dairy(dairy_path):
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        yield workbook


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    for role in ROLES:
        make_identity(folder / f"{role}.p12", f"Example {role.title()}", PASSWORD)
    return {role: folder / f"{role}.p12" for role in ROLES}


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Convert files into a folder. A new profile is slow to make, so every run has the same one."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    start = ["soffice", f"-env:UserInstallation={tmp_path_factory.mktemp('libreoffice').as_uri()}", "--headless"]

    def convert(kind, paths, folder):
        command = [*start, "--convert-to", kind, "--outdir", folder, *paths]
        subprocess.run(command, check=True, capture_output=True, timeout=300)

    return convert


@pytest.fixture
def user(qtbot, monkeypatch):
    """Someone at the real window."""
    from tests.ui.user import User

    person = User(qtbot, monkeypatch)
    yield person
    person.window.close()
    assert not person.messages, "A message was shown that the test did not expect."
