"""Each limit in docs/formats.md is refused by name, by a process that has too little memory to read past it."""

import json
import struct
import subprocess
import sys
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from tests.support import RELEASED

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory")

MB = 1_000_000
READER = """
import json, resource, sys, time
from pathlib import Path
import clevercsv, fastkml, openpyxl, PIL.Image, pypdfium2, shapefile
from core import limits
from core.files.disk import read_file
from core.errors import InputError
from core.gis.files import read_collections
from core.gis.pictures import read_picture
from core.importing.sources import read_grids
from reports.filing.results import Results

READERS = {"table": read_grids, "map": read_collections, "attachment": read_picture, "document": Results.of}
in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 300_000_000,) * 2)
for line in sys.stdin:
    path, started = Path(line.strip()), time.monotonic()
    try:
        READERS[path.stem](path)
        said = "It was accepted."
    except InputError as error:
        said = "It ran out of memory." if isinstance(error.__cause__, MemoryError) else str(error)
    print(json.dumps(f"{said} [{time.monotonic() - started:.2f} s]"), flush=True)
"""
SHEET = "xl/worksheets/sheet1.xml"


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    """Each part is a list of pieces, so that a huge one is never held whole."""
    with zipfile.ZipFile(stream := BytesIO(), "w", method, compresslevel=4) as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                for piece in pieces:
                    part.write(piece)
    return stream.getvalue()


def stating(size, archive):
    """The last part claims this size, with the checksum that as many of its spaces have."""
    entry = archive.rindex(b"PK\x01\x02")
    checksum = struct.pack("<I", zlib.crc32(b" " * size) if size < MB else 0)
    return (
        archive[: entry + 16]
        + checksum
        + archive[entry + 20 : entry + 24]
        + struct.pack("<I", size)
        + archive[entry + 28 :]
    )


def spreadsheet(rows):
    openpyxl.Workbook().save(stream := BytesIO())
    with zipfile.ZipFile(stream) as plain:
        parts = {name: [plain.read(name)] for name in plain.namelist() if name != SHEET}
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return zipped(parts | {SHEET: [start, *rows, b"</sheetData></worksheet>"]})


def spaces(megabytes):
    return [b" " * MB] * megabytes


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(9999))) + chunk(b"IEND", b"")


def geojson(geometry, count=1):
    return b'{"features": [%s]}' % b",".join([b'{"geometry": %s}' % geometry] * count)


def line_of(corners):
    return b'{"type": "LineString", "coordinates": [%s[0,1]]}' % (b"[0,0]," * (corners - 1))


def kml(shape, count=1):
    marks = b"<Placemark>%s</Placemark>" % shape * count
    return b'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>%s</Document></kml>' % marks


def points_shapefile(count):
    records = b"".join(struct.pack(">ii", n + 1, 10) + struct.pack("<idd", 1, n, n) for n in range(count))
    header = struct.pack(">7i", 9994, 0, 0, 0, 0, 0, 50 + len(records) // 2) + struct.pack("<2i8d", 1000, 1, *[0] * 8)
    return zipped({"a.shp": [header, records]})


def workbook_with(table, **entries):
    """Each entry is given as its JSON text."""
    document = json.loads((RELEASED / "format-1" / "siting.json").read_bytes())
    document["tables"].setdefault(table, [{"id": "1"}])[0] |= {name: f"@{name}" for name in entries}
    text = json.dumps(document)
    for name, entry in entries.items():
        text = text.replace(f'"@{name}"', entry)
    return text.encode()


def pdf_embedding(megabytes):
    packer = zlib.compressobj(4)
    packed = b"".join(map(packer.compress, spaces(megabytes))) + packer.flush()
    return (
        b"%%PDF-1.7\n1 0 obj<</Type/Catalog/Pages 2 0 R"
        b"/Names<</EmbeddedFiles<</Names[(headland.json) 4 0 R]>>>>>>endobj\n"
        b"2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>endobj\n"
        b"4 0 obj<</Type/Filespec/F(headland.json)/EF<</F 5 0 R>>>>endobj\n"
        b"5 0 obj<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%%%EOF"
    ) % (len(packed), packed)


SHAPES = "5,000 shapes or 500,000 corners"
CASES = {
    "csv bytes": ("table.csv", lambda: 200 * MB + 1, "200 MB"),
    "csv rows": ("table.csv", lambda: b"ab,cd,ef,gh,ij,kl\n" * 1_000_002, "1,000,000 rows"),
    "csv columns": ("table.csv", lambda: b"a,b\n" + b"a," * 500 + b"a\n", "500 columns"),
    "csv endless row": ("table.csv", lambda: b"a,b\n" * 60 + b"ab," * 10 * MB, "500 columns"),
    "csv cells": ("table.csv", lambda: b"a,b\n" * 60 + (b"," * 499 + b"\n") * 100_001, "50,000,000 cells"),
    "csv text": ("table.csv", lambda: b"a,b\n" * 60 + b"a" * 20 * MB, "100,000 characters"),
    "xlsx rows": (
        "table.xlsx",
        lambda: spreadsheet(b'<row r="%d"/>' % n for n in range(1, 1_000_003)),
        "1,000,000 rows",
    ),
    "xlsx far row": ("table.xlsx", lambda: spreadsheet([b'<row r="2000000000"/>']), "1,000,000 rows"),
    "xlsx columns": (
        "table.xlsx",
        lambda: spreadsheet(b'<row><c r="XFD%d"><v>1</v></c></row>' % n for n in range(1, 9999)),
        "500 columns",
    ),
    "xlsx unpacked": ("table.xlsx", lambda: stating(1001 * MB, spreadsheet([])), "1,000 MB"),
    "xlsx bomb": ("table.xlsx", lambda: spreadsheet(spaces(50)), "200 times"),
    "kmz unpacked": ("map.kmz", lambda: zipped({"doc.kml": spaces(101)}), "100 MB"),
    "kmz false size": ("map.kmz", lambda: stating(9, zipped({"doc.kml": spaces(320)})), "damaged"),
    "kmz bzip2": ("map.kmz", lambda: zipped({"doc.kml": spaces(1)}, zipfile.ZIP_BZIP2), "ordinary zip"),
    "shapefile bomb": ("map.zip", lambda: zipped({"a.shp": spaces(50)}), "200 times"),
    "shapefile shapes": ("map.zip", lambda: points_shapefile(200_000), SHAPES),
    "gis bytes": ("map.kml", lambda: 100 * MB + 1, "100 MB"),
    "geojson shapes": ("map.geojson", lambda: geojson(line_of(2), 5001), SHAPES),
    "geojson corners": ("map.geojson", lambda: geojson(line_of(500_001)), SHAPES),
    "geojson endless line": ("map.geojson", lambda: geojson(line_of(8_000_000)), SHAPES),
    "geojson depth": ("map.geojson", lambda: b"[" * MB, "damaged"),
    "kml shapes": ("map.kml", lambda: kml(b"<Point><coordinates>0,0</coordinates></Point>", 5001), SHAPES),
    "kml corners": (
        "map.kml",
        lambda: kml(b"<LineString><coordinates>%s</coordinates></LineString>" % (b"0,0 " * 5 * MB)),
        SHAPES,
    ),
    "kml elements": ("map.kml", lambda: kml(b"<a/>" * 5 * MB), SHAPES),
    "attachment bytes": ("attachment.pdf", lambda: 100 * MB + 1, "100 MB"),
    "picture pixels": ("attachment.png", lambda: png(10_000, 8_001), "80,000,000 pixels"),
    "picture bomb": ("attachment.png", lambda: png(10**6, 10**6), "80,000,000 pixels"),
    "json bytes": ("document.json", lambda: 900 * MB + 1, "900 MB"),
    "pdf bytes": ("document.pdf", lambda: 900 * MB + 1, "900 MB"),
    "pdf bomb": ("document.pdf", lambda: pdf_embedding(401), "400 MB"),
    "json depth": ("document.json", lambda: b"[" * MB, "not valid JSON"),
    "json text": (
        "document.json",
        lambda: workbook_with("applicant", legal_name=f'"{"a" * 100_001}"'),
        "100000 characters",
    ),
    "json digits": ("document.json", lambda: workbook_with("herd", head="9" * MB), "not valid JSON"),
    "json large number": ("document.json", lambda: workbook_with("herd", head='"1000000000001"'), "1000000000000"),
    "json date": ("document.json", lambda: workbook_with("workbook", as_of='"2201-01-01"'), "2200"),
    **{
        f"json exponent {number}": (
            "document.json",
            lambda number=number: workbook_with("structures", area=number),
            cause,
        )
        for number, cause in {
            "1e999999999": "24 digits",
            "1e99999999999999999999": "24 digits",
            '"1e999999999"': "area",
            '"1e-999999999"': "24 digits",
            '"0e-999999999"': "24 digits",
        }.items()
    },
}


class Reader:
    """One capped process for all cases, started again only if a case ends it."""

    process = None

    def __call__(self, path):
        if self.process is None or self.process.poll() is not None:
            self.close()
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.process = subprocess.Popen(
                [sys.executable, "-c", READER], cwd=Path(__file__).parents[1], text=True, **pipes
            )
        print(path, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        return json.loads(answer) if answer else f"The process ended with {self.process.wait()}."

    def close(self):
        if self.process:
            self.process.communicate()


@pytest.fixture(scope="module")
def refusal():
    yield (reader := Reader())
    reader.close()


@pytest.mark.parametrize("case", CASES)
def test_what_is_past_a_limit_is_refused_in_little_memory(refusal, tmp_path, case):
    name, make, cause = CASES[case]
    with (path := tmp_path / name).open("wb") as stream:
        stream.truncate(content) if isinstance(content := make(), int) else stream.write(content)
    said = refusal(path)
    path.unlink()
    print(f"{case}: {said}")  # With -s, the time that each refusal took.
    assert cause in said
    assert name in said
