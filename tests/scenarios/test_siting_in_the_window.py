"""The planner's whole job, from an empty workbook to a packet that verifies."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from core.model.filings import Filing
from core.model.records import inputs
from core.programs.catalog import all_findings
from tests.support import PASSWORD, image_bytes, pdf_bytes, with_appended_page, with_changed_byte
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.herd import HerdGroup, Livestock
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.people import Applicant, Engineer, Planner
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import HerdScope, Inventory, Maps, OdorPlan, ResponsePlan, TrainingPlan
from worksheets.siting.records.approval import Ordinance, Proposal
from worksheets.siting.records.odor import Distance, OdorChoices, OdorSource
from worksheets.siting.records.runoff import Nonpoint
from worksheets.siting.records.setbacks import WaterCertification
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase, Question
from worksheets.storage.records.construction import Certification
from worksheets.storage.records.sources import WasteEstimate, WasteSource
from worksheets.storage.records.structures import Storage


def describe_the_farm(user, drawing):
    book, form = user.book, user.book.form
    user.fill(book.slot(HerdGroup, Livestock.DAIRY_COWS), head="1,000")
    user.fill(form(HerdScope), includes_related="y")
    user.fill(form(Ordinance), government="Example County", requires_approval="y", own_threshold="n", stricter="n")
    user.fill(form(Ordinance), line_setback=100, road_setback=100)
    user.fill(form(Proposal), project="E", baseline=600)
    user.fill(form(Applicant), legal_name="Example Farmer", entity="I", contact="Example Farmer", phone="555-0100")
    user.fill(form(Applicant), street="1 Example Rd", municipality="Example", county="Example", state="WI", zip=54000)
    user.fill(form(Applicant), signer="Example Farmer", signer_title="Owner")
    user.go(form(Site).premises)
    user.type("00EX\t1 Example Rd\tExample\tExample\t54000\t23\t24\tE\t14\tNE\t")
    user.go_to_table(Structure)
    user.type("Barn\tHou\tE\t100,000\tPond\tW\tN\t150000\n")
    user.fill(form(Inventory), all_listed="y")
    for attachment, shows in (
        (form(Maps).area_map, form(Maps).area_map_shows),
        (form(Maps).site_map, form(Maps).site_map_shows),
    ):
        user.attach(attachment, drawing)
        user.tick_all(shows)
    barn, pond = book.rows(Structure)
    user.fill(barn, property_line=400, road=400)
    user.fill(pond, property_line=400, road=400, private_well=600, municipal_well=9000, material="Concrete")
    user.fill(form(WaterCertification), shoreland="y", floodplain="y", wells="y")
    for plan in (form(TrainingPlan), form(ResponsePlan)):
        user.go(inputs(plan)[0])
        user.type("2\t" * len(inputs(plan)))
    user.fill(form(OdorPlan), included="n")


def fill_worksheets_3_to_5(user, drawing, photo):
    book, form = user.book, user.book.form
    pond = book.rows(Structure)[1]
    user.go_to_table(WasteSource)
    user.type("Manure\tA\tD\t12,000,000\tG\tP\n")
    user.fill(form(WasteEstimate), herd_size=1400)
    user.fill(form(LandBase), spread=100, sold=0, other=0, acres=2000)
    user.attach(form(LandBase).spreading_map, photo)
    user.go(book.slot(Answer, next(iter(Question))).reply)
    user.type("y\n" * len(Question))
    user.fill(
        form(Planner),
        is_operator="n",
        name="Example Planner",
        credential="CCA",
        firm="Example",
        address="2 Example Rd",
        phone="555-0101",
    )
    user.fill(
        book.slot(Storage, pond),
        measure="G",
        capacity="9,000,000",
        is_open="y",
        top_area=160_000,
        storm_runoff=0,
        days_needed=200,
    )
    user.attach(book.slot(Certification, pond).specifications, drawing)
    user.fill(book.slot(Certification, pond), meets_313="y", meets_634="y", keeps_reserve="y")
    user.fill(form(Storm), depth=5, source="Example atlas")
    user.fill(
        form(Engineer),
        name="Example Engineer",
        credential="R",
        license="E-0",
        firm="Example",
        address="3 Example Rd",
    )
    user.fill(pond, lake=5000, stream=900)
    user.fill(form(Nonpoint), no_overflow="y", piles_listed="y", banks_protected="y")


def see_the_odor_score_fail_and_clear(user):
    book, choices = user.book, user.book.form(OdorChoices)
    barn, pond = book.rows(Structure)
    user.go_to_table(Neighbor)
    user.type("Example Home\tR\tA\tN\n")
    (home,) = book.rows(Neighbor)
    for structure in (barn, pond):
        user.fill(book.slot(Distance, structure, home), feet=520)
    user.fill(book.slot(OdorSource, barn), code="DBSC")
    user.fill(choices, neighbors_listed="y", residences=1, high_use=0)
    # 560 for 520 ft, plus 80, less 4 × 10 for the barn and 13 × 15 for the pond.
    assert "Odor score: 405.0, less than 500" in user.findings
    panel = user.window.open.panel
    crust = next(index for index, each in enumerate(panel.findings[0].remedies) if each.description.startswith("F5"))
    panel.follow(f"apply:0/{crust}")
    user.fill(choices, agrees="y")
    assert "Odor score: 541.5, at least 500" in user.findings


def sign_as(user, role, certificate=None, made=None):
    def make_certificate(dialog):
        for line in (dialog.password, dialog.again):
            QTest.keyClicks(line, PASSWORD)
        user.paths.append(made)
        user.click("Make it…", dialog)

    def steps(dialog):
        QTest.keyClicks(dialog.role, role)
        assert "No finding is open" in dialog.covers.toPlainText()
        if made:
            user.in_dialog(lambda: user.click("Make one…", dialog), make_certificate)
        else:
            dialog.certificate.setText(str(certificate))
            QTest.keyClicks(dialog.password, "wrong")
            user.click("Sign", dialog)
            assert "password" in user.told()
            dialog.password.setText(PASSWORD)
        user.click("Sign", dialog)

    user.in_dialog(lambda: user.click("Sign…"), steps)


def test_a_farm_is_typed_in_signed_three_times_and_verified(user, tmp_path, certificates, headland):
    (drawing := tmp_path / "drawing.pdf").write_bytes(pdf_bytes())
    (photo := tmp_path / "fields.jpg").write_bytes(image_bytes("JPEG"))
    user.paths.append(tmp_path / "farm")
    user.click("New siting workbook…")
    assert {finding.status for finding in all_findings(user.book) if finding.status.is_open} == {"needs_input"}

    describe_the_farm(user, drawing)
    fill_worksheets_3_to_5(user, drawing, photo)
    see_the_odor_score_fail_and_clear(user)
    assert [str(finding) for finding in all_findings(user.book) if finding.status.is_open] == []

    user.visit("reports")
    sign_as(user, "applicant", made=tmp_path / "farmer.p12")
    user.wait_until(lambda: "Still to sign: planner, engineer" in user.page.standing.text())
    for role in ("planner", "engineer"):
        sign_as(user, role, certificates[role])
    assert user.book.rows(Filing)[-1].signed_by.value == "Example Farmer, Example Planner, Example Engineer"
    user.paths.append(packet := tmp_path / "packet.pdf")
    user.click("Save PDF…")
    assert headland("verify", packet).status == 0
    assert PASSWORD.encode() not in (tmp_path / "farm.headland").read_bytes()

    signed = packet.read_bytes()
    for altered in (with_changed_byte(signed, 5000), with_appended_page(signed)):
        packet.write_bytes(altered)
        user.open(packet)
        assert user.window.open.review.pdf == altered
        assert any("ALTERED" in each.text() for each in user.page.findChildren(QLabel))

    user.open(tmp_path / "farm.headland")
    user.fill(user.book.form(LandBase), acres=2100)
    user.visit("reports")
    user.wait_until(lambda: "OUT OF DATE" in user.page.versions.item(1).text())
    user.page.versions.setCurrentRow(1)
    user.wait_until(lambda: "Cropland now available: 2,000 → 2,100" in user.page.details.toPlainText())
