"""The user's corrections to the matching of columns, kept for their next file."""

import json
from collections.abc import Mapping
from typing import Any

from core.files.disk import data_folder, write_user_file
from core.model.fields import Field
from core.model.records import Record
from core.values.spellings import normalize_name

_FILE = "column-matches.json"


def recall(kind: type[Record]) -> dict[str, Field[Any, Any] | None]:
    """The field for each corrected heading, by its `normalize_name` text. None leaves that column out."""
    return {heading: kind.fields.get(name) for heading, name in _load().get(kind.table, {}).items()}


def remember(kind: type[Record], corrections: Mapping[str, Field[Any, Any] | None]) -> None:
    named = {normalize_name(heading): field.name if field else "" for heading, field in corrections.items()}
    named.pop("", None)
    if named:
        stored = _load()
        stored[kind.table] = stored.get(kind.table, {}) | named
        write_user_file(_FILE, json.dumps(stored, indent=1).encode())


def _load() -> dict[str, dict[str, str]]:
    try:
        stored: dict[str, dict[str, str]] = json.loads((data_folder() / _FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return stored
