"""Zip files, measured before any part of one is unpacked whole."""

import copy
import zipfile
from collections.abc import Iterator

from core import limits
from core.errors import InputError

_SMALL_PART = 10 * limits.MEGABYTE


def reject_zip_bomb(archive: zipfile.ZipFile, most: int, name: str) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > most:
        raise InputError(f"Unpacked, {name} is larger than the limit of {most // limits.MEGABYTE:,} MB.")
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python cannot unpack the other methods a piece at a time.
            raise InputError(f"Headland cannot read the way that {name} is packed. Save it again as an ordinary zip.")
        if part.file_size > max(_SMALL_PART, limits.PACKING_RATIO * part.compress_size):
            raise InputError(f"Unpacked, {name} grows past the limit of {limits.PACKING_RATIO} times its size.")
        # The stated size may be false, and only reading past it shows that.
        (longer := copy.copy(part)).file_size += 1
        if sum(map(len, pieces(archive, longer))) > part.file_size:
            raise zipfile.BadZipFile(f"{part.filename} is longer than it says")


def pieces(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(part) as stream:
        while piece := stream.read(limits.MEGABYTE):
            yield piece
