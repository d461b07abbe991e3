"""The engineer's job, from an empty workbook to a signed storage design."""

import pypdfium2
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from pytest import approx

from reports.filing.practice import my_practice
from tests.support import image_bytes
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.herd import HerdGroup, Livestock
from worksheets.shared.site.people import Engineer
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import rating
from worksheets.storage.calc.levels import days_of_storage, maximum_operating_level
from worksheets.storage.calc.routing import yearly_volume
from worksheets.storage.records.climate import Climate, Month, Weather
from worksheets.storage.records.construction import Construction
from worksheets.storage.records.soils import LinerCriteria
from worksheets.storage.records.sources import Drainage, Manure, Washwater, WasteEstimate
from worksheets.storage.records.structures import Design, PumpOut, Storage

GALLONS = 1728 / 231


def list_what_goes_in(user):
    book = user.book
    user.fill(book.slot(HerdGroup, Livestock.DAIRY_COWS), head=500)
    user.go_to_table(Structure)
    user.type("Pond\tW\tN\n")
    user.visit("storage-inflows")
    user.click("Add a row for each animal type that has none")
    user.fill(book.rows(Manure)[0], storage="P", confirmed="y", bedding=0)
    user.go_to_table(Washwater)
    user.type("Parlor\tM\t\t5\tP\n")
    user.go_to_table(Drainage)
    user.type("Lot\t\t10,000\tP\t\t100\tP\n")
    user.fill(book.form(Storm), depth=5, source="Example atlas")
    user.go(book.slot(Weather, Month.JANUARY).precipitation)
    user.type("3\n" * 12)
    user.fill(book.form(Climate), source="Example station")
    user.fill(book.form(WasteEstimate), all_listed="y")
    return book.rows(Structure)[0]


def sign(user, certificate):
    user.visit("reports")
    choice = user.page.choice
    for _ in range(choice.findText("Waste storage design") - choice.currentIndex()):
        QTest.keyClick(choice, Qt.Key.Key_Down)
    user.wait_until(lambda: user.page.report.name == "storage-design" and user.page.standing.text() != "")
    QTest.qWait(50)
    user.sign(certificate)


def test_a_pond_is_designed_sized_and_signed(user, tmp_path, certificates, headland):
    user.paths.append(tmp_path / "farm")
    user.click("New siting workbook…")
    book, pond = user.book, list_what_goes_in(user)
    design = book.slot(Design, pond)
    user.fill(design, shape="Rectangular p", measured_at="floor", length=200, width=100, depth=12, slope=3)
    user.fill(design, solids=0, ramps=0, roofed="n")
    user.fill(book.slot(Storage, pond), days_needed=200)

    # Below a level h it holds 20,000 h + 900 h² + 12 h³ ft³. Its rim is 272 ft by 172 ft.
    assert float(rating(user.book, pond).capacity.value) == approx(390_336 * GALLONS, rel=1e-5)
    # Manure at 2.4 ft³ a cow a day, parlor water, and 3 ft of rain on the lot and the pond.
    yearly = (500 * 2.4 * 365 + 3 * (10_000 + 272 * 172)) * GALLONS + 500 * 5 * 365
    assert float(yearly_volume(user.book, pond).value) == approx(yearly, rel=1e-5)
    # 344,872 ft³ below the top foot, less 19,493 of storm rain and 3,969 of storm runoff, leaves 321,409.
    assert maximum_operating_level(user.book, pond).text == "10.46"
    assert days_of_storage(user.book, pond).value == 160

    # At 13.9 ft deep it has 407,903 ft³ of the 408,718 that 200 days need. At 14 ft it has 412,722 of 409,179.
    user.visit("storage-structures")
    user.click("Make Pond's depth 14.0 ft")
    for month in (Month.APRIL, Month.OCTOBER):
        user.fill(user.book.slot(PumpOut, pond, month), emptied="y")
    assert "It first passes the operating level" not in user.findings

    record = user.book.slot(Construction, pond)
    user.fill(record, liner="Concrete with", saturation=8, bedrock=12, karst=2000)
    minimums = {"fines": "none", "plasticity": "none", "thickness": "none", "saturation": 3, "bedrock": 3}
    source = {"edition": "Example standard", "source": "table A"}
    user.go_to_table(LinerCriteria)
    user.type("Slab\n")
    (criteria,) = user.book.rows(LinerCriteria)
    user.fill(criteria, liner="Concrete with", **source, **minimums, well=100, karst=300)
    user.click("Keep these in My practice")
    assert [each.values for each in my_practice().criteria] == [criteria.values]
    user.fill(pond, private_well=600)
    (photo := tmp_path / "liner.jpg").write_bytes(image_bytes("JPEG"))
    user.attach(record.photographs, photo)
    user.fill(user.book.form(Site), name="Example Dairy")
    engineer = user.book.form(Engineer)
    user.fill(engineer, name="Example Engineer", credential="R", license="E-0", firm="Example", address="3 Example Rd")

    sign(user, certificates["engineer"])
    user.paths.append(pdf := tmp_path / "design.pdf")
    user.click("Save PDF…")
    assert headland("verify", pdf).status == 0
    text = " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf.read_bytes()))
    assert "DRAFT" not in text
    assert [words for words in ("438,000", "912,500", "3,969", "liner.jpg") if words not in text] == []
