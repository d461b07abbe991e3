"""A person or an address is entered once, and what was not typed shows as such."""

from PySide6.QtWidgets import QLabel

from core.model.edits import Edit
from ui.widgets.practice import PersonPicker
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Owner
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

    assert "From “Phone (Lee Example)”." in notes()
    user.enter(applicant.phone, "555-0111")
    user.window.session.settle()
    assert "From “Phone (Lee Example)”." not in notes()
    assert user.book.form(Applicant).phone.value == "555-0111"
