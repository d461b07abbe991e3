"""Offers each of Headland's own readers damaged copies of sound files, and lists what is neither read nor refused.

`python -m tests.fuzzing FIRST_SEED COUNT [READER ...]` runs it, on Linux, under a cap on memory and time.
"""

import json
import os
import re
import signal
import sys
import tempfile
import traceback
import zipfile
from collections import Counter
from contextlib import closing
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import openpyxl
import pyproj

from core.errors import InputError
from core.files import faults
from core.files.attachments import inspect_attachment
from core.files.pdfium import embedded_file
from core.gis.files import read_collections, zipped
from core.gis.pictures import stated_system, world_placing
from core.importing.request import ImportRequest
from core.importing.sources import read_grids
from core.importing.whole import read_return
from core.model.book import Book
from core.model.edits import Edit
from core.rules.law import Check
from core.storage import exchange
from core.storage.examples import example_content
from core.storage.reviews import dump_checks, read_checks
from core.storage.workbook import Workbook, blank_content
from core.values.texts import without_controls
from reports.documents.embedded import parse_embedded
from reports.documents.envelope import FILE_NAME
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.filing.practice import Practice, keep_practice, my_practice
from reports.forms.blanks import open_blank, read_blank
from reports.forms.filling import Filling, MappedForm
from reports.forms.maps import read_map
from reports.forms.matching import propose
from reports.spreadsheet.export import blank_spreadsheet
from reports.word.document import render
from reports.word.returning import read_returned
from tests.reports.forms.blanks import application
from tests.support import HERD_CSV, RELEASED, image_bytes
from tests.ui import clipboards
from tests.worksheets.map import gis_files as gis
from tests.writing import site_with_formatted_plan
from ui.writing.pasted_html import read_html
from worksheets.catalog import CATALOG
from worksheets.shared.map.importing import Choices, plan_import
from worksheets.shared.site.practice import Firm, Person

SPARE_BYTES, SECONDS = 500_000_000, 10
ODD_WORDS = [
    *("", " ", "0", "-1", "1e999", "1e-999", "NaN", "inf", "9" * 30, "9" * 5000, "2147483648", "0.5", "²", "٣", "1/0"),
    *("0000-00-00", "9999-12-31", "2/30/26", "\0", "\ud800", "\uffff", "&#0;", "&#xD800;", "%s{0}", "../a", "x" * 300),
    *("<![", "<!", "[", "http://[", '"', "\n", "|"),
]
ODD_VALUES = [None, True, 0, -1, 10**30, 1e308, float("nan"), [], [[]], [None], {}, {"": None}]


def damaged_bytes(dice, content):
    start = dice.randrange(len(content) + 1)
    filler = dice.choice([b"", b"\0" * 4, b"\xff" * 4, b"\x7f\xff\xff\xff", dice.randbytes(4)])
    return content[:start] + filler + content[start + dice.choice([len(filler)] * 4 + [40, len(content)]) :]


def damaged_text(dice, content):
    """One value or word is changed, or one element or line is dropped, repeated or moved."""
    text = content.decode(errors="replace")
    values, elements = (
        r'(?<==")[^"]*|(?<=>)[^<]+|[^,\n<>]+(?=[,\n])',
        r"<[^<>]*/>|<([\w:]+)[ >](?=(.*?</\1>))|(?m:^.+\n)",
    )
    pattern = dice.choice([values, values, r"\d+", r"\w+", elements, elements])
    if not (found := list(re.finditer(pattern, text))):
        return content
    one, other = dice.choice(found), dice.choice(found)
    if pattern is elements:
        old, another = (each[0] + (each[2] or "") for each in (one, other))
        new = dice.choice(["", old * dice.choice([2, 20]), another, another + old])
    else:
        old, new = one[0], dice.choice([dice.choice(ODD_WORDS), dice.choice(ODD_WORDS), other[0]])
    return (text[: one.start()] + new + text[one.start() + len(old) :]).encode(errors="surrogatepass")


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def damaged_json(dice, content):
    """Each key is as likely as any other, however many rows have it."""
    by_key = {}
    for holder, key in places_in(document := json.loads(content)):
        by_key.setdefault(key if isinstance(key, str) else "", []).append((holder, key))
    (holder, key), (other, its_key) = (dice.choice(dice.choice(list(by_key.values()))) for _ in range(2))
    if dice.random() < 0.2:
        del holder[key]
    else:
        another = json.loads(json.dumps(other[its_key]))
        holder[key] = dice.choice([dice.choice(ODD_WORDS), dice.choice(ODD_VALUES), another])
    return json.dumps(document).encode()


def damaged(dice, content):
    if dice.random() < 0.1 or not content:
        return damaged_bytes(dice, content)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(content)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        (name,) = dice.choices(list(parts), [10 if re.search(r"document\.xml$|sheet\d", n) else 1 for n in parts])
        parts[name] = damaged(dice, parts[name])
        return zipped(parts)
    if b"\0" in content:
        return damaged_bytes(dice, content)
    if content.startswith(b"{"):
        return damaged_json(dice, content)
    for _ in range(dice.randint(1, 3)):
        content = damaged_text(dice, content)
    return content


@cache
def empty_book():
    content = blank_content(["siting", "spreading"])
    return Book(CATALOG, content.records, date(2026, 6, 1))


def keep(edit):
    """What was read must also be fit to store, and to read again."""
    (book := edit.book.draft()).apply(edit.changes())
    stored = exchange.json_bytes(exchange.tables_to_json(new for _, new in edit.changes() if new))
    for table, row in exchange.table_rows(json.loads(stored)):
        book.catalog.tables[table].from_json(row)


def word():
    site = site_with_formatted_plan()
    plan = render(Printout(site.book, REPORTS["plan-of-operation"]), site.files.__getitem__)
    return {"plan.docx": plan}, lambda path: keep(read_returned(site.book, site.files.__getitem__, path).edit)


def html():
    def read(path):
        excerpt, _ = read_html(without_controls(path.read_bytes().decode(errors="replace")))
        excerpt.passage.model_validate_json(excerpt.passage.model_dump_json())

    extras = '<ol start="2"><li><table><tr><td colspan="2" rowspan="2">a<td><img src="data:image/png;base64,AAAA">'
    from_word = clipboards.word(*clipboards.WORD_TEXT, clipboards.word_picture("file:///absent.png"))
    return {"word.html": from_word.encode(), "other.html": (clipboards.LIBREOFFICE + extras).encode()}, read


def maps():
    north, south = gis.plot(0, 200), gis.plot(300, 400)
    marks = (
        gis.placemark("North", gis.polygon(north)),
        gis.placemark("Well", "<Point><coordinates>-89,44</coordinates></Point>"),
    )
    samples = {
        "a.kml": gis.kml(gis.folder("Fields", *marks)).encode(),
        "a.geojson": gis.geojson(("North", north), ("South", south)),
        "a.zip": zipped(gis.shapefile_parts("clu", [({"NAME": "North"}, north), ({"NAME": "South"}, south)])),
    }
    choices = Choices(None, {}, None, None)
    return samples, lambda path: keep(plan_import(empty_book(), path.name, read_collections(path), choices).edit)


def tables():
    content = example_content(CATALOG, "dairy")
    book = Book(CATALOG, content.records, date(2026, 6, 1))
    log = [["Date", "Field", "Source", "Rate (gal/ac)", "Acres"], [date(2026, 5, 1), "Church", "Pond B", 9000, 12.5]]
    sheet = openpyxl.Workbook()
    for row in log:
        sheet.active.append(row)
    sheet.save(stream := BytesIO())
    samples = {
        "herd.csv": HERD_CSV.encode(),
        "applications.csv": "".join(",".join(map(str, row)) + "\n" for row in log).encode(),
        "applications.xlsx": stream.getvalue(),
    }
    return samples, lambda path: keep(ImportRequest(book, CATALOG.importable[path.stem], read_grids(path)).plan().edit)


def all_tables():
    return {"all.xlsx": blank_spreadsheet(empty_book())}, lambda path: keep(read_return(empty_book(), path).edit)


def workbook_json():
    def read(path):
        content = exchange.load(CATALOG, path.read_bytes(), path.name)
        exchange.dump(content)
        Book(CATALOG, content.records, date(2026, 6, 1))

    samples = {"old.json": (RELEASED / "format-1" / "siting.json").read_bytes()}
    samples["compost.json"] = exchange.dump(site_with_formatted_plan().content())
    return samples | {"dairy.json": exchange.dump(example_content(CATALOG, "dairy"))}, read


def embedded():
    def read(path):
        filing = parse_embedded(CATALOG, path.read_bytes(), path.name)
        "".join([*filing.lines, *filing.lines.values(), *filing.other_names(filing.lines, "Nobody")]).encode()

    filings = sorted(RELEASED.glob("*/*.pdf"))
    return {f"{n}.json": embedded_file(each.read_bytes(), "it", FILE_NAME) for n, each in enumerate(filings)}, read


def practice():
    def read(path):
        if (found := my_practice()).problem:
            raise InputError(found.problem)
        keep(found.letterhead_edit(empty_book()))
        keep_practice(found)

    own = Practice(Firm.new(name="Example Engineering"), [Person.new(name="Example Engineer", phone="608-555-0100")])
    keep_practice(own.with_logo(image_bytes("PNG", (9, 9))))
    return {"practice.json": Path(os.environ["HEADLAND_HOME"], "practice.json").read_bytes()}, read


def workbook():
    def read(path):
        with closing(Workbook(path, CATALOG, write=False)) as opened:
            exchange.dump(opened.content())

    files = sorted(RELEASED.glob("*/septage.headland"))
    return {f"{each.parent.name}.headland": each.read_bytes() for each in files}, read


def rule_checks():
    def read(path):
        checks = read_checks(path)
        keep(Edit(empty_book(), "Adopt").put(*checks))
        dump_checks(checks)

    rows = json.loads((RELEASED / "format-2" / "dairy.json").read_bytes())["tables"][Check.table]
    return {"checks.json": dump_checks(map(Check.from_json, rows))}, read


def form_maps():
    blank = open_blank("blank.pdf", application().pdf())
    book = Book(CATALOG, example_content(CATALOG, "dairy").records, date(2026, 6, 1))
    printout = Printout(book, REPORTS["worksheet-1"])

    def read(path):
        "".join(Filling(MappedForm(blank, read_map(path, blank.sha256, "worksheet-1")), printout).notes).encode()

    return {"map.json": propose(blank, printout).as_json()}, read


def pdfs():
    def read(path):
        if path.stem == "blank":
            assert read_blank(path).pages is not None
        else:
            inspect_attachment(path.name, path.read_bytes())

    return dict.fromkeys(("blank.pdf", "attached.pdf"), application().pdf()), read


def world_files():
    def read(path):
        (picture := path.with_suffix(".png")).touch()
        stated_system(picture) if path.suffix == ".prj" else world_placing(picture, (9, 9))

    system = pyproj.CRS.from_epsg(3071).to_wkt("WKT1_ESRI")
    return {"a.pgw": b"1.5\n0\n0\n-1.5\n570000\n290000\n", "b.prj": system.encode()}, read


READERS = {
    each.__name__: each
    for each in (
        *(word, html, maps, world_files, tables, all_tables, workbook, workbook_json),
        *(embedded, pdfs, form_maps, rule_checks, practice),
    )
}


class TooSlow(BaseException):
    """No reader can take this for damage."""


def give_up(*_):
    raise TooSlow


def outcome(read, path):
    faults_before = faults.count()
    signal.alarm(SECONDS)
    try:
        read(path)
    except InputError as error:
        return "ran out of memory" if isinstance(error.__cause__, MemoryError) else "refused"
    except (Exception, TooSlow) as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if "site-packages" not in each.filename]
        return f"{type(error).__name__} at {frames[-1].filename}:{frames[-1].lineno}"
    finally:
        signal.alarm(0)
    return "read" if faults.count() == faults_before else "noted a fault"


def main(first, count, *names):
    import resource

    signal.signal(signal.SIGALRM, give_up)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + SPARE_BYTES,) * 2)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEADLAND_HOME"] = folder
        for name in names or READERS:
            (samples, read), seen, failures = READERS[name](), Counter(), {}
            for seed in range(int(first), int(first) + int(count)):
                file = (dice := Random(seed)).choice(list(samples))
                (path := Path(folder, file)).write_bytes(damaged(dice, samples[file]))
                seen[result := outcome(read, path)] += 1
                if result not in ("read", "refused"):
                    failures.setdefault(result, f"seed {seed}")
            print(json.dumps({"reader": name, "outcomes": seen, "failures": failures}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
