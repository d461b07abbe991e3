"""The outside of the JSON that a Headland PDF carries, which can be read without loading any program."""

from typing import Any

import pydantic

from core.errors import InputError
from core.storage.json_text import read_json

FILE_NAME = "headland.json"
FORMAT = "headland-filing"


class EntryOnForm(pydantic.BaseModel, defer_build=True):
    page: pydantic.PositiveInt
    rect: tuple[float, float, float, float]
    """Its left, top, right and bottom, in points from the top left of the page."""
    entry: tuple[str, str, str]
    """Its table, row and field."""


class OnForm(pydantic.BaseModel, defer_build=True):
    """What a filing says of the agency's blank on which its first pages are printed."""

    pages: pydantic.PositiveInt
    sha256: str
    entries: list[EntryOnForm]
    taken: list[tuple[int, int, int, int]] = []
    """Each cell that the later pages leave out: its part's number, its row, its position, and its page of the form."""


class Envelope(pydantic.BaseModel, defer_build=True):
    version: int
    report: str
    subject: str = ""
    revision: pydantic.PositiveInt
    draft: bool
    lines: dict[str, str]
    form: OnForm | None = None
    tables: dict[str, list[Any]]


def read_envelope(source: bytes, name: str) -> Envelope:
    return Envelope.model_validate(read_json(source, name, FORMAT, "a PDF made by Headland"))


def embedded_source(pdf: bytes, name: str) -> bytes | None:
    from core.files.pdfium import embedded_file

    return embedded_file(pdf, name, FILE_NAME)


def embedded_lines(pdf: bytes, name: str) -> list[str]:
    """The names of the signature lines that a PDF's data states, or none if it has no data that can be read."""
    try:
        source = embedded_source(pdf, name) or b""
        return list(read_envelope(source, name).lines)
    except (InputError, pydantic.ValidationError):
        return []
