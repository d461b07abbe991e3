"""The compost example: a nonexempt food and yard site, which amends its approved plan after a first year of records."""

from datetime import date, timedelta

from core.model.book import Settings
from core.storage.workbook import blank_content
from tools import example_files as files
from tools.entry import Typist, columns
from tools.example_compost_plan import REQUEST, write_compost_plan
from tools.example_maps import draw_compost_yard
from worksheets.compost.records.annual import Year
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.laboratory import Parameter, Result, Sample
from worksheets.compost.records.location import Separation, Setting
from worksheets.compost.records.logs import Batch, Move, Outgoing, Reading, Receipt
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.records.monitoring import Inspection, LeachateSample, Sampling
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Pad, Stock
from worksheets.compost.records.plan import Letter, Narrative
from worksheets.compost.records.standards import Practice
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.people import Applicant, Engineer
from worksheets.shared.site.windrows import Pile

FOOD, LEAVES, WOOD, GRASS = "Cafeteria scraps", "Fall leaves", "Ground pallets", "Grass clippings"
# fmt: off
FEEDSTOCKS = columns("name type on_site yearly literature moisture carbon nitrogen ph density source off_pad", [
    (FOOD, "food", 1400, 1900, None, 69, 36, "2.4", "5.2", 1585, "Laboratory report 26-0412", False),
    (LEAVES, "leaves", 4200, 1600, None, 38, "48.6", "0.9", "6.1", 450, "Laboratory report 26-0413", True),
    (WOOD, "wood", 1000, 450, None, 40, "50.4", "0.09", "5.8", 530, "Laboratory report 26-0414", True),
    (GRASS, "grass", 300, 250, "grass-clippings-compacted", None, None, None, "6.4", None, "pH tested here", False),
])
MIXES = columns("mix material weight volume available", [
    ("Autumn mix", FOOD, 12000, None, 12000), ("Autumn mix", LEAVES, 9000, None, 30000),
    ("Autumn mix", WOOD, 2500, None, 6000), ("Summer mix", FOOD, None, 4, None), ("Summer mix", GRASS, None, 4, None),
    ("Summer mix", LEAVES, None, 18, None), ("Summer mix", WOOD, None, 2, None),
])
PILES = columns("name stage shape count length width height top aisle", [
    ("Receiving bunker", "staging", "block", 2, 40, 30, 6, None, 20),
    ("Windrows", "active", "trapezoid", 8, 260, 16, 7, 4, 12),
    ("Aerated pile", "active", "parabola", 1, 100, 24, 10, None, 12),
    ("Curing rows", "curing", "parabola", 2, 120, 24, 10, None, 12),
    ("Screened compost", "finished", "cone", 2, None, 60, 18, None, 20),
])
RESULTS = (
    "3.1", "<1.0", "14", "46", "18", "<0.5", "1.8", "9.6", "<2.0", "132", "0.2", "<7.5", None, "14", "100", "96", "1.6",
    None, None,
)
# Name, method, mix, start, finish, tons, class A
BATCHES = (
    ("Windrow 26-A", "windrow", "Autumn mix", date(2026, 1, 12), date(2026, 5, 15), 520, False),
    ("Windrow 26-B", "windrow", "Summer mix", date(2026, 4, 6), date(2026, 8, 14), 610, True),
    ("Pile 26-C", "static-pile", "Summer mix", date(2026, 7, 6), date(2026, 10, 16), 240, True),
    ("Windrow 26-D", "windrow", "Autumn mix", date(2026, 8, 3), None, None, False),
    ("Windrow 26-E", "windrow", "Autumn mix", date(2026, 8, 31), None, None, False),
    ("Windrow 26-F", "windrow", "Autumn mix", date(2026, 11, 30), None, None, False),
)
# fmt: on
TODAY = date(2027, 1, 8)


def _plan(site: Typist) -> None:
    enter, attach = site.enter, site.attach
    enter(Settings, identity="example-compost", as_of=TODAY)
    enter(Applicant, legal_name="Example Organics LLC", contact="Example Operator", phone="608-555-0100")
    enter(Applicant, email="yard@example.com", signer="Example Operator", signer_title="Manager")
    enter(
        Site, name="Example Compost Yard", street="400 Example Road", municipality="Town of Example", county="Example"
    )
    enter(Site, zip="53000", township=7, range=10, range_side="E", section=22, quarter="SW")
    enter(Operation, all_listed=True, new_or_expanded=True, on_farm=False, permitted_farm=False)
    for kind, rows in (
        (Feedstock, [row | {"origin": "off-site"} for row in FEEDSTOCKS]),
        (Ingredient, MIXES),
        (Pile, PILES),
    ):
        for row in rows:
            enter(kind, **row)
    enter(Mix, name="Autumn mix", ph="5.7", target_ratio=32, target_moisture=55)
    enter(Mix, name="Summer mix", ph="6.0")
    enter(Separation, feature="groundwater", distance=14)
    enter(Setting, in_floodplain=False, screened=False)
    figures = ("disturbed", "storm_permit", "storm_permitted")
    enter(Practice, **{name: True for name in Practice.fields if name not in figures})
    enter(
        Practice,
        disturbed="4.2",
        storm_permit=attach("Storm water permit.pdf", files.paper("Construction site permit")),
        storm_permitted="2025-08-20",
    )
    enter(Stock, density=1050)
    enter(
        Pad,
        working_area=168_000,
        surface="asphalt",
        area=168_000,
        collected=True,
        treated=True,
        basin_area=9000,
        capacity=560_000,
    )
    enter(Storm, depth="4.8", source="Made up for this example")
    write_compost_plan(site)
    enter(Narrative, drawings_show=True)
    enter(Narrative, storm_water=attach("Storm water plan.pdf", files.paper("Storm water pollution prevention plan")))
    enter(Letter, to="Plan reviewer, Waste and Materials Management\nWisconsin Department of Natural Resources")
    enter(Letter, request=REQUEST, inspected="2025-04-15")
    enter(Letter, certification="This example stands where the engineer enters the exact words of s. NR 500.05(4)(a).")
    enter(Engineer, name="Example Engineer", credential="professional-engineer", license="E-00000")
    enter(
        Engineer,
        firm="Example Engineering Inc.",
        address="300 Example Avenue, Example, WI",
        checked_by="Example Checker",
    )
    enter(Approval, approved="2025-08-12", built_from="2025-09-02", documentation_asked=True)
    enter(Approval, documentation_approved="2025-12-05", licensed="2025-12-19", opened="2026-01-05")
    enter(
        Condition,
        number="1",
        text="Keep a log of odor complaints, and give their number in the annual report.",
        kept=True,
    )


def _temperatures(site: Typist, name: str, method: str, start: date) -> None:
    for offset in (*range(24), *range(27, 60, 4)):
        if (day := start + timedelta(offset)) <= TODAY:
            degrees = (96, 122)[offset] if offset < 2 else 138 + offset * 7 % 10 if offset < 24 else 156 - offset
            turned = method == "windrow" and offset % 3 == 0 and offset > 0
            site.enter(Reading, batch=name, date=day, time="7:30 AM", probe="1", fahrenheit=degrees, turned=turned)


def _records(site: Typist) -> None:
    enter = site.enter
    for name, method, mix, start, finish, tons, class_a in BATCHES:
        enter(Batch, name=name, method=method, mix=mix, started=start, finished=finish, tons=tons, class_a=class_a)
        enter(Batch, name=name, aerobic=True, insulated=method == "static-pile")
        _temperatures(site, name, method, start)
    enter(
        Batch,
        name="Curing 26-DE",
        method="windrow",
        started="2026-10-30",
        finished="2026-12-11",
        yards=1500,
        class_a=False,
    )
    for name in ("Windrow 26-D", "Windrow 26-E"):
        enter(Move, source=name, target="Curing 26-DE", date="2026-10-30")
    for week in range(52):
        day = date(2026, 1, 5) + timedelta(weeks=week)
        enter(Receipt, date=day, material=FOOD, tons=30 + week * 5 % 11, bags="none", mixed=day, cover=8)
        if week % 4 == 0:
            enter(Receipt, date=day, material=WOOD, yards=120, bags="none")
        if 18 <= week < 38:
            enter(Receipt, date=day, material=GRASS, yards=35, bags="none", mixed=day + timedelta(1), odor=False)
        if week in (0, 14, 15) or 40 <= week < 48:
            enter(Receipt, date=day, material=LEAVES, yards=620, bags="compostable")
    for number, (batch, day) in enumerate((("Windrow 26-B", date(2026, 8, 17)), ("Pile 26-C", date(2026, 10, 19))), 1):
        name, report = (
            f"C26-{number}",
            site.attach(f"Report C26-{number}.pdf", files.paper(f"Compost analysis C26-{number}")),
        )
        enter(Sample, name=name, date=day, batch=batch, laboratory="Example Laboratory", certified=True, report=report)
        for parameter, result in zip(Parameter, RESULTS, strict=True):
            if result:
                enter(Result, sample=name, parameter=parameter, result=result)
    enter(Sampling, frequency="rule", public=True)
    for month in (3, 6, 9, 11):
        day = date(2026, month, 18)
        enter(
            LeachateSample,
            date=day,
            bod=180 + 9 * month,
            cod=900 + 21 * month,
            ph="7.4",
            conductivity=2900,
            nitrate="<0.5",
            solids=2100,
        )
        enter(Inspection, date=day, storm_water=True, other_discharges=month in (6, 11), work_needed=month == 6)
    enter(Inspection, date=date(2026, 6, 18), findings="A rill in the grass strip", work_done="2026-06-24")
    for day, use, to, batch, yards, class_a in (
        (date(2026, 6, 2), "sold", "Example Landscaping", "Windrow 26-A", 700, False),
        (date(2026, 6, 20), "given", "Residents' day", "Windrow 26-A", 200, False),
        (date(2026, 9, 9), "sold", "Example Garden Center", "Windrow 26-B", 950, True),
        (date(2026, 11, 3), "used", "Berms on site", "Pile 26-C", 180, True),
    ):
        enter(Outgoing, date=day, use=use, recipient=to, batch=batch, yards=yards, class_a=class_a)
    enter(Year, year="2026", additions="Odor complaints received: 1.")


def compost() -> Typist:
    site = Typist(blank_content(["compost"]), TODAY)
    _plan(site)
    _records(site)
    draw_compost_yard(site)
    return site
