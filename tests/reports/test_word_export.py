import re
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.oxml.ns import qn
from PIL import ExifTags, Image

from core.files.attachments import Attachment, digest
from core.model.filings import Filing
from core.values.traced import Traced
from reports.documents import parts
from reports.documents.assembly import Document
from reports.documents.catalog import reports_of
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from reports.word.document import render
from tests.support import dairy_content, page_texts, pdf_bytes
from tools import make_examples
from tools.entry import Typist
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.practice import Firm
from worksheets.siting.records.waste_and_nutrients import Answer

EXAMPLES = {"dairy": make_examples.dairy, "compost": make_examples.compost, "septage": make_examples.septage}


@cache
def exported(example):
    """Each report's printout and Word file, by name."""
    farm = EXAMPLES[example]()
    printouts = {report.name: Printout(farm.book, report) for report in reports_of(farm.book)}
    return {name: (each, render(each, farm.files.__getitem__)) for name, each in printouts.items()}


def word_of(farm, report="application"):
    return render(Printout(farm.book, REPORTS[report]), farm.files.__getitem__)


def opened(content):
    return docx.Document(BytesIO(content))


def squeezed(text):
    return "".join(text.split())


def text_of(content):
    return "".join(each.text or "" for each in opened(content).element.iter(qn("w:t")))


def members(content):
    with ZipFile(BytesIO(content)) as package:
        return {name: package.read(name) for name in package.namelist()}


@pytest.fixture(scope="module")
def in_libreoffice(libreoffice, tmp_path_factory):
    """The text of the pages of each of an example's reports."""

    @cache
    def pages(example):
        folder = tmp_path_factory.mktemp(example)
        for name, (_, content) in exported(example).items():
            (folder / f"{name}.docx").write_bytes(content)
        libreoffice("pdf", folder.glob("*.docx"), folder)
        return {name: page_texts((folder / f"{name}.pdf").read_bytes()) for name in exported(example)}

    return pages


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_report_holds_what_its_parts_say(example):
    for name, (printout, content) in exported(example).items():
        document, text = Document(printout, None), squeezed(text_of(content))
        for part in parts.flattened(document.parts):
            if isinstance(part, parts.Authored):
                said = [part.entry.words(span) for span in part.entry.passage.spans()]
            elif isinstance(part, parts.Table) and not part.rows:
                said = [part.in_place_of_rows]
            elif isinstance(part, parts.Section):
                said = [part.heading + part.citation]
            elif isinstance(part, parts.Photo | parts.Figure):
                said = [document.wording.text(part.caption)] * bool(getattr(part, "pictures", True))
            else:
                cells = (each for each in parts.cells_in(part) if each is not None)
                said = [line for each in cells for line in document.wording.text(each, unit=False).splitlines()]
            assert [each for each in said if squeezed(each) not in text] == [], name


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_style_and_bookmark_exists_and_word_can_hold_each_table(example):
    for name, (_, content) in exported(example).items():
        file = opened(content)
        used = file.element.xpath("//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val")
        assert set(used) <= {style.style_id for style in file.styles}, name
        wanted = re.findall(r"PAGEREF (\w+)", " ".join(file.element.xpath("//w:instrText/text()")))
        assert set(wanted) <= set(file.element.xpath("//w:bookmarkStart/@w:name")), name
        assert all(len(table.columns) <= 63 for table in file.tables), name


@pytest.mark.parametrize("example", EXAMPLES)
def test_libreoffice_opens_every_report_and_numbers_its_pages(example, in_libreoffice):
    for name, pages in in_libreoffice(example).items():
        for number, text in enumerate(pages, 1):
            assert f"Unsigned copy Page {number} of {len(pages)}" in text, name
            assert "page …" not in text and "Reference source not found" not in text, name


def test_the_contents_give_the_right_pages(in_libreoffice):
    pages = in_libreoffice("dairy")["application"]
    lines = re.findall(r"(Worksheet \d · [^.]+?) ?\.{3,} ?(\d+)", pages[1])
    assert len(lines) == 5
    assert all(f"{title} ATCP" in pages[int(number) - 1] for title, number in lines)


def test_a_heading_and_its_opening_lines_stay_with_their_figure():
    paragraphs = opened(exported("compost")["plan-of-operation"][1]).paragraphs
    start = next(
        index for index, each in enumerate(paragraphs) if each.text == "Drawings" and "Heading" in each.style.name
    )
    heading, line, picture = paragraphs[start : start + 3]
    assert picture.style.name == "Picture"
    assert heading.style.paragraph_format.keep_with_next and line.paragraph_format.keep_with_next


def test_no_page_number_is_guessed():
    file = opened(exported("dairy")["application"][1])
    shown = file.element.xpath("//w:r[contains(w:instrText, 'PAGEREF')]/following-sibling::w:r[2]/w:t/text()")
    assert set(shown) == {"…"}
    assert file.settings.element.find(qn("w:updateFields")) is not None


def test_it_is_marked_unsigned_and_has_no_revision():
    printout, content = exported("dairy")["application"]
    text = text_of(content)
    assert text.index("This Word file is unsigned.") < text.index("Contents")
    assert text.count("Do not sign here") == len(printout.signatures) > 0
    assert "Revision" not in text
    assert "These are enclosed in the PDF" in text and "WPDES permit.pdf" in text


def test_headings_and_table_headings_are_words_own():
    file = opened(exported("dairy")["application"][1])
    chapters = [each.text for each in file.paragraphs if each.style.name == "Heading 1"]
    assert "Worksheet 1 · Animal units\tATCP 51.04" in chapters
    herd = next(table for table in file.tables if table.cell(0, 0).text == "Livestock")
    assert len(herd._tbl.xpath("w:tr[1]/w:trPr/w:tblHeader")) == 1


def test_a_map_keeps_its_scale():
    printout, content = exported("dairy")["application"]
    first = next(each for each in parts.flattened(printout.parts) if isinstance(each, parts.Figure))
    picture = next(each for each in opened(content).inline_shapes if each.height.pt > 100)
    # Seven inches between the margins, and four points of paper on each side.
    assert (picture.width.pt, picture.height.pt) == pytest.approx((7 * 72 + 8, first.chart.height + 8), abs=0.5)


def photograph():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "PRIVATE CAMERA"
    Image.effect_noise((300, 200), 40).convert("RGB").save(stream := BytesIO(), "JPEG", exif=exif, comment="PRIVATE")
    return stream.getvalue()


def test_it_holds_only_what_is_printed():
    farm = Typist(dairy_content())
    farm.enter(Answer, question="2", note="PRIVATE NOTE", evidence=farm.attach("PRIVATE.pdf", pdf_bytes("PRIVATE")))
    farm.enter(Firm, name="Example Engineering", logo=farm.attach("logo.jpg", photograph()))
    content = word_of(farm)
    assert "Example Engineering" in text_of(content)
    assert any(name.startswith("word/media/") for name in members(content))
    for name, member in members(content).items():
        assert b"PRIVATE" not in member and b'TargetMode="External"' not in member, name
        assert name.endswith((".xml", ".rels")) or name.startswith("word/media/")
    about = opened(content).core_properties
    assert (about.author, about.last_modified_by, about.comments) == ("", "", "")


def test_a_photo_is_a_numbered_figure_made_of_its_pixels():
    printout, picture = Printout(Typist(dairy_content()).book, REPORTS["worksheet-1"]), photograph()
    files = Traced((Attachment(name="pad.jpg", kind="image", sha256=digest(picture)),))
    printout.parts.append(parts.Photo(files, "The pad"))
    content = render(printout, lambda sha256: picture)
    assert "Figure 1. The pad" in text_of(content)
    (stored,) = (member for name, member in members(content).items() if name.startswith("word/media/"))
    assert Image.open(BytesIO(stored)).size == (300, 200) and b"PRIVATE" not in stored


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        pytest.param("<w:br/> & **Sons**", "<w:br/> & **Sons**", id="markup"),
        pytest.param("Bell\x07 and\x0bnull\x00", "Bell[U+0007] and null[U+0000]", id="control characters"),
        pytest.param("Odd \uffff\ud800", "Odd [U+FFFF][U+D800]", id="no characters at all"),
        pytest.param("Peña 農場", "Peña 農場", id="other scripts"),
    ],
)
def test_text_stays_text(typed, printed):
    printout = Printout(Typist(dairy_content()).book, REPORTS["worksheet-1"])
    printout.heading = typed
    printout.parts.append(parts.Section(typed, [parts.Prose(typed), parts.Facts([parts.Box(typed, "")])], anchor=typed))
    assert text_of(render(printout, {}.__getitem__)).count(printed) == 3


def test_a_draft_says_so_on_every_page():
    farm = Typist(dairy_content())
    assert opened(word_of(farm)).sections[0].header.paragraphs[0].text == ""
    farm.enter(Applicant, **dict.fromkeys(Applicant.fields, ""))
    assert opened(word_of(farm)).sections[0].header.paragraphs[0].text == "DRAFT"


def test_an_untouched_export_is_replaced(headland, dairy_path, tmp_path):
    out = tmp_path / "sheet.docx"
    for number in (1, 4):
        assert headland("export", dairy_path, out, "--report", f"worksheet-{number}").status == 0
        assert f"Worksheet {number}" in opened(out.read_bytes()).core_properties.title


def edited_and_saved(path):
    (file := docx.Document(path)).add_paragraph("An afternoon's work")
    file.save(path)


def changed_in_place(path):
    with ZipFile(path, "a") as package:
        package.writestr("word/comments.xml", "<comments/>")


def given_a_password(path):
    path.write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(1144) + "EncryptedPackage".encode("utf-16-le"))


@pytest.mark.parametrize("change", [edited_and_saved, changed_in_place, given_a_password])
def test_a_file_that_was_worked_on_is_not_overwritten(change, headland, dairy_path, tmp_path):
    command = "export", dairy_path, (out := tmp_path / "sheet.docx"), "--report", "worksheet-1"
    headland(*command)
    change(out)
    theirs, result = out.read_bytes(), headland(*command)
    assert (result.status, out.read_bytes()) == (2, theirs)
    assert "Choose another name" in result.err


def test_the_window_saves_a_word_file_and_issues_no_revision(user, dairy_path, tmp_path):
    user.open(dairy_path)
    user.visit("reports")
    user.paths.append(tmp_path / "application")
    user.click("Save for Word…")
    assert "Worksheet 1" in text_of((tmp_path / "application.docx").read_bytes())
    assert not user.book.rows(Filing)
