"""My practice: entered once, copied into a workbook only on request, and printed as its letterhead."""

from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin
from pypdfium2 import raw
from PySide6.QtWidgets import QPushButton

from core.errors import InputError
from core.files.pdfium import open_pdf
from core.storage.workbook import Workbook
from reports.documents.catalog import reports_of
from reports.documents.embedded import read_embedded
from reports.documents.printout import Printout
from reports.filing import filings
from reports.filing.practice import Practice, keep_practice, logo_from, my_practice
from reports.filing.rechecking import _reprint, recheck
from reports.pdf.document import render
from tests.support import page_texts, pdf_bytes
from ui.widgets.practice import PersonPicker
from worksheets.catalog import CATALOG
from worksheets.shared.site.people import Engineer, Planner
from worksheets.shared.site.practice import Firm, Person

FIRM = "Sample Consulting LLC"
CONTACT = {"address": "1 Sample Road, Sample, WI", "phone": "608-555-0100"}


def picture(size=(300, 100), color=(200, 0, 0, 255)):
    """A block of color in a transparent margin, with a note that must not leave the user's computer."""
    image, note = Image.new("RGBA", (size[0] + 40, size[1] + 40)), PngImagePlugin.PngInfo()
    image.paste(color, (20, 20, size[0] + 20, size[1] + 20))
    note.add_text("Author", "Hidden Designer")
    image.save(stream := BytesIO(), "PNG", pnginfo=note)
    return stream.getvalue()


def sample(name=FIRM, logo=None):
    people = [
        Person.new(name="Sample Planner", roles=["planner"], planner_credential="sssa-soil-scientist"),
        Person.new(name="Sample Practitioner", roles=["engineer"], engineer_credential="practitioner"),
    ]
    return Practice(Firm.new(name=name, **CONTACT), people).with_logo(logo_from("a.png", logo or picture()))


def pictures_on_first_page(pdf):
    with open_pdf(pdf) as document:
        return [each.get_bounds() for each in document[0].get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])]


def exported(headland, path):
    pdf = path.with_suffix(".pdf")
    assert headland("export", path, pdf).err == ""
    return pdf.read_bytes()


def give_letterhead(path, practice):
    with closing(Workbook(path, CATALOG)) as workbook:
        workbook.apply(practice.letterhead_edit(workbook.book))


@pytest.mark.parametrize("program", CATALOG.programs)
def test_a_new_workbook_prints_the_letterhead_on_another_computer(headland, home, tmp_path, program):
    keep_practice(sample())
    headland("new", path := tmp_path / "new.headland", "--program", program)
    (home / "practice.json").unlink()
    assert [each for each in (b"Sample Planner", b"Hidden Designer") if each in path.read_bytes()] == []
    with closing(Workbook(path, CATALOG)) as workbook:
        for report in reports_of(workbook.book):
            pdf = render(Printout(workbook.book, report), 1, workbook.store.file)
            pages = page_texts(pdf)
            assert pages[0].startswith(f"{FIRM} {CONTACT['address']} {CONTACT['phone']}"), report.name
            assert len(pictures_on_first_page(pdf)) == 1
            assert "logo" not in " ".join(pages) and "Preparing firm" not in " ".join(pages)
            assert read_embedded(CATALOG, pdf, "a.pdf").book.form(Firm).name.value == FIRM


def test_examples_json_and_existing_workbooks_take_nothing(headland, dairy_path, tmp_path):
    keep_practice(sample())
    headland("new", example := tmp_path / "example.headland", "--example", "dairy")
    headland("export", dairy_path, json := tmp_path / "dairy.json")
    headland("new", remade := tmp_path / "remade.headland", "--from", json)
    for path in (example, remade, dairy_path):
        Workbook(path, CATALOG).close()
        assert b"Sample " + b"Consulting" not in path.read_bytes()
    assert FIRM not in " ".join(page_texts(exported(headland, dairy_path)))


@pytest.mark.parametrize(("size", "drawn"), [((2000, 100), (190, 9.5)), ((100, 300), (18, 54))], ids=["wide", "tall"])
def test_a_logo_keeps_its_shape(headland, blank_path, size, drawn):
    give_letterhead(blank_path, sample(logo=picture(size)))
    ((left, bottom, right, top),) = pictures_on_first_page(exported(headland, blank_path))
    assert (right - left, top - bottom) == pytest.approx(drawn, abs=0.1)


@pytest.mark.parametrize(
    ("content", "words"),
    [(picture(color=(255, 255, 255, 255)), "invisible"), (pdf_bytes(), "is a PDF"), (picture()[:120], "damaged")],
    ids=["white", "pdf", "cut short"],
)
def test_a_logo_that_cannot_be_printed_is_refused(content, words):
    with pytest.raises(InputError, match=words):
        logo_from("logo", content)


def test_a_new_letterhead_outdates_a_kept_filing_and_leaves_it_alone(headland, dairy_path):
    give_letterhead(dairy_path, sample())
    pdf = exported(headland, dairy_path)
    with closing(Workbook(dairy_path, CATALOG)) as workbook:
        book, read = workbook.book, workbook.store.file
        workbook.apply(filings.keep_pdf(book, "kept.pdf", pdf))
        assert not any(filings.out_of_date(book, read).values())
        workbook.apply(sample("Renamed LLC").letterhead_edit(book))
        ((id, (change,)),) = filings.out_of_date(book, read).items()
        assert (change.old, change.new) == (FIRM, "Renamed LLC")
        assert read(filings.file_of(book.get(filings.Filing, id)).sha256) == pdf


def test_a_reviewers_practice_is_on_the_letters_and_not_on_the_filing(headland, dairy_path, tmp_path):
    give_letterhead(dairy_path, sample())
    pdf = exported(headland, dairy_path)
    keep_practice(sample("Sample County Zoning"))
    review = recheck("a.pdf", pdf)
    assert (review.book.form(Firm).name.value, review.disagreements) == (FIRM, [])
    letter, notice = tmp_path / "letter.pdf", tmp_path / "notice.pdf"
    headland("review", dairy_path.with_suffix(".pdf"), "--letter", letter, "--notice", notice)
    for each in (letter.read_bytes(), notice.read_bytes()):
        assert page_texts(each)[0].startswith("Sample County Zoning") and pictures_on_first_page(each)
    headland("review", dairy_path.with_suffix(".pdf"), "--letter", letter, "--set", "Office=Sample Town")
    assert page_texts(each := letter.read_bytes())[0].startswith("Sample Town Date") and not pictures_on_first_page(
        each
    )


def test_a_filing_is_reprinted_from_its_data_without_the_logos_file(headland, dairy_path):
    give_letterhead(dairy_path, sample())
    pdf = exported(headland, dairy_path)
    reprint = _reprint(read_embedded(CATALOG, pdf, "a.pdf"))
    assert page_texts(reprint)[0].startswith(FIRM) and not pictures_on_first_page(reprint)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda text: text[:200], id="cut short"),
        pytest.param(lambda text: text.replace("practitioner", "wizard"), id="unknown credential"),
        pytest.param(lambda text: text.replace('"iVBOR', '"AAAAA'), id="changed logo"),
    ],
)
def test_a_damaged_practice_is_named_and_not_lost(headland, home, tmp_path, damage):
    keep_practice(sample())
    (stored := home / "practice.json").write_text(damaged := damage(stored.read_text("utf-8")), "utf-8")
    result = headland("new", tmp_path / "new.headland", "--program", "siting")
    assert (result.status, "practice.json" in result.err, stored.read_text("utf-8")) == (0, True, damaged)
    keep_practice(sample("Again LLC"))
    assert [each.read_text("utf-8") for each in home.glob("practice damaged *")] == [damaged]
    assert my_practice().firm.name.value == "Again LLC"


def test_the_practice_is_entered_on_the_first_screen_and_heads_a_new_workbook(user, tmp_path):
    (logo := tmp_path / "logo.png").write_bytes(picture())

    def person(dialog):
        user.click("OK", dialog)
        assert "name" in user.told()
        dialog.name.setText("Sample Engineer")
        dialog.roles["engineer"].click()
        dialog.engineer.setCurrentText("Registered professional engineer")
        dialog.license.setText("E-12345")
        user.click("OK", dialog)

    def practice(dialog):
        user.paths.append(logo)
        user.click("Choose a picture…", dialog)
        user.click("Save", dialog)
        assert "firm's name" in user.told()
        dialog.lines[Firm.name].setText(FIRM)
        user.activate = lambda: None
        user.in_dialog(lambda: user.click("Add a person…", dialog), person)
        del user.activate
        user.click("Save", dialog)

    user.in_dialog(lambda: user.click("My practice…"), practice)
    assert [(each.name.value, each.license.value) for each in my_practice().people] == [("Sample Engineer", "E-12345")]
    user.paths.append(tmp_path / "new.headland")
    user.window.new_workbook("siting")
    assert user.book.form(Firm).name.value == FIRM and user.book.form(Firm).logo.value


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (Planner, {"name": "Sample Planner", "credential": "sssa-soil-scientist", "firm": FIRM, **CONTACT}),
        (Engineer, {"name": "Sample Practitioner", "credential": "practitioner", "firm": FIRM, "license": None}),
    ],
)
def test_picking_a_person_is_one_step_of_undo(user, dairy_path, kind, expected):
    keep_practice(sample())
    form = user.open(dairy_path).book.form(kind)
    before = dict(form.values)
    user.go(form.name)
    picker = next(each for each in user.page.findChildren(PersonPicker) if each.isVisible())
    user.click("Pick from My practice…", picker)
    (offered,) = picker.menu.actions()
    offered.trigger()
    picker.menu.close()
    assert {name: form.values.get(name) for name in expected} == expected
    user.window.session.undo()
    assert form.values == before


def test_the_reports_page_offers_the_letterhead(user, blank_path):
    keep_practice(sample())
    firm = user.open(blank_path).book.form(Firm)
    user.visit("reports")
    assert firm.is_blank
    user.click("Use my letterhead")
    assert firm.phone.value == CONTACT["phone"]

    def new_phone(dialog):
        dialog.lines[Firm.phone].setText("608-555-0199")
        user.click("Save", dialog)

    user.in_dialog(lambda: user.choose("Tools", "My practice"), new_phone)
    assert firm.phone.value == CONTACT["phone"]
    user.click("Update the letterhead")
    assert firm.phone.value == "608-555-0199"
    user.click("Remove")
    assert user.book.rows(Firm) == []


def test_a_filing_under_review_is_offered_nobody(user, headland, dairy_path):
    exported(headland, dairy_path)
    keep_practice(sample())
    user.open(dairy_path.with_suffix(".pdf")).go(user.book.form(Planner).name)
    assert not [each for each in user.page.findChildren(QPushButton) if each.isVisible() and "practice" in each.text()]
