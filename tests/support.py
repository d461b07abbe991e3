"""Files and commands that tests in several folders use."""

import json
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from core.files.pdfium import open_pdf
from core.model.fields import DateField, LinkField, NumberField, OptionsField, YesNoField
from core.model.writing import PassageField
from core.storage import exchange
from reports.documents import parts
from reports.documents.wording import Wording
from tools import make_examples
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.storage.records.construction import Certification, Inspection

HERD_CSV = """Animal type,Head
Milking and dry cows,985
Heifers 800 to 1200 lb,223
Heifers 400 to 800 lb,166
Dairy calves up to 400 lb,300
Beef steers or cows 600 lb to market,0
Pigs 55 lb to market,0
"""
RELEASED = Path(__file__).parent / "released"
PASSWORD = "example password"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@cache
def dairy_content():
    """The dairy as format 1 first stored it: siting alone, with every volume and capacity typed.

    The evidence for its existing pond, which that version did not ask for, is added.
    """
    farm = Typist(exchange.load(CATALOG, (RELEASED / "format-1" / "siting.json").read_bytes(), "siting.json"))
    farm.enter(Certification, structure="Pond A", standards_record="NRCS 313, by the as-built plans")
    farm.enter(Inspection, structure="Pond A", date="2025-11-12", by="Example Engineer", condition="sound")
    return farm.content()


@cache
def example_content():
    return make_examples.dairy().content()


def pdf_bytes(text="Example", *, pages=1, size=(612, 792), password=None):
    canvas = Canvas(stream := BytesIO(), size, encrypt=password and StandardEncryption(password))
    for number in range(pages):
        canvas.drawString(72, 72, f"{text} {number + 1}")
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def image_bytes(kind, size=(300, 200)):
    Image.effect_noise(size, 40).convert("RGB").save(stream := BytesIO(), kind)
    return stream.getvalue()


def page_texts(pdf):
    with open_pdf(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def report_enclosing(name, content, **choices):
    """A short report whose last pages are this attachment. The file is not inspected, as in an older workbook."""
    from core.files.attachments import Attachment, digest
    from reports.documents.printout import Printout
    from reports.documents.registry import REPORTS
    from reports.pdf.document import render
    from tests.worksheets.support import dairy, permitted

    kind = "pdf" if name.endswith(".pdf") else "image"
    printout = Printout(permitted(dairy()).book, REPORTS["worksheet-4"])
    printout.attachments = [("Plan", Attachment(name=name, kind=kind, sha256=digest(content), **choices))]
    return render(printout, 1, lambda sha256: content)


def with_appended_page(pdf):
    """A page added in a later revision, which leaves every signed byte as it was."""
    from pyhanko.pdf_utils.generic import StreamObject
    from pyhanko.pdf_utils.writer import PageObject

    from reports.signatures import pades

    writer = pades.IncrementalPdfFileWriter(BytesIO(pdf))
    writer.insert_page(PageObject(writer.add_object(StreamObject(stream_data=b"")), (0, 0, 612, 792)))
    writer.write(output := BytesIO())
    return output.getvalue()


def with_changed_byte(pdf, position):
    return pdf[:position] + bytes([pdf[position] ^ 1]) + pdf[position + 1 :]


@cache
def compost_content():
    return make_examples.compost().content()


@contextmanager
def full_disk(workbook):
    """The file cannot grow."""
    with workbook.store.database.connected("prepare") as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
    yield
    workbook.store.close()


def valid_texts(book, field):
    match field:
        case NumberField():
            return ["0", "1", "50", "350", "2500", "100000"]
        case PassageField():
            return ["We turn the piles.", "• Leaves\n• Brush"]
        case YesNoField():
            return ["yes", "no"]
        case DateField():
            return ["2000-02-29", "2024-06-01", "2030-01-01"]
        case OptionsField():
            return [str(option) for option in field.options]
        case LinkField():
            return [book.name(row) for row in field.candidates(book)]
    return []


def words_of(printout):
    """The text of a document's own parts in reading order, without drawing it."""
    wording, found = Wording(printout), []
    for part in parts.flattened(printout.parts):
        match part:
            case parts.Section():
                found.append(part.heading)
            case parts.Prose():
                found.append(wording.paragraph(part))
            case parts.Bullets():
                found += map(wording.paragraph, part.items)
            case parts.Facts():
                found += (f"{box.caption} {wording.text(box.value)}" for box in part.boxes)
            case parts.Table():
                found += (wording.text(each.cell(row), unit=False) for row in part.rows for each in part.columns)
            case parts.Calculation():
                found += (f"{step.label} {step.formula} {wording.text(step.result)}" for step in part.steps)
            case parts.Certification():
                found.append(wording.text(part.statement))
    return " ".join(" ".join(found).split())
