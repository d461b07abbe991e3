"""A PDF that is made to exhaust memory is refused wherever it comes in, and the next file is read as usual."""

import pickle
import time
import zlib
from functools import cache

import pytest

from core import limits
from core.errors import InputError
from core.files.attachments import Attachment, digest, inspect_attachment
from core.files.confinement import confined
from core.files.irreplaceable import irreplaceable_kind
from core.files.pdfium import embedded_file, try_drawing
from reports.filing.page_text import read_lines, read_pages
from reports.filing.verifying import verify
from reports.forms.blanks import open_blank
from reports.pdf.enclosures import pages_of
from tests.support import RELEASED, pdf_bytes

MB = limits.MEGABYTE


@cache
def bomb():
    """Its page and its embedded data are one stream of 300 MB, compressed twice."""
    packer = zlib.compressobj(1)
    packed = zlib.compress(b"".join(map(packer.compress, [b" " * MB] * 300)) + packer.flush())
    return (
        b"%%PDF-1.7\n%%\xa1\xb3\xc5\xd7\n1 0 obj<</Type/Catalog/Pages 2 0 R"
        b"/Names<</EmbeddedFiles<</Names[(headland.json) 4 0 R]>>>>>>endobj\n"
        b"2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 5 0 R>>endobj\n"
        b"4 0 obj<</Type/Filespec/F(headland.json)/EF<</F 5 0 R>>>>endobj\n"
        b"5 0 obj<</Filter[/FlateDecode/FlateDecode]/Length %d>>stream\n%s\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>\n%%%%EOF"
    ) % (len(packed), packed)


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(limits, "PDF_MEMORY_BYTES", 200 * MB)


DOORS = {
    "attaching": lambda pdf: inspect_attachment("it", pdf),
    "a blank form": lambda pdf: open_blank("it", pdf),
    "printing": lambda pdf: pages_of(Attachment(name="it", kind="pdf", sha256=digest(pdf)), pdf),
    "showing": lambda pdf: try_drawing(pdf, "it"),
    "embedded data": lambda pdf: embedded_file(pdf, "it", "headland.json"),
    "reviewing": lambda pdf: read_pages(pdf, "it"),
}


@pytest.mark.parametrize("door", DOORS)
def test_a_pdf_that_takes_too_much_memory_is_refused(little_memory, door):
    with pytest.raises(InputError, match="more than the limit of 200 MB of memory"):
        DOORS[door](bomb())


def crowded(count):
    """Nothing in it is compressed, but a parser in Python takes some hundred bytes for each of its dictionaries."""
    junk = b"[%s]" % (b"<<>>" * 1000) * (count // 1000)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/Junk[%s]>>" % junk,
        b"<</Type/Pages/Count 1/Kids[3 0 R]>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>",
    ]
    pdf, table = b"%PDF-1.7\n", b"xref\n0 4\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    return pdf + table + b"trailer\n<</Root 1 0 R/Size 4>>\nstartxref\n%d\n%%%%EOF\n" % len(pdf)


@pytest.mark.parametrize("read", [lambda pdf: verify(pdf, "it"), DOORS["attaching"]], ids=["pyHanko", "pypdf"])
def test_the_parsers_in_python_are_held_to_the_limit_too(monkeypatch, read):
    monkeypatch.setattr(limits, "PDF_MEMORY_BYTES", 150 * MB)
    with pytest.raises(InputError, match="more than the limit of 150 MB of memory"):
        read(crowded(600_000))


def test_such_a_pdf_is_not_exported_over(little_memory, tmp_path):
    (path := tmp_path / "out.pdf").write_bytes(bomb())
    assert "damaged" in irreplaceable_kind(path)


def test_work_that_never_ends_is_refused_and_the_next_file_is_read(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(InputError, match="Reading it takes longer than the limit"):
        patch.setattr(limits, "PDF_MINUTES", 0.001)
        confined("it", time.sleep, 60)
    assert read_lines(pdf_bytes(), "it") == [["Example 1"]]


def test_a_refusal_comes_back_in_its_own_words():
    with pytest.raises(InputError, match="it is password-protected"):
        read_lines(pdf_bytes(password="secret"), "it")


def test_verifying_gives_back_nothing_that_would_load_pyhanko():
    found = verify((RELEASED / "format-2" / "septage.pdf").read_bytes(), "it")
    assert found.signers and b"pyhanko" not in pickle.dumps(found)
