import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep backups, recent files and checked tables out of the developer's own data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HEADLAND_HOME", str(folder))
    return folder
