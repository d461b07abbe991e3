"""The number of the format, which workbooks, their JSON and filings share."""

from core.errors import InputError

FORMAT_VERSION = 2


def refuse_newer(name: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(f"{name} is in format {version}, from a newer Headland. Update Headland to open it.")
