"""What a command or the window may write over, and what a failure leaves behind."""

import errno
import os
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, pkcs12
from reportlab.pdfgen.canvas import Canvas

from core.errors import InputError
from core.files.disk import all_or_nothing, read_file, write_file
from core.files.file_use import one_action
from core.storage import exchange
from core.storage.workbook import create_workbook
from tests.support import PASSWORD, RELEASED, dairy_content, pdf_bytes, with_appended_page
from tests.systems import makes_special_files
from ui.cli import run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """An unsigned application, as Headland wrote it."""
    folder = tmp_path_factory.mktemp("export")
    create_workbook(folder / "dairy.headland", dairy_content())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEADLAND_HOME", str(folder))
        assert run(["export", str(folder / "dairy.headland"), str(folder / "filing.pdf")]) == 0
    return (folder / "filing.pdf").read_bytes()


@pytest.fixture
def filing(export, tmp_path):
    (path := tmp_path / "filing.pdf").write_bytes(export)
    return path


def with_comment(pdf):
    """Saved whole by PDFium, so that only the comment tells it from Headland's own."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        pypdfium2.raw.FPDFPage_CloseAnnot(pypdfium2.raw.FPDFPage_CreateAnnot(page, pypdfium2.raw.FPDF_ANNOT_TEXT))
        document.save(output := BytesIO())
    return output.getvalue()


def with_drawing(pdf):
    """Saved whole by PDFium with a line drawn on the page itself, as a browser's pen leaves it."""
    with pypdfium2.PdfDocument(pdf) as document:
        page, line = document[0], pypdfium2.raw.FPDFPageObj_CreateNewRect(72, 72, 200, 1)
        pypdfium2.raw.FPDFPath_SetDrawMode(line, pypdfium2.raw.FPDF_FILLMODE_WINDING, False)
        pypdfium2.raw.FPDFPage_InsertObject(page, line)
        page.gen_content()
        document.save(output := BytesIO())
    return output.getvalue()


@pytest.fixture(scope="module")
def samples(export, certificates):
    p12, pem = (certificates["engineer"].with_suffix(ending).read_bytes() for ending in (".p12", ".crt"))
    key = pkcs12.load_key_and_certificates(p12, PASSWORD.encode())[0]
    return {
        "PKCS #12": p12,
        "PEM certificate": pem,
        "PEM in UTF-16": pem.decode().encode("utf-16"),
        "DER certificate": x509.load_pem_x509_certificate(pem).public_bytes(Encoding.DER),
        "PEM key after remarks": b"Bag Attributes\n"
        + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        "DER key": key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()),
        "foreign PDF": pdf_bytes(),
        "locked PDF": pdf_bytes(password="secret"),
        "export with a comment": with_comment(export),
        "export with a drawing": with_drawing(export),
        "JSON workbook": exchange.dump(dairy_content()),
        "export with a page added": with_appended_page(export),
    }


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        ("PKCS #12", "key or certificate"),
        ("PEM certificate", "key or certificate"),
        ("PEM in UTF-16", "key or certificate"),
        ("DER certificate", "key or certificate"),
        ("PEM key after remarks", "key or certificate"),
        ("DER key", "key or certificate"),
        ("foreign PDF", "another program"),
        ("locked PDF", "password-protected"),
        ("export with a comment", "another program"),
        ("export with a drawing", "another program"),
        ("JSON workbook", "is a workbook"),
        ("export with a page added", "another program"),
    ],
)
def test_a_file_is_known_by_its_content_under_any_name(samples, tmp_path, sample, cause):
    (path := tmp_path / "herd.csv").write_bytes(samples[sample])
    with pytest.raises(InputError, match=cause):
        write_file(path, b"new")
    assert contents(tmp_path) == {"herd.csv": samples[sample]}


@pytest.mark.parametrize(
    "old", [b"", b"0,1\r\n", b"BEGIN:VCALENDAR\r\n", b'{"note": "-----BEGIN CERTIFICATE-----\\n"}']
)
def test_an_ordinary_file_is_replaced(tmp_path, old):
    (path := tmp_path / "key.p12").write_bytes(old)
    write_file(path, b"new")
    assert contents(tmp_path) == {"key.p12": b"new"}


def test_an_unsigned_report_of_the_first_release_is_replaced(tmp_path):
    signed = (RELEASED / "format-1" / "compost.pdf").read_bytes()
    (path := tmp_path / "report.pdf").write_bytes(b"".join(signed.partition(b"%%EOF\r\n")[:2]))
    write_file(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_letter_of_the_first_release_is_replaced(tmp_path):
    canvas = Canvas(str(path := tmp_path / "letter.pdf"))
    canvas.setTitle("Review for completeness")
    canvas.setCreator("(unspecified)")
    canvas.showPage()
    canvas.save()
    write_file(path, b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("review filing.pdf --letter dairy.headland", "is a workbook"),
        ("review filing.pdf --letter dairy.headland-journal", "journal"),
        ("review filing.pdf --letter linked.pdf", "also reading or writing"),
        ("review filing.pdf --letter out.pdf --notice ./out.pdf", "also reading or writing"),
        ("review filing.pdf --letter due.ics --notice dairy.headland", "is a workbook"),
        ("review filing.pdf --letter out.pdf --notice absent/notice.pdf", "Cannot write"),
        ("review filing.pdf --letter .", "a folder"),
        ("export dairy.json dairy.json", "also reading or writing"),
        ("check dairy.headland missing.headland --calendar due.ics", "Cannot open"),
        (f"new {'n' * 241}.headland --program siting", "too long"),
        (f"template herd {'n' * 300}.csv", "too long"),
        (f"identity {'n' * 300}.p12 --name Example", "too long"),
        (f"export dairy.headland {'n' * 300}.json", "too long"),
        (f"check {'n' * 300}.headland", "too long"),
    ],
    ids=lambda value: value[:70],
)
def test_a_command_that_fails_changes_no_file(headland, dairy_path, filing, tmp_path, monkeypatch, command, cause):
    if cause == "too long" and os.name == "nt":
        pytest.skip("Windows calls such a name incorrect")
    monkeypatch.chdir(tmp_path)
    os.link(filing, "linked.pdf")
    Path("due.ics").write_bytes(b"earlier")
    assert headland("export", dairy_path, "dairy.json").status == 0
    before, result = contents(tmp_path), headland(*command.split())
    assert (result.status, cause in result.err) == (2, True), result.err
    assert contents(tmp_path) == before


def test_exporting_again_replaces_the_earlier_export(headland, dairy_path, filing, tmp_path):
    letters = ("--letter", tmp_path / "letter.pdf", "--notice", tmp_path / "notice.pdf")
    for _ in range(2):
        assert headland("review", filing, *letters).err == ""
        assert headland("export", dairy_path, tmp_path / "dairy.json").status == 0
    assert headland("export", dairy_path, filing).status == 0
    assert set(contents(tmp_path)) == {"dairy.headland", "dairy.json", "filing.pdf", "letter.pdf", "notice.pdf"}


def test_signing_needs_no_chmod_and_its_result_is_kept(headland, filing, certificates, monkeypatch):
    def refuse(*arguments, **keywords):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "chmod", refuse)
    assert headland("sign", filing, "--role", "applicant", "--certificate", certificates["applicant"]).status == 0
    with pytest.raises(InputError, match="is signed"):
        write_file(filing, pdf_bytes())


@makes_special_files
def test_a_link_is_judged_by_its_file_and_stays_a_link(blank_path, tmp_path):
    (tmp_path / "workbook.csv").symlink_to(blank_path)
    with pytest.raises(InputError, match="is a workbook"):
        write_file(tmp_path / "workbook.csv", b"new")
    (earlier := tmp_path / "earlier.csv").write_bytes(b"old")
    (link := tmp_path / "link.csv").symlink_to(earlier)
    with one_action(), pytest.raises(InputError, match="also reading"):
        write_file(link, read_file(earlier, 100) + b"more")
    write_file(link, b"new")
    assert (link.is_symlink(), earlier.read_bytes()) == (True, b"new")


@makes_special_files
def test_a_pipe_is_refused_without_being_opened(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    with pytest.raises(InputError, match="device or pipe"):
        write_file(pipe, b"new")
    assert pipe.is_fifo()


def test_an_interrupted_command_puts_back_the_file_and_its_date(tmp_path):
    (path := tmp_path / "herd.csv").write_bytes(b"old")
    os.utime(path, (1_000_000_000, 1_000_000_000))
    with pytest.raises(KeyboardInterrupt), all_or_nothing():
        write_file(path, b"new")
        raise KeyboardInterrupt
    assert (contents(tmp_path), path.stat().st_mtime) == ({"herd.csv": b"old"}, 1_000_000_000)


def test_the_window_says_why_before_it_exports(user, blank_path, tmp_path, monkeypatch):
    (copy := tmp_path / "copy.xlsx").write_bytes(blank_path.read_bytes())
    user.open(blank_path)
    monkeypatch.setattr("reports.spreadsheet.export.spreadsheet", lambda book: pytest.fail("The export was begun."))
    user.paths.append(copy)
    user.choose("File", "Export to Excel")
    assert "copy.xlsx is a workbook" in user.told()


def test_a_letter_does_not_replace_the_filing_that_is_open(user, filing, export):
    def save(dialog):
        user.paths.append(filing)
        user.click("Save PDF…", dialog)

    user.open(filing)
    user.in_dialog(lambda: user.page._write(notice=False), save)
    assert "also reading or writing" in user.told()
    assert filing.read_bytes() == export
