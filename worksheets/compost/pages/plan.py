"""The Plan of operation page: the paragraphs of NR 502.12(13) that are written in words."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Prose, Section
from core.model.book import Book
from worksheets.compost.calc.drawings import site_drawings
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import yearly_tons, yearly_volume
from worksheets.compost.law import SiteLaw
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.plan import Narrative
from worksheets.compost.rules import plan
from worksheets.compost.rules.plan import plan_exemption
from worksheets.compost.terms import Duty


def layout(book: Book) -> Iterator[Block]:
    text = book.form(Narrative)
    yield Hint(
        "Write each answer in your own words. Paragraphs (e), (f) and (g) are filled in from the mixes and the sizing."
    )
    yield Section("(a) Location", [*plan.property_location(book)], citation="NR 502.12(13)(a)")
    names = [book.name(each) for each in book.rows(Feedstock)]
    listed = [Prose(f"The materials to be composted are: {', '.join(names)}.")] if names else []
    yield Section(
        "(b) The project",
        [*listed, text.project, text.area_served, yearly_tons(book), yearly_volume(book)],
        citation="NR 502.12(13)(b)",
    )
    radius = Hint(f"Land use is described and drawn out to {SiteLaw.of(book).land_use_radius} from the facility.")
    yield Section(
        "(c) The facility",
        [radius, text.facility, text.routes, text.land_use, text.drawings, text.drawings_show],
        citation="NR 502.12(13)(c)",
    )
    yield from (Section(chart.name, [chart]) for chart in site_drawings(book))
    yield Section("(d) Preparing the material", [text.preparation], citation="NR 502.12(13)(d)")
    yield Section(
        "(h) Process control",
        [text.ratio, text.temperature, text.moisture, text.oxygen, text.ph, text.stability, text.aerobic, text.upsets],
        citation="NR 502.12(13)(h)",
    )
    yield Section("(i) Vehicles and equipment", [text.vehicles, text.equipment], citation="NR 502.12(13)(i)")
    yield Section("(j) Markets", [text.markets, text.specifications], citation="NR 502.12(13)(j)")
    yield Section("(k) Waste that will not compost", [text.residue, text.disposal], citation="NR 502.12(13)(k)")
    excused = "" if owes(book, Duty.PAD).is_true else "The site is exempt under sub. (7), and needs no pad."
    yield Section("(L) The pad", [text.pad], citation="NR 502.12(13)(L)", folded=excused)
    yield Section("(m) Sampling", [text.sampling], citation="NR 502.12(13)(m)")
    yield Section("(n) Storm water", [text.storm_water], citation="NR 502.12(13)(n)")
    yield Section("(o) Zoning and permits", [text.zoning], citation="NR 502.12(13)(o)")
    yield Section("(p) Amendments", [text.amending], citation="NR 502.12(13)(p)")


PLAN = duty_sheet(
    "plan",
    "Plan of operation",
    "NR 502.12(13)",
    waiver=plan_exemption,
    layout=layout,
    rules=[
        plan.location,
        plan.project,
        plan.facility,
        plan.preparation,
        plan.process_control,
        plan.vehicles_and_equipment,
        plan.markets,
        plan.noncompostable_waste,
        plan.pad_design,
        plan.sampling,
        plan.storm_water,
        plan.zoning,
        plan.amendments,
    ],
)
