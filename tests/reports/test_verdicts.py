"""What counts as an alteration after signing, and what does not."""

from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

import pytest
from pyhanko.pdf_utils import generic
from pypdf import PdfWriter

from core.errors import InputError
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.filing import signing, verifying
from reports.filing.verifying import State, read_certificates, verify
from reports.pdf.document import render
from reports.signatures import pades
from reports.signatures.names import same_person
from tests.support import PASSWORD, dairy_content, page_texts
from tools.entry import Typist

SIGNED = Path(__file__).parent / "signed"
APPLICANT, ENGINEER = "worksheet-5-applicant", "worksheet-5-engineer"
MARGIN, BODY = (2, 2, 40, 20), (50, 200, 550, 700)


@pytest.fixture(scope="module")
def sign(certificates):
    return lambda pdf, line, role: signing.sign(pdf, [line], signing.load_signer(certificates[role], PASSWORD))


@pytest.fixture(scope="module")
def unsigned():
    farm = Typist(dairy_content())
    return render(Printout(farm.book, REPORTS["worksheet-5"]), 1, farm.files.__getitem__)


@pytest.fixture(scope="module")
def half(unsigned, sign):
    return sign(unsigned, APPLICANT, "applicant")


@pytest.fixture(scope="module")
def whole(half, sign):
    return sign(half, ENGINEER, "engineer")


def updated(pdf, change):
    change(writer := pades.IncrementalPdfFileWriter(BytesIO(pdf)))
    writer.write(output := BytesIO())
    return output.getvalue()


def saved_whole(pdf):
    PdfWriter(clone_from=BytesIO(pdf)).write(output := BytesIO())
    return output.getvalue()


def without_last_field(writer):
    fields = writer.root["/AcroForm"]["/Fields"]
    fields.pop()
    writer.update_container(fields)


def without_form(writer):
    del writer.root["/AcroForm"]
    writer.update_root()


def with_field(pdf, box):
    spec = pades.fields.SigFieldSpec("County", box=box)
    return updated(pdf, lambda writer: pades.fields.append_signature_field(writer, spec))


def with_entry(pdf, line, key, value):
    def change(writer):
        (field,) = (ref for name, _, ref in pades.fields.enumerate_sig_fields(writer) if name == line)
        field.get_object()[key] = value
        writer.mark_update(field)

    return updated(pdf, change)


@pytest.mark.parametrize("padding", [b"\0" * 5000, b"\r\n \t" * 600, b"\x1a"], ids=["nul", "whitespace", "end mark"])
def test_padding_is_no_alteration(whole, padding):
    assert verify(whole + padding, "it").state is State.UNKNOWN


def test_a_padded_pdf_takes_its_next_signature(half, sign):
    signed = sign(padded := half + b"\0" * 5000, ENGINEER, "engineer")
    assert signed.startswith(padded) and verify(signed, "it").state is State.UNKNOWN


def test_a_line_whose_field_was_deleted_before_signing_is_unsigned(unsigned, sign):
    pdf = sign(saved_whole(updated(unsigned, without_last_field)), APPLICANT, "applicant")
    assert [(each.name, each.state) for each in verify(pdf, "it").lines] == [
        (APPLICANT, State.UNKNOWN),
        (ENGINEER, State.UNSIGNED),
    ]
    with pytest.raises(InputError, match="no empty field"):
        sign(pdf, ENGINEER, "engineer")


def test_a_field_that_an_editor_added_before_signing_is_not_a_line(unsigned, sign):
    pdf = sign(sign(saved_whole(with_field(unsigned, MARGIN)), APPLICANT, "applicant"), ENGINEER, "engineer")
    assert verify(pdf, "it").state is State.UNKNOWN


def test_removing_the_signatures_is_an_alteration(whole):
    result = verify(updated(whole, without_form), "it")
    assert (result.state, result.signed_version) == (State.ALTERED, whole)


def test_a_file_that_was_cut_short_offers_the_last_whole_version(half, whole):
    result = verify(whole[:-300], "it")
    assert (result.state, result.signed_version) == (State.ALTERED, half) and "cut short" in result.changes[0]


def test_saving_a_signed_pdf_whole_is_explained(whole):
    result = verify(saved_whole(whole), "it")
    assert (result.state, result.signed_version) == (State.ALTERED, None) and "PDF editor" in result.changes[0]


@pytest.mark.parametrize("box", [None, MARGIN, BODY])
def test_an_empty_field_that_was_added_is_not_a_line(whole, box):
    result = verify(with_field(whole, box), "it")
    assert (result.state, [line.name for line in result.lines]) == (State.UNKNOWN, [APPLICANT, ENGINEER])
    assert "County" in result.notes[0]


@pytest.mark.parametrize(("box", "state"), [(None, State.UNKNOWN), (MARGIN, State.UNKNOWN), (BODY, State.ALTERED)])
def test_an_added_signature_may_cover_only_blank_paper(whole, sign, box, state):
    assert verify(sign(with_field(whole, box), "County", "planner"), "it").state is state


def test_a_stamp_that_shows_only_in_print_is_an_alteration(whole, sign):
    printed_only = with_entry(with_field(whole, BODY), "County", "/F", generic.NumberObject(36))
    assert verify(sign(printed_only, "County", "planner"), "it").state is State.ALTERED


def test_a_box_cannot_be_enlarged_before_it_is_signed(half, sign):
    moved = with_entry(half, ENGINEER, "/Rect", generic.ArrayObject(map(generic.NumberObject, BODY)))
    result = verify(sign(moved, ENGINEER, "engineer"), "it")
    assert (result.state, result.signed_version) == (State.ALTERED, half)


def test_a_signature_cannot_be_hidden(whole):
    assert verify(with_entry(whole, APPLICANT, "/F", generic.NumberObject(2)), "it").state is State.ALTERED


def test_validation_data_is_no_alteration(whole, certificates):
    certs = read_certificates([certificates["applicant"].with_suffix(".crt")])
    pades.validation.DocumentSecurityStore.add_dss(stream := BytesIO(whole), None, certs=certs)
    assert len(stream.getvalue()) > len(whole) and verify(stream.getvalue(), "it").state is State.UNKNOWN


def test_a_certificate_that_has_expired_since_is_explained(whole, certificates, monkeypatch):
    class Later(datetime):
        @classmethod
        def now(cls, tz=UTC):
            return datetime.now(tz) + timedelta(days=36500)

    monkeypatch.setattr(verifying, "datetime", Later)
    result = verify(whole, "it", read_certificates(path.with_suffix(".crt") for path in certificates.values()))
    assert result.state is State.TRUSTED
    assert "expired on" in result.notes[0] and "It was valid at the time of signing" in result.notes[0]


def test_a_stamp_over_the_page_is_an_alteration(headland, tmp_path):
    trust = ("--trust", SIGNED / "operator.crt", "--json")
    assert headland("verify", SIGNED / "covered-original.pdf", *trust).json["status"] == "trusted"
    result = headland(
        "verify", SIGNED / "covered-after-signing.pdf", *trust, "--save-signed", out := tmp_path / "a.pdf"
    )
    assert (result.status, result.json["status"]) == (1, "altered") and "page 1" in result.json["changes"][0]
    assert out.read_bytes() == (SIGNED / "covered-original.pdf").read_bytes()


def test_a_document_timestamp_is_not_a_line(headland):
    result = headland("verify", SIGNED / "timestamped.pdf", "--json")
    assert (result.status, [each["line"] for each in result.json["lines"]]) == (0, [APPLICANT, ENGINEER])


def test_a_comment_is_named_and_the_signed_version_is_offered(headland, user, tmp_path):
    result = headland("verify", commented := SIGNED / "commented-after-signing.pdf")
    assert result.status == 1 and "A comment was added on page 1." in result.out and "--save-signed" in result.out
    user.open(commented).paths.append(out := tmp_path / "signed.pdf")
    user.click("Save the version that was signed…")
    assert headland("verify", out).status == 0


@pytest.mark.parametrize("name", ["covered-after-signing", "pages-fail-data-pass", "timestamped"])
def test_a_filing_with_an_objection_is_never_said_to_have_nothing_open(headland, user, name):
    result = headland("review", path := SIGNED / f"{name}.pdf")
    assert result.status == 1 and "Nothing is open" not in result.out
    assert not user.open(path).window.open.panel.isVisible()


def test_a_sound_filing_has_nothing_open(headland, user):
    result = headland("review", path := SIGNED / "covered-original.pdf")
    assert result.status == 0 and "Nothing is open" in result.out
    assert user.open(path).window.open.panel.isVisible()


def test_a_signer_who_is_not_the_person_named_is_an_open_item(headland, whole, tmp_path):
    (path := tmp_path / "filing.pdf").write_bytes(whole)
    result = headland("review", path, "--json", "--letter", letter := tmp_path / "letter.pdf")
    assert (result.status, result.json["wrong_signers"]) == (
        1,
        [{"line": APPLICANT, "role": "applicant", "signer": "Example Applicant", "named": "Example Operator"}],
    )
    assert "not yet complete" in page_texts(letter.read_bytes())[0]
    assert "Nothing is open" not in headland("review", path).out


@pytest.mark.parametrize(
    ("printed", "certificate", "same"),
    [
        ("Example Engineer", "Dr. Example Q. Engineer, P.E.", True),
        ("Example Engineer PE", "ENGINEER, EXAMPLE", True),
        ("Éxample Peña", "Example Pena", True),
        ("Example Q. O'Engineer Jr.", "Example Quality OEngineer", True),
        ("Ex Li", "Li Ex", True),
        ("E. Engineer", "Example Engineer", True),
        ("E.Q. Engineer, P.E.", "Example Q. Engineer", True),
        ("Example Engineer, P.E., S.E. (WI 12345)", "Example Q. Engineer", True),
        ("Example Operator, Managing Member", "Example Q. Operator", True),
        ("Example Van Der Operator", "Example Vanderoperator", True),
        ("Example Dairy, L.L.C.", "Example Dairy LLC", True),
        ("S. Engineer", "Example Engineer", False),
        ("Example E.", "Example Engineer", False),
        ("Example Operator", "Example Operator Farms LLC", False),
        ("Example Van Operator", "Van Operator", False),
        ("Made Up, Example", "Made Up, Sample", False),
        ("Example Engineer, Jr.", "Example Engineer, III", False),
        ("Example Engineer", "Engineer", False),
        ("Example Engineer", "Mr. Engineer, P.E.", False),
        ("Example Engineer", "Sample Engineer", False),
        ("Ex Li", "Sa Li", False),
        ("Example A. Engineer", "Example B. Engineer", False),
        ("Example Engineer Jr.", "Example Engineer Sr.", False),
        ("Example Engineer", "", False),
        ("", "", False),
    ],
)
def test_names(printed, certificate, same):
    assert same_person(printed, certificate) is same_person(certificate, printed) is same
