"""A septage hauler's job, from an empty workbook to a signed annual report."""

import pypdfium2
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.model.book import Settings
from core.rules.verdicts import Status
from tools.example_files import paper
from worksheets.septage.calc.annual import applied, hauled_elsewhere
from worksheets.septage.calc.loads import remembered
from worksheets.septage.calc.waiting_periods import waits_on
from worksheets.septage.pages.daily_log import standing
from worksheets.septage.records.annual import Year
from worksheets.septage.records.business import Business, Outlet, Vehicle
from worksheets.septage.records.loads import LimeReceipt, Load, NextLoad
from worksheets.septage.records.sites import Approval, Request, SeptageField
from worksheets.septage.rules.next_load import fit_on
from worksheets.shared.site.people import Applicant


def add(user, kind, keys):
    user.go_to_table(kind)
    user.type(keys)
    return user.book.rows(kind)[-1]


def describe_the_business(user, scan):
    user.visit("overview")
    assert user.page.focus_on(user.book.form(Settings).as_of.place.key)
    user.type("1/10/2026\t")
    assert user.book.as_of.text == "Jan 10, 2026"
    user.fill(user.book.form(Applicant), legal_name="Example Septic LLC")
    own = user.book.form(Business)
    user.fill(own, farmer="n", license="SY-0000", operator="Example Applicant", certificate="00000")
    add(user, Vehicle, "Truck 1\tExample Driver\tn\n")
    add(user, Outlet, "Example Plant\tT\tWI-0000001\n")
    user.attach(add(user, LimeReceipt, "4/1/2025\tExample Supply\t500\n").copy, scan)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):  # In a table, Space opens a menu that begins with "Attach…".
        QTest.keyClick(QApplication.activePopupWidget(), key)


def have_a_site_approved(user, scan):
    site = add(user, SeptageField, "East\t6\tL\n")
    user.fill(site, methods="Su; Inj", slope=2, texture="Silt l", crop="Corn", need=150, other_n=0)
    user.fill(site, bedrock=10, water_table=60, permeability=2, surface_permeability=1, clear=2000)
    user.fill(site, farmland="y", dry="y", unburdened="y")
    request = user.book.slot(Request, site)
    user.fill(request, landowner="Example Farms LLC", location="Example County, section 11", accepted="3/1/2025")
    for name in ("map", "soil_map", "evaluation", "ownership", "acceptance", "form"):
        user.attach(getattr(request, name), scan)
    user.fill(user.book.slot(Approval, site), sent="3/3/2025", approved="3/20/2025", number="1", county_program="n")
    return site


def ask_before_unloading(user, site):
    load = user.book.form(NextLoad)
    user.fill(load, disposed="6/2/2025", waste="H", gallons=2600, method="Inj", wintry="n", width=10)
    fit = fit_on(user.book, site)
    # 2,600 gal at 13,000 gal an acre a week need 0.2 acre: 8,712 sq ft, or 872 ft of a 10 ft pass.
    assert (fit.status, fit.rate.value, fit.length.value) == (Status.MET, 13_000, 872), fit.words


def key_in_the_loads(user):
    stop = "6/2/2025\t100 Example Road\tTruck 1\t2600\t\t\t8:00\tExample Household\tCottage\tH\n"
    first = add(user, Load, stop)
    user.fill(first, disposed="6/2/2025", disposed_at="9:00", site="E", acres=0.5, strip="A", method="Inj")
    user.fill(first, pathogens="S", vectors="Inj", wintry="n", fit="y", ponded="n")

    limed = add(user, Load, "6/2/2025\t100 E\tT\t2600\t\t\t10:00\t\t\tH\n")
    assert limed.location.value == "100 Example Road"
    assert remembered(user.book, limed, Load.customer).value == "Example Household"
    user.fill(limed, disposed="6/2/2025", disposed_at="11:00", site="E", acres=0.5, strip="B", method="S")
    user.fill(limed, pathogens="L", vectors="L", wintry="n", fit="y", ponded="n", minutes=35)
    user.fill(limed, first_ph=12.6, first_temperature=20, second_ph=12.4, second_temperature=20)

    hauled = add(user, Load, "12/1/2025\t100 E\tT\t900\t\t\t8:00\t\t\tH\n")
    user.fill(hauled, disposed="12/1/2025", disposed_at="9:00", outlet="E")
    user.click(f"Repeat the last load: {user.book.name(hauled)}")
    again = user.book.rows(Load)[3]
    assert (again.gallons.value, again.outlet.value, again.serviced_at.value) == (900, hauled.outlet.value, None)
    user.fill(again, serviced_at="10:00", disposed_at="11:00")
    assert [standing(user.book, row).status for row in user.book.rows(Load)] == [Status.MET] * 4


def try_to_delete_a_load(user):
    user.go(user.book.rows(Load)[-1].serviced)
    user.click("Delete selected rows")
    assert "kept for 5 years" in user.told()
    assert len(user.book.rows(Load)) == 4


def sign(user, certificate):
    user.visit("reports")
    user.wait_until(lambda: user.page.standing.text() != "")
    assert user.page.report.name.startswith("septage-annual")
    user.sign(certificate)


def test_a_year_of_septage_is_logged_and_its_report_signed(user, tmp_path, certificates, headland):
    (scan := tmp_path / "scan.pdf").write_bytes(paper("Papers", "A stand-in for maps, forms and receipts."))
    user.paths.append(tmp_path / "septage")
    user.click("New septage workbook…")
    describe_the_business(user, scan)
    site = have_a_site_approved(user, scan)
    ask_before_unloading(user, site)
    key_in_the_loads(user)
    # The 30 days after June 2 end on July 2.
    assert waits_on(user.book, site)["any-crop"] == "Jul 3, 2025"
    try_to_delete_a_load(user)
    user.fill(user.book.slot(Year, "2025"), all_logged="y")
    assert (applied(user.book).value, hauled_elsewhere(user.book).value) == (2 * 2600, 2 * 900)

    sign(user, certificates["applicant"])
    user.paths.append(pdf := tmp_path / "annual.pdf")
    user.click("Save PDF…")
    assert headland("verify", pdf).status == 0
    text = " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf.read_bytes()))
    assert "DRAFT" not in text
    assert [
        words for words in ("Example Septic LLC", "WI-0000001", "5,200", "1,800", "7,000") if words not in text
    ] == []
