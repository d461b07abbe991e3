"""Write resources/examples. Run it as `uv run python -m tools.make_examples`."""

from pathlib import Path

from core.model.book import Settings
from core.model.edits import Edit
from core.storage import exchange
from core.storage.workbook import blank_content
from tools import example_files as files
from tools.entry import Typist, columns
from tools.example_compost import compost
from tools.example_maintenance import maintenance_plan
from tools.example_maps import NEIGHBORS, draw_dairy
from tools.example_plans import ODOR_PLAN, RESPONSE_PLAN, TRAINING_PLAN
from tools.example_septage import septage
from tools.example_spreading import annual_checklist, spreading_mistakes, spreading_records
from tools.example_storage import storage_design
from worksheets.shared.site.facility import Permit, Site, Storm
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.people import Applicant, Engineer, Owner, Planner
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import (
    AreaMapItem,
    HerdScope,
    Inventory,
    Maps,
    OdorPlan,
    ResponsePlan,
    SiteMapItem,
    TrainingPlan,
)
from worksheets.siting.records.approval import Ordinance, Proposal
from worksheets.siting.records.odor import OdorChoices, OdorSource
from worksheets.siting.records.runoff import AnimalLot, Diversion, FeedStorage, ManurePile, Nonpoint
from worksheets.siting.records.setbacks import WaterCertification
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase, Question
from worksheets.siting.records.waste_storage import Transfers
from worksheets.spreading.records.checklist import AnnualChecklist, ItemAnswer
from worksheets.storage.records.construction import Certification
from worksheets.storage.records.structures import PumpOut

# fmt: off
HERD = columns("animal_type head head_today", [
    ("dairy-cows", 985, 700), ("large-heifers", 223, 160), ("small-heifers", 166, 120), ("dairy-calves", 300, 210),
])
STRUCTURES = columns("name kind stage material built", [
    ("Barn 1", "housing", "existing", None, None),
    ("Barn 2", "housing", "new", None, None),
    ("Heifer barn", "housing", "existing", None, None),
    ("Calf hutches", "housing", "existing", None, None),
    ("Parlor", "other", "existing", None, None),
    ("Pond A", "storage", "existing", "lined-earth", "2014-09-30"),
    ("Pond B", "storage", "new", "concrete", None),
    ("Stacking pad", "storage", "new", "concrete", None),
    ("Old pit", "storage", "closing", None, None),
    ("Heifer lot", "lot", "existing", None, None),
    ("Bunkers", "feed", "existing", None, None),
    ("Silage pad", "feed", "new", None, None),
])
ODOR_SOURCES = columns("structure code practices", [
    ("Barn 1", "DBSC", "A1"), ("Barn 2", "DBSC", "A1; D1"), ("Heifer barn", "DBBP", None),
    ("Pond A", None, "F5"), ("Pond B", None, "F6"), ("Heifer lot", "ALPV", None),
])
# fmt: on


def _application(farm: Typist) -> None:
    enter, attach = farm.enter, farm.attach
    enter(Settings, identity="example-dairy", as_of="2026-12-01")
    enter(Ordinance, government="Example County", requires_approval=True, own_threshold=False, stricter=False)
    enter(Ordinance, line_setback=200, road_setback=150, fee=1000, duplicates=4)
    enter(Proposal, project="expanded", baseline=880)
    enter(Applicant, legal_name="Example Dairy LLC", entity="llc", contact="Example Operator", phone="920-555-0100")
    enter(Applicant, email="office@example.com", street="100 Example Road", municipality="Town of Example")
    enter(Applicant, county="Example", state="WI", zip="54000", signer="Example Operator", signer_title="Manager")
    enter(Owner, name="Example Operator", position="Manager", phone="920-555-0100", address="100 Example Road")
    enter(Owner, name="Example Partner", position="Member", phone="920-555-0101", address="120 Example Road")
    enter(Site, name="Example Dairy", premises="00EXAMP", street="100 Example Road", municipality="Town of Example")
    enter(Site, county="Example", zip="54000", township=23, range=24, range_side="E", section=14, quarter="NE")
    for row in HERD:
        enter(HerdGroup, **row)
    enter(HerdScope, includes_related=True)
    for row in STRUCTURES:
        enter(Structure, **row)
    enter(Inventory, all_listed=True)
    enter(Maps, area_map_shows=";".join(AreaMapItem), site_map_shows=";".join(SiteMapItem))
    enter(WaterCertification, shoreland=True, floodplain=True, wells=True)
    enter(TrainingPlan, **TRAINING_PLAN)
    enter(ResponsePlan, **RESPONSE_PLAN)
    enter(OdorPlan, **ODOR_PLAN)
    permit = attach("WPDES permit.pdf", files.paper("WPDES permit WI-0000000", "Housing for 1,400 animal units."))
    enter(Permit, number="WI-0000000", issued="2023-04-01", animal_units=1400, copy=permit)
    enter(Permit, number="WI-0000000", in_force=True, same_facility=True)


def _odor(farm: Typist) -> None:
    for name in NEIGHBORS:
        farm.enter(Neighbor, name=name, building="residence", standing="owned" if name == "Farmhouse" else "affected")
    for row in ODOR_SOURCES:
        farm.enter(OdorSource, **row)
    farm.enter(OdorSource, structure="Calf hutches", left_out="hutches", hutches=300)
    farm.enter(OdorChoices, neighbors_listed=True, agrees=True)


def _waste(farm: Typist) -> None:
    enter, attach = farm.enter, farm.attach
    enter(LandBase, spread=100, sold=0, other=0)
    for question in Question:
        enter(Answer, question=question, reply="na" if question in ("3b", "3c") else "yes")
    enter(
        Answer, question="1f", note="The two ledge fields are shallow over Silurian bedrock. See the restriction maps."
    )
    enter(Answer, question="3a", note="All fields were sampled in the fall of 2023.")
    enter(Planner, name="Example Planner", credential="asa-cca", firm="Example Agronomy LLC", is_operator=False)
    enter(Planner, address="200 Example Street, Example, WI", phone="920-555-0120")
    enter(Storm, depth="4.6", source="Made up for this example")
    enter(Certification, structure="Pond A", option="c", sound=True, to_standards=True, good_repair=True)
    enter(Certification, structure="Pond A", standards_record="NRCS 313, by the county's as-built plans of 2014")
    for name, shape in (
        ("Pond B", "Concrete-lined, 360 × 260 ft at the rim."),
        ("Stacking pad", "Roofed, 120 × 80 ft."),
    ):
        design = attach(f"{name} design.pdf", files.paper(f"{name}: design specifications", shape))
        enter(Certification, structure=name, specifications=design, meets_313=True, meets_634=True)
    for name in ("Pond A", "Pond B"):
        enter(Certification, structure=name, keeps_reserve=True)
    closure = attach("Old pit closure.pdf", files.paper("Old pit: closure plan", "Empty it, strip the liner and fill."))
    enter(Certification, structure="Old pit", closure_plan=closure, meets_360=True)
    enter(Transfers, description="A 12 in gravity pipe from Barn 2 to Pond B, and a leachate pump line to Pond B.")
    enter(Engineer, name="Example Engineer", credential="professional-engineer", license="E-00000")
    enter(Engineer, firm="Example Engineering Inc.", address="300 Example Avenue, Example, WI")
    enter(Engineer, checked_by="Example Checker")


def _runoff(farm: Typist) -> None:
    enter = farm.enter
    for name in ("Pond A", "Pond B", "Stacking pad", "Heifer lot", "Bunkers", "Silage pad"):
        enter(Diversion, structure=name, diverted=True)
    enter(
        AnimalLot,
        structure="Heifer lot",
        phosphorus="8.4",
        barny_run="Example Engineer, October 2026",
        to_conduit=False,
    )
    for name in ("Bunkers", "Silage pad"):
        enter(FeedStorage, structure=name, moisture=72, paved=True, no_discharge=True, collected=True, contained=True)
    design = farm.attach("Silage pad design.pdf", files.paper("Silage pad: design specifications", "260 × 150 ft."))
    enter(FeedStorage, structure="Silage pad", specifications=design, above_groundwater=9, above_bedrock="4.5")
    enter(FeedStorage, structure="Silage pad", drainfill=True, tile=True, sub_liner="membrane", membrane=60)
    enter(ManurePile, name="Winter stack", volume=2400, depth=48, confined=False, lake=5280, stream=1400, diverted=True)
    enter(Nonpoint, no_overflow=True, piles_listed=True, banks_protected=True)


def dairy() -> Typist:
    farm = Typist(blank_content(["siting", "spreading"]))
    for part in (_application, _odor, _waste, _runoff, storage_design, spreading_records, draw_dairy):
        part(farm)
    maintenance_plan(farm)
    annual_checklist(farm)
    return farm


def dairy_draft() -> Typist:
    farm = dairy()
    farm.enter(Settings, identity="example-dairy-draft")
    farm.enter(OdorSource, structure="Pond A", practices=None)
    farm.enter(OdorSource, structure="Pond B", practices=None)
    farm.enter(Structure, name="Pond B", road=320)
    farm.enter(Structure, name="Heifer lot", stream=280)
    farm.enter(Certification, structure="Pond A", option="a")
    farm.enter(PumpOut, structure="Pond A", month="may", emptied=None, amount=1_500_000)
    farm.enter(TrainingPlan, presenters=None)
    farm.enter(Maps, site_map_shows="structures; surroundings; karst; scale")
    spreading_mistakes(farm)
    farm.remove(AnnualChecklist)
    farm.remove(ItemAnswer)
    farm.book.apply(Edit(farm.book, "").remove(farm.book.slot(Answer, "7")).changes())
    return farm


def main() -> None:
    folder = Path(__file__).parent.parent / "resources" / "examples"
    for name, farm in (
        ("dairy", dairy()),
        ("dairy-draft", dairy_draft()),
        ("compost", compost()),
        ("septage", septage()),
    ):
        (folder / f"{name}.json").write_bytes(exchange.dump(farm.content()))


if __name__ == "__main__":
    main()
