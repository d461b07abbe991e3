"""A PDF that is made to exhaust memory is refused wherever it comes in, and the next file is read as usual."""

import pickle
import sys
import time
import zlib
from functools import cache

import pytest

from core import limits
from core.errors import InputError
from core.files import confinement
from core.files.attachments import Attachment, digest, inspect_attachment
from core.files.confinement import confined
from core.files.irreplaceable import irreplaceable_kind
from core.files.pdfium import embedded_file, try_drawing
from reports.filing import appearance
from reports.filing.appearance import visible_changes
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
    "verifying": lambda pdf: visible_changes(pdf, pdf, (), every_page=True),
}


@pytest.mark.parametrize("door", DOORS)
def test_a_pdf_that_takes_too_much_memory_is_refused(little_memory, door):
    with pytest.raises(InputError, match="more than the limit of 200 MB of memory"):
        DOORS[door](bomb())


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


def test_verifying_sends_nothing_that_would_load_pyhanko_in_the_second_process(monkeypatch):
    sent = []
    monkeypatch.setattr(appearance, "confined", lambda name, *task: sent.append(pickle.dumps(task)) or [])
    verify((RELEASED / "format-2" / "septage.pdf").read_bytes(), "it")
    assert sent and not any(b"pyhanko" in each for each in sent)


def test_a_second_process_that_ends_as_it_starts_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(confinement, "_reader", None)
    monkeypatch.setattr("multiprocessing.spawn.get_command_line", lambda **_: [sys.executable, "-c", "pass"])
    with pytest.raises(InputError, match="could not start the process"):
        confined("it", time.time)
