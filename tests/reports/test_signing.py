import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from core.errors import InputError
from core.model.edits import Edit
from core.model.filings import Filing, Signing
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.filing import filings, signing
from reports.filing.verifying import State, read_certificates, verify
from reports.pdf.document import render
from tests.support import PASSWORD, dairy_content, image_bytes, pdf_bytes, with_appended_page, with_changed_byte
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.runoff import AnimalLot, ManurePile
from worksheets.siting.records.waste_and_nutrients import Answer

REPORT = REPORTS["worksheet-5"]


def signed_by(pdf, certificates, role):
    lines = signing.lines_to_sign(pdf, "it", read_embedded(CATALOG, pdf, "it"), role)
    return signing.sign(pdf, lines, signing.load_signer(certificates[role], PASSWORD))


@pytest.fixture(scope="module")
def unsigned():
    farm = Typist(dairy_content())
    return render(Printout(farm.book, REPORT), 1, farm.files.__getitem__)


@pytest.fixture(scope="module")
def half(unsigned, certificates):
    return signed_by(unsigned, certificates, "applicant")


@pytest.fixture(scope="module")
def whole(half, certificates):
    return signed_by(half, certificates, "engineer")


def test_signers_sign_in_turn(unsigned, half, whole, certificates):
    assert [verify(pdf, "it").state for pdf in (unsigned, half, whole)] == [
        State.UNSIGNED,
        State.UNSIGNED,
        State.UNKNOWN,
    ]
    assert verify(whole, "it").signers == ["Example Applicant", "Example Engineer"]
    public = [path.with_suffix(".crt") for path in certificates.values()]
    assert verify(whole, "it", read_certificates(public)).state is State.TRUSTED
    assert verify(whole, "it", read_certificates(public[:1])).state is State.UNKNOWN


def test_no_changed_byte_passes(whole, unsigned):
    positions = Random(0).sample(range(len(unsigned)), 12)
    assert {verify(with_changed_byte(whole, position), "it").state for position in [*positions, len(whole) - 40]} == {
        State.ALTERED
    }


@pytest.mark.parametrize("alter", [with_appended_page, lambda pdf: pdf + b"more", lambda pdf: pdf[:-300]])
def test_anything_added_or_cut_is_altered(whole, alter):
    assert verify(alter(whole), "it").state is State.ALTERED


def test_what_cannot_be_signed_is_refused(half, certificates):
    for pdf, role, cause in (
        (half, "applicant", "nothing left"),
        (half, "planner", "no line"),
        (with_appended_page(half), "engineer", "altered"),
    ):
        with pytest.raises(InputError, match=cause):
            signed_by(pdf, certificates, role)
    with pytest.raises(InputError, match="draft"):
        signed_by(render(Printout(Typist().book, REPORT), 1, bytes), certificates, "applicant")


@pytest.mark.parametrize(
    ("name", "others"), [("Example J. Engineer, P.E.", []), ("Example Planner", ["Example Engineer"])]
)
def test_a_certificate_in_another_name_is_noticed(unsigned, name, others):
    assert read_embedded(CATALOG, unsigned, "it").other_names(["worksheet-5-engineer"], name) == others


def test_a_wrong_password_and_a_wrong_file_are_told_apart(certificates):
    with pytest.raises(InputError, match=r"password .* is wrong"):
        signing.load_signer(certificates["planner"], "guess")
    with pytest.raises(InputError, match=r"not a \.p12"):
        signing.load_signer(certificates["planner"].with_suffix(".crt"), PASSWORD)


@pytest.mark.skipif(not shutil.which("pdfsig"), reason="needs poppler")
def test_poppler_agrees(whole, tmp_path):
    (path := tmp_path / "signed.pdf").write_bytes(whole)
    assert (
        subprocess.run(["pdfsig", "-nocert", path], capture_output=True, text=True).stdout.count("Signature is Valid")
        == 2
    )


def enter(workbook, record, field, text):
    workbook.apply(Edit(workbook.book, "Edit").enter(record, field, text))


def keep(workbook, pdf):
    workbook.apply(filings.keep_pdf(workbook.book, "signed.pdf", pdf), undoable=False)


def changes(workbook):
    return [str(each) for each in next(iter(filings.out_of_date(workbook.book, workbook.store.file).values()))]


def test_a_filing_is_kept_unchanged_and_signing_goes_on_from_it(dairy, half):
    keep(dairy, half)
    keep(dairy, half)
    (filing,) = dairy.book.rows(Filing)
    assert (filing.signing.value, filing.signed_by.value, dairy.done) == (Signing.DIGITAL, "Example Applicant", [])
    assert dairy.store.file(filings.file_of(filings.signed_so_far(dairy.book, REPORT, dairy.store.file)).sha256) == half


def test_only_an_edit_to_what_was_printed_puts_it_out_of_date(dairy, whole):
    book = dairy.book
    keep(dairy, whole)
    enter(dairy, book.form(Applicant), Applicant.phone, "920-555-0199")
    enter(dairy, book.slot(Answer, "2"), Answer.note, "A private note")
    enter(dairy, book.form(Timeline), Timeline.filed, "12/2/2026")
    assert (changes(dairy), filings.current_revision(book, REPORT, dairy.store.file)) == ([], 1)
    enter(dairy, book.slot(AnimalLot, book.called(Structure, "Heifer lot")[0]), AnimalLot.phosphorus, "9")
    enter(dairy, ManurePile.of({}), ManurePile.name, "Second stack")
    assert changes(dairy) == [
        "Animal lots · Heifer lot, BARNY phosphorus: 8.4 → 9",
        "Manure piles · Second stack, Pile: blank → Second stack",
    ]
    assert filings.current_revision(book, REPORT, dairy.store.file) == 2
    dairy.undo()
    dairy.undo()
    assert changes(dairy) == []


def test_an_ink_scan_belongs_to_the_revision_that_was_printed(dairy, unsigned):
    dairy.apply(
        filings.keep_scan(dairy.book, read_embedded(CATALOG, unsigned, "it"), "scan.jpg", scan := image_bytes("JPEG"))
    )
    (filing,) = dairy.book.rows(Filing)
    assert (filing.signing.value, dairy.store.file(filings.file_of(filing).sha256), changes(dairy)) == (
        Signing.INK,
        scan,
        [],
    )


def test_other_pdfs_are_not_kept(dairy, blank, whole):
    for workbook, pdf, cause in (
        (blank, whole, "different workbook"),
        (dairy, pdf_bytes(), "scan"),
        (dairy, with_appended_page(whole), "altered"),
    ):
        with pytest.raises(InputError, match=cause):
            keep(workbook, pdf)


def test_signing_and_verifying_load_no_http_client():
    code = "import sys; import reports.signatures.pades; print([name for name in sys.modules if 'aiohttp.' in name])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.stdout == "[]\n", done.stderr
