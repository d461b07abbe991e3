"""Passages that the user keeps for the next client. They are in the data folder, and in no workbook."""

import os
from collections.abc import Mapping

import pydantic

from core.errors import InputError
from core.files.disk import data_folder, read_file, write_user_file
from core.limits import MEGABYTE
from core.model.excerpts import Excerpt
from core.storage.exchange import invalid, json_bytes
from core.storage.json_text import read_json
from core.storage.versions import FORMAT_VERSION

FORMAT = "headland-passages"
_OWN_FILE = "passages.json"
_LARGEST_FILE = 100 * MEGABYTE


class _Stored(pydantic.BaseModel, extra="forbid", defer_build=True):
    format: str
    version: int
    passages: dict[str, Excerpt]


def kept_passages() -> dict[str, Excerpt]:
    """The passages in the order of their names. A file that cannot be read is an error, so it is never written over."""
    path = data_folder() / _OWN_FILE
    if not os.path.exists(path):  # noqa: PTH110
        return {}
    document = read_json(read_file(path, _LARGEST_FILE), str(path), FORMAT, "a file of kept passages")
    try:
        passages = _Stored.model_validate(document).passages
    except ValueError as error:
        raise invalid(str(path), "", error) from error
    return {name: passages[name] for name in sorted(passages, key=str.casefold)}


def keep_passage(name: str, excerpt: Excerpt) -> None:
    """Keep it in place of any of that name. It describes one client's practice, so the next must accept it anew."""
    if not name.strip():
        raise InputError("Give the passage a name.")
    _store(kept_passages() | {name.strip(): excerpt.for_another_client()})


def remove_passage(name: str) -> None:
    _store({each: excerpt for each, excerpt in kept_passages().items() if each != name})


def _store(passages: Mapping[str, Excerpt]) -> None:
    stored = _Stored(format=FORMAT, version=FORMAT_VERSION, passages=dict(passages))
    content = json_bytes(stored.model_dump(mode="json"))
    if len(content) > _LARGEST_FILE:
        raise InputError(
            f"The kept passages would pass the limit of {_LARGEST_FILE // MEGABYTE} MB. Remove one that has pictures."
        )
    write_user_file(_OWN_FILE, content)
