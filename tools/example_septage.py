"""The example septage business: two trucks, four fields and a year of loads."""

from datetime import date, timedelta
from itertools import cycle

from core.model.book import Settings
from core.model.edits import Edit
from core.storage.workbook import blank_content
from tools import example_files as files
from tools.entry import Typist, columns
from worksheets.septage.calc.certifications import fingerprint_remedy
from worksheets.septage.records.annual import Year
from worksheets.septage.records.business import Business, Certification, Outlet, Vehicle
from worksheets.septage.records.loads import LimeReceipt, Load, NextLoad
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField
from worksheets.shared.site.people import Applicant

YEAR = 2026
# fmt: off
SITES = columns("name acres use crop need other_n slope texture methods", [
    ("Site 2 north", 12, "high", "Corn", 165, 20, 3, "silt-loam", "injected"),
    ("Site 4 east", 6, "high", "Soybeans", 0, 0, 2, "loam", "injected; incorporated"),
    ("Site 7", 8, "low", "Grass hay", 130, 0, 5, "clay-loam", "surface; injected"),
    ("Site 9", 10, "low", "Corn", 125, 10, 1, "silt-loam", "surface"),
])
CUSTOMERS = columns("customer location description waste gallons", [
    ("Example Household A", "100 Example Road", "House; one tank", "septic-tank", 1200),
    ("Example Supper Club", "300 Example Street", "Kitchen interceptor", "grease", 900),
    ("Example Cottage", "200 Example Lane", "Cottage; holding tank", "holding-tank", 2500),
    ("Example Household B", "410 Example Road", "Farmhouse; two tanks", "septic-tank", 1800),
    ("Example Campground", "500 Example Drive", "Six portable restrooms", "portable-restroom", 300),
    ("Example Marina", "600 Example Shore", "Shop; holding tank", "holding-tank", 3000),
    ("Example Household C", "720 Example Road", "House; one tank", "septic-tank", 1000),
])
# fmt: on
_CLEAN = {"fit": True, "ponded": False, "wintry": False}
_INJECTED = {**_CLEAN, "method": "injected", "pathogens": "restrictions", "vectors": "injected"}
_LIMED = {
    **_CLEAN,
    "method": "surface",
    "pathogens": "lime",
    "vectors": "lime",
    "minutes": 35,
    "first_ph": "12.7",
    "first_temperature": 14,
    "second_ph": "12.5",
    "second_temperature": 14,
}


def _business(made: Typist) -> None:
    enter = made.enter
    enter(Settings, identity="example-septage", as_of=f"{YEAR + 1}-01-10")
    enter(Applicant, legal_name="Example Septic Service LLC")
    enter(Business, farmer=False, license="SY-0000", operator="Example Operator", certificate="00000")
    enter(Business, in_vehicle=True, kept=True, wording="(The rule's own words go here.)")
    enter(Business, driver_wording="(The rule's own words for the vehicle operator go here.)")
    enter(Business, pathogen_sop="Injected loads rely on the site restrictions. Surface loads are limed in the tank.")
    enter(Business, vector_sop="Loads are injected. Otherwise the pH is read twice, 30 minutes or more apart.")
    for number in (1, 2):
        enter(Vehicle, name=f"Truck {number}", operator=f"Example Driver {number}", restrooms=False, capacity=3500)
        signed = f"{YEAR + 1}-01-04"
        enter(Certification, vehicle=f"Truck {number}", through=f"{YEAR}-12-31", by_operator=signed, by_charge=signed)
    enter(Outlet, name="Example Treatment Plant", kind="treatment-plant", permit="WI-0000001")
    receipt = made.attach("Lime receipt.pdf", files.paper("Receipt", "Hydrated lime, 2,000 lb."))
    enter(LimeReceipt, date=f"{YEAR}-04-02", supplier="Example Farm Supply", pounds=2000, copy=receipt)
    enter(Year, year=YEAR, all_logged=True)


def _sites(made: Typist) -> None:
    paper = made.attach("Site papers.pdf", files.paper("Site papers", "A stand-in for maps, reports and forms."))
    papers = dict.fromkeys(("map", "soil_map", "evaluation", "ownership", "acceptance", "form"), paper)
    soil = {"bedrock": 12, "water_table": 60, "permeability": 2, "surface_permeability": "0.6"}
    for number, row in enumerate(SITES, 1):
        name, high = row["name"], row["use"] == "high"
        made.enter(SeptageField, **row, **soil, farmland=True, dry=True, unburdened=True, clear=1200, line=60, well=420)
        made.enter(SeptageField, name=name, tested="2025-03-20" if high else None)
        made.enter(Request, site=name, **papers, landowner="Example Farms LLC", accepted="2025-03-01")
        made.enter(Request, site=name, location=f"Example County, T23N R24E, section {number + 10}")
        made.enter(Request, site=name, borings=paper if high else None, soil_test=paper if high else None)
        made.enter(
            Approval, site=name, sent="2025-03-25", approved="2025-04-08", number=f"0000{number}", county_program=False
        )
    made.enter(SeptageField, name="Site 2 north", weekly=20_000)
    made.enter(Approval, site="Site 2 north", rate_approved="2025-04-08", rate_letter=paper)
    made.enter(Season, site="Site 2 north", year=YEAR, harvested=f"{YEAR}-10-02", other_nutrients="Starter, 20 lb N")


def _destination(day: date, waste: str, count: int) -> dict[str, object]:
    if waste == "portable-restroom" or day.month not in (4, 5, 6, 7, 8, 10, 11) or (day.month, day.day) < (4, 10):
        return {"outlet": "Example Treatment Plant"}
    site = "Site 2 north" if day.month > 9 and day.day > 2 else "Site 4 east" if day.month < 6 else "Site 7"
    limed = site == "Site 7" and waste != "grease"
    strip = {"site": site, "acres": "0.5", "strip": f"Pass {count % 8 + 1}"}
    return strip | (_LIMED if limed else _INJECTED) | ({"grease": 100} if waste == "grease" else {})


def septage() -> Typist:
    made = Typist(blank_content(["septage"]))
    _business(made)
    _sites(made)
    days = (date(YEAR, 1, 5) + timedelta(offset) for offset in range(0, 358, 2))
    for count, (day, stop) in enumerate(zip((each for each in days if each.weekday() < 5), cycle(CUSTOMERS))):
        known = stop if count < len(CUSTOMERS) else {name: stop[name] for name in ("location", "waste", "gallons")}
        times = {"serviced": day, "serviced_at": "9:00", "disposed": day, "disposed_at": "10:30"}
        made.enter(Load, **known, **times, vehicle=f"Truck {count % 2 + 1}", **_destination(day, stop["waste"], count))
    load = {"disposed": f"{YEAR + 1}-01-10", "waste": "holding-tank", "gallons": 3000, "method": "injected"}
    made.enter(NextLoad, **load, wintry=False, width=10)
    certified = Edit(made.book, "")
    for entry in fingerprint_remedy(made.book, made.book.rows(Vehicle)).entries:
        certified.set(*entry)
    made.book.apply(certified.changes())
    return made
