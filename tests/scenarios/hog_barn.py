"""The entries of an application for one new hog barn with a pit, three neighbors and enough acres.

At 480 AU it is over a local threshold, its acres excuse it from the checklist, and it is scored for odor by choice.
Each part takes a `CountedJob` through its steps, so that a second client can leave out what is carried over.
"""

from worksheets.shared.site.facility import Site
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
from worksheets.siting.rules.odor import is_scored
from worksheets.siting.rules.waste_and_nutrients import files_checklist
from worksheets.storage.records.construction import Certification
from worksheets.storage.records.sources import WasteSource
from worksheets.storage.records.structures import Storage

NEIGHBORS = (("Home A", "North", 1500), ("Home B", "East", 1900), ("Home C", "South", 2300))


def _fill(job, record, **entries):
    """Enter those that have no value yet, whether typed, derived or carried over."""
    for name, text in entries.items():
        record = job.book.get(type(record), record.id) or record
        if getattr(record, name).is_blank:
            job.enter(getattr(record, name), text)


def herd(job, drawing, head=1200):
    job.on_to("worksheet-1")
    _fill(job, job.form(Proposal), project="New")
    _fill(job, job.slot(HerdGroup, Livestock.MARKET_PIGS), head=head)
    _fill(job, job.form(HerdScope), includes_related="Yes")


def ordinance(job, drawing):
    job.on_to("approval")
    _fill(job, job.form(Ordinance), government="Example County", requires_approval="Yes", own_threshold="Yes")
    _fill(job, job.form(Ordinance), threshold=400, threshold_zoned="Yes", threshold_adopted="1/15/2002", stricter="No")


def applicant(job, drawing):
    job.on_to("applicant")
    place = {"street": "1 Example Rd", "municipality": "Example", "county": "Example", "zip": 54000}
    name = "Example Farmer"
    _fill(job, job.form(Applicant), legal_name=name, entity="Individual", phone="555-0100", at_facility="Yes")
    survey = {"township": 23, "range": 24, "range_side": "East", "section": 14, "quarter": "Northeast"}
    _fill(job, job.form(Site), premises="00EX", **place, **survey)
    job.on_to("filing")
    _fill(job, job.form(Applicant), signer_title="Owner")


def structures(job, drawing):
    job.on_to("structures")
    job.add(Structure, name="Barn", kind="Animal housing", area=19_200)
    job.click("Add a pit")
    _fill(job, job.form(Inventory), all_listed="Yes")


def maps(job, drawing):
    job.on_to("maps")
    for name in ("area_map", "site_map"):
        job.attach(getattr(job.form(Maps), name), drawing)
        job.tick(getattr(job.form(Maps), f"{name}_shows"))


def setbacks(job, drawing):
    job.on_to("setbacks")
    barn, pit = job.book.rows(Structure)
    _fill(job, barn, property_line=400, road=450, private_well=600)
    _fill(job, pit, municipal_well=9000, material="Concrete")
    _fill(job, job.form(WaterCertification), shoreland="Yes", floodplain="Yes", wells="Yes")


def plans(job, drawing):
    job.on_to("plans")
    for kind in (TrainingPlan, ResponsePlan):
        texts = dict.fromkeys(kind.fields, "As the plan says.")
        _fill(job, job.form(kind), **texts | ({"trainees": 2, "frequency": 1} if kind is TrainingPlan else {}))
    _fill(job, job.form(OdorPlan), included="No")


def waste_and_land(job, drawing):
    job.on_to("worksheet-3")
    job.click("Add a row for swine manure")
    _fill(job, job.book.rows(WasteSource)[0], volume=1_000_000, measure="Gallons")
    _fill(job, job.form(LandBase), spread=100, acres=1200)
    job.attach(job.form(LandBase).spreading_map, drawing)


def checklist(job, drawing):
    if files_checklist(job.book).is_false:
        return
    for question in Question:
        _fill(job, job.slot(Answer, question), reply="N/A" if question in ("3b", "3c") else "Yes")
    details = {"credential": "ASA certified crop adviser", "firm": "Example Agronomy", "address": "2 Example Rd"}
    _fill(job, job.form(Planner), is_operator="No", name="Example Planner", **details, phone="555-0101")


def storage(job, drawing):
    job.on_to("worksheet-4")
    pit = job.book.rows(Structure)[1]
    job.attach(job.slot(Certification, pit).specifications, drawing)
    _fill(job, job.slot(Certification, pit), meets_313="Yes", meets_634="Yes")
    _fill(job, job.slot(Storage, pit), capacity=1_100_000, days_needed=240)
    details = {"license": "E-00000", "firm": "Example Engineering", "address": "3 Example Rd"}
    _fill(job, job.form(Engineer), name="Example Engineer", credential="Registered professional engineer", **details)


def odor(job, drawing):
    job.on_to("worksheet-2")
    barn = job.book.rows(Structure)[0]
    if is_scored(job.book).is_false:
        _fill(job, job.form(OdorChoices), voluntary="Yes")
    for name, direction, feet in NEIGHBORS:
        neighbor = job.add(Neighbor, name=name, building="Residence", direction=direction)
        _fill(job, job.slot(Distance, barn, neighbor), feet=feet)
    _fill(job, job.form(OdorChoices), neighbors_listed="Yes")
    _fill(job, job.slot(OdorSource, barn), code="PFSF")


def runoff(job, drawing):
    job.on_to("worksheet-5")
    _fill(job, job.book.rows(Structure)[1], lake=5000, stream=2000)
    _fill(job, job.form(Nonpoint), no_overflow="Yes", piles_listed="Yes", banks_protected="Yes")


PARTS = (
    herd,
    ordinance,
    applicant,
    structures,
    maps,
    setbacks,
    plans,
    waste_and_land,
    checklist,
    storage,
    odor,
    runoff,
)
