"""The paragraphs of NR 502.12(13) in the rule's order, with a function for each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from core.model.book import Book
from core.model.writing import Written
from core.rules.declaring import Rule
from reports.documents.compost import figures
from reports.documents.parts import Authored, Column, Enclosure, Figure, Part, Prose, Section, Table, Worded, column
from reports.documents.sentences import either, facility_address, stated
from worksheets.compost.calc.drawings import site_drawings
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import feedstocks, yearly_tons, yearly_volume
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.plan import Narrative
from worksheets.compost.rules import plan, plan_sizes
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Site


class Paragraph(NamedTuple):
    letter: str
    title: str
    parts: Callable[[Book, Narrative], Iterable[Part]]
    rules: Sequence[Rule]
    """The rules that decide whether it is complete."""
    is_calculated: bool = False
    """It is worked out from the site's figures, and so is printed even where no plan is needed."""

    @property
    def anchor(self) -> str:
        return f"plan-{self.letter.lower()}"

    def section(self, book: Book) -> Section:
        number, parts = f"({self.letter})", list(self.parts(book, book.form(Narrative)))
        return Section(self.title, parts, number=number, citation=f"NR 502.12(13){number}", anchor=self.anchor)


def _under_headings(*texts: Written) -> list[Part]:
    return [Section(each.label, [Authored(each)]) for each in texts]


def _location(book: Book, text: Narrative) -> Iterator[Part]:
    site = book.form(Site)
    address = facility_address(book)
    town = f"Town {site.township.text or '[number]'} North, Range {site.range.text or '[number]'} "
    yield Prose(
        *("The facility is at ", address if any(each.value for each in address.values) else "[address]"),
        *(
            ". It lies in the ",
            Worded(site.quarter.text.lower() or "[which]", [site.quarter]),
            " quarter of Section ",
            stated(site.section, "[number]"),
            ", ",
        ),
        *(Worded(town, [site.township, site.range]), stated(site.range_side, "[east or west]"), "."),
    )


def _project(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.project)
    yield from _under_headings(text.area_served)
    columns: list[Column[Feedstock]] = [
        column(Feedstock.name, width=1.6),
        column(Feedstock.type, width=1.6),
        column(Feedstock.origin, width=1.2),
        column(Feedstock.yearly),
        column(Feedstock.on_site),
    ]
    handled = Prose(
        *("The facility expects ", stated(yearly_tons(book), "[tons]"), " of material a year, which is about "),
        *(stated(yearly_volume(book), "[volume]"), ". "),
        either(book.form(Operation).all_listed, "It composts only these materials.", "This list is not yet complete."),
    )
    table = Table(feedstocks(book), columns, caption="Materials to be composted", empty="No material is listed.")
    yield Section("Materials", [handled, table])


def _facility(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.facility)
    yield from _under_headings(text.routes, text.land_use)
    content = "the piles, traffic, process flow, boundaries, haul routes and nearby land use."
    drawings: list[Part] = [Figure(chart, chart.name) for chart in site_drawings(book)]
    if not (drawings and text.drawings.is_blank):
        drawings.append(Enclosure("Drawings", text.drawings))
    if not text.drawings_show.is_blank:
        shown = either(text.drawings_show, f"The drawings show {content}", f"The drawings lack some of {content}")
        drawings.insert(0, Prose(shown))
    yield Section("Drawings", drawings)


def _preparation(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.preparation)


def _raw_materials(book: Book, text: Narrative) -> Iterator[Part]:
    return figures.raw_materials(book)


def _mixes(book: Book, text: Narrative) -> Iterator[Part]:
    return figures.mixes(book)


def _sizes_and_closure(book: Book, text: Narrative) -> Iterator[Part]:
    yield from figures.largest_sizes(book)
    if not owes(book, Duty.PLAN).is_false:
        yield Section("Closure cost", list(figures.closure(book)), citation="NR 520.07, 520.08")


def _process_control(book: Book, text: Narrative) -> list[Part]:
    measured = (text.ratio, text.temperature, text.moisture, text.oxygen, text.ph, text.stability)
    return _under_headings(*measured, text.aerobic, text.upsets)


def _vehicles_and_equipment(book: Book, text: Narrative) -> list[Part]:
    return _under_headings(text.vehicles, text.equipment)


def _markets(book: Book, text: Narrative) -> list[Part]:
    return [Authored(text.markets), *_under_headings(text.specifications)]


def _noncompostable_waste(book: Book, text: Narrative) -> list[Part]:
    return [Authored(text.residue), *_under_headings(text.disposal)]


def _pad(book: Book, text: Narrative) -> Iterator[Part]:
    if owes(book, Duty.PAD).is_false:
        yield Prose("The site is exempt under sub. (7), and needs no pad.")
        return
    yield Authored(text.pad)
    yield Section("Pad and leachate", list(figures.pad_and_leachate(book)), citation="NR 502.12(12)")


def _sampling(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.sampling)


def _storm_water(book: Book, text: Narrative) -> Iterator[Part]:
    yield Enclosure("Storm water pollution prevention plan", text.storm_water)


def _zoning(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.zoning)


def _amendments(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.amending)


_SIZE_RULES = [plan_sizes.pile_sizes, plan_sizes.pile_capacity, plan_sizes.closure_estimate]
PARAGRAPHS = (
    Paragraph("a", "Location", _location, [plan.location]),
    Paragraph("b", "The project", _project, [plan.project]),
    Paragraph("c", "The facility", _facility, [plan.facility]),
    Paragraph("d", "Preparing the material", _preparation, [plan.preparation]),
    Paragraph(
        "e", "Raw materials", _raw_materials, [plan.raw_material_data, plan.impossible_carbon], is_calculated=True
    ),
    Paragraph("f", "Mixes", _mixes, [plan.mix_data], is_calculated=True),
    Paragraph("g", "Largest sizes, and closure cost", _sizes_and_closure, _SIZE_RULES, is_calculated=True),
    Paragraph("h", "Process control", _process_control, [plan.process_control]),
    Paragraph("i", "Vehicles and equipment", _vehicles_and_equipment, [plan.vehicles_and_equipment]),
    Paragraph("j", "Markets", _markets, [plan.markets]),
    Paragraph("k", "Waste that will not compost", _noncompostable_waste, [plan.noncompostable_waste]),
    Paragraph("L", "The pad", _pad, [plan.pad_design]),
    Paragraph("m", "Sampling", _sampling, [plan.sampling]),
    Paragraph("n", "Storm water", _storm_water, [plan.storm_water]),
    Paragraph("o", "Zoning and permits", _zoning, [plan.zoning]),
    Paragraph("p", "Amendments", _amendments, [plan.amendments]),
)
