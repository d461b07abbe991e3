"""A person or an address is entered once, and what was not typed shows as such."""

import pytest
from PySide6.QtWidgets import QLabel

from core.model.edits import Edit
from core.values.traced import Traced
from ui.widgets.blocks import InputLine
from ui.widgets.practice import PersonPicker
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Engineer, Entity, Owner
from worksheets.siting.records.application import ResponsePlan


def put(workbook, *records):
    workbook.apply(Edit(workbook.book, "Enter").put(*records))
    return workbook.book


def test_details_follow_the_name(blank):
    pat = Owner.new(name="Pat Example", position="Manager")
    book = put(blank, Applicant.new(contact="Pat Example", phone="555-0100", signer="pat example"), pat)
    applicant, public, (owner,) = book.form(Applicant), book.form(ResponsePlan), book.rows(Owner)
    assert (owner.phone.value, applicant.signer_title.value) == ("555-0100", "Manager")
    assert (public.contact.value, public.contact_phone.value) == ("Pat Example", "555-0100")
    blank.apply(Edit(book, "").set(applicant, Applicant.signer, "Lee").set(public, ResponsePlan.contact, "Lee"))
    assert book.form(Applicant).signer_title.is_blank
    assert book.form(ResponsePlan).contact_phone.is_blank


def test_only_an_individual_is_their_own_contact_and_signer(blank):
    for entity, expected in (("individual", "Pat Example"), ("llc", None)):
        applicant = put(blank, Applicant.new(legal_name="Pat Example", entity=entity)).form(Applicant)
        assert applicant.contact.value == applicant.signer.value == expected
        assert applicant.signer_title.value == (expected and "Applicant")
    agent = Applicant.new(legal_name="Pat Example", entity="individual", signer="Lee Example")
    assert put(blank, agent).form(Applicant).signer_title.is_blank


def test_the_business_address_is_the_facilitys_only_when_that_is_said(blank):
    put(blank, Site.new(street="1 Example Road", municipality="Example", county="Dane", zip="53000"))
    put(blank, Owner.new(name="Pat"), Owner.new(name="Lee"))
    assert put(blank, Applicant.new(contact="Pat")).form(Applicant).county.is_blank
    book = put(blank, Applicant.new(contact="Pat", at_facility=True))
    assert book.form(Applicant).county.value == "Dane"
    assert [each.address.value for each in book.rows(Owner)] == ["1 Example Road, Example, WI 53000", None]


def test_picking_another_contact_moves_the_last_ones_phone_and_shows_the_source(user, blank_path):
    user.open(blank_path)
    user.fill(user.book.form(Applicant), contact="Pat Example", phone="555-0100", email="pat@example.com")
    user.click("Add Pat Example as an owner or officer")
    user.window.session.apply(Edit(user.book, "").put(Owner.new(name="Lee Example", phone="555-0199")))
    user.go(user.book.form(Applicant).contact)
    picker = next(each for each in user.page.findChildren(PersonPicker) if each.isVisible())
    user.click("Pick a person…", picker)
    (offered,) = picker.menu.actions()
    offered.trigger()
    picker.menu.close()
    user.window.session.settle()
    applicant = user.book.form(Applicant)
    assert (applicant.contact.value, applicant.phone.value, applicant.email.value) == ("Lee Example", "555-0199", None)
    assert [each.phone.value for each in user.book.rows(Owner)] == ["555-0100", "555-0199"]
    assert user.book.form(ResponsePlan).contact_phone.value == "555-0199"

    def notes():
        return [each.text() for each in user.page.findChildren(QLabel) if each.isVisible()]

    assert "From Lee Example's “Phone”." in notes()
    user.enter(applicant.phone, "555-0111")
    user.window.session.settle()
    assert "From Lee Example's “Phone”." not in notes()
    assert user.book.form(Applicant).phone.value == "555-0111"


def test_typing_somebody_elses_name_clears_the_details_and_a_correction_does_not(user, dairy_path):
    user.open(dairy_path)
    for form, name, detail in (
        (Engineer, Engineer.name, Engineer.license),
        (Applicant, Applicant.contact, Applicant.email),
    ):
        record = user.book.form(form)
        before = detail.raw(record)
        user.enter(name.of(record), name.raw(record) + "r, P.E.")
        assert detail.raw(record) == before is not None
        user.enter(name.of(record), "Example Newcomer")
        assert detail.raw(record) is None
        user.window.session.undo()
        assert detail.raw(record) == before


def test_a_phone_typed_for_the_public_contact_keeps_its_name(user, blank_path):
    user.open(blank_path)
    records = Applicant.new(contact="Pat Example"), ResponsePlan.new(contact_phone="555-0100")
    user.window.session.apply(Edit(user.book, "").put(*records))
    user.enter(user.book.form(Applicant).contact, "Lee Example")
    assert user.book.form(ResponsePlan).contact.value == "Pat Example"


@pytest.mark.parametrize(
    ("form", "field", "value", "shown", "accept"),
    [
        (
            Applicant,
            Applicant.at_facility,
            True,
            lambda e: e.buttons[True].isChecked(),
            lambda e: e.buttons[True].click(),
        ),
        (
            Applicant,
            Applicant.entity,
            Entity.LLC,
            lambda e: e.combo.currentText() == "LLC",
            lambda e: e.combo.activated.emit(e.combo.currentIndex()),
        ),
        (
            ResponsePlan,
            ResponsePlan.failure,
            "Stop.",
            lambda e: e.box.placeholderText() == "Stop.",
            lambda e: e.box.setPlainText("Stop."),
        ),
    ],
)
def test_each_editor_shows_a_stand_in_until_it_is_entered(user, blank_path, form, field, value, shown, accept):
    user.open(blank_path)
    record = user.book.form(form)
    entry = field.of(record).otherwise(Traced(value, "the usual answer"))
    line = InputLine(user.window.session, entry)
    line.show_block(entry, {})
    assert shown(line.editor)
    assert line.source.text() == "Filled in: the usual answer."
    accept(line.editor)
    record = user.book.form(form)
    assert field.raw(record) == value
    line.show_block(field.of(record), {})
    assert not line.source.text()


def test_a_filing_holds_what_its_stand_ins_come_from(user, dairy, headland, tmp_path):
    same = {"legal_name": "Example Dairy LLC", "entity": "llc", "at_facility": True}
    put(dairy, Applicant.new(**same, contact="Example Partner", signer="Example Operator"))
    pdf = tmp_path / "application.pdf"
    assert headland("export", dairy.path, pdf, "--report", "application").status == 0
    applicant = user.open(pdf).book.form(Applicant)
    shown = applicant.street.value, applicant.phone.value, applicant.signer_title.value
    assert shown == ("100 Example Road", "920-555-0101", "Manager")
