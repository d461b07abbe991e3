"""The paragraphs of NR 502.12(13) in the rule's order, with a function for each."""

from collections.abc import Callable, Iterable, Iterator

from core.model.book import Book
from core.model.writing import Written
from reports.documents.compost import figures
from reports.documents.compost.submittal import located
from reports.documents.parts import Authored, Column, Enclosure, Figure, Part, Prose, Section, Table, Worded, column
from reports.documents.sentences import either, stated
from worksheets.compost.calc.drawings import site_drawings
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.live_values import frequency_in_words
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.calc.materials import feedstocks, yearly_tons, yearly_volume
from worksheets.compost.calc.mixes import all_mixes
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.monitoring import Sampling
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.plan import Narrative
from worksheets.compost.rules.paragraphs import PLAN_PARAGRAPHS, PlanParagraph
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Site
from worksheets.shared.site.windrows import Pile


def anchor_of(paragraph: PlanParagraph) -> str:
    return f"plan-{paragraph.letter.lower()}"


def paragraph_sections(book: Book) -> list[Section]:
    return [
        Section(each.title, _parts_of(book, each), number=f"(13)({each.letter})", anchor=anchor_of(each))
        for each in PLAN_PARAGRAPHS
    ]


def calculated_sections(book: Book) -> list[Section]:
    """What is printed for a site that needs no plan: whatever is entered of its materials, mixes and piles."""
    sections = []
    if feedstocks(book):
        sections.append(Section("Materials", [*_materials(book), *figures.raw_materials(book)]))
    if all_mixes(book):
        sections.append(Section("Mixes", list(figures.mixes(book))))
    if book.rows(Pile):
        drawings = (Figure(sheet, sheet.name) for sheet in site_drawings(book))
        sections.append(Section("Largest sizes", [*figures.largest_sizes(book), *drawings]))
    return sections


def _parts_of(book: Book, paragraph: PlanParagraph) -> list[Part]:
    return list(_PARTS[paragraph.letter](book, book.form(Narrative)))


def _under_headings(*texts: Written) -> list[Part]:
    return [Section(each.label, [Authored(each)]) for each in texts]


def _location(book: Book, text: Narrative) -> Iterator[Part]:
    site = book.form(Site)
    town = f"Town {site.township.text or '[number]'} North, Range {site.range.text or '[number]'} "
    yield Prose(
        *("The facility is at ", located(book)),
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
    yield Section("Materials", _materials(book))


def _materials(book: Book) -> list[Part]:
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
    return [handled, table]


def _facility(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.facility)
    yield from _under_headings(text.routes, text.land_use)
    content = "the piles, traffic, process flow, boundaries, haul routes and nearby land use"
    is_mapped, is_attached = compost_site(book) is not None, not text.drawings.is_blank
    if is_mapped or is_attached:
        shown = either(text.drawings_show, f"The drawings show {content}.", f"The drawings lack some of {content}.")
    else:
        shown = Worded(f"[A drawing that shows {content} is not yet attached.]", [text.drawings_show, text.drawings])
    attached = [Enclosure("Drawings", text.drawings)] if is_attached else []
    sheets = (Figure(sheet, sheet.name) for sheet in site_drawings(book))
    yield Section("Drawings", [*([Prose(shown)] if shown.words else []), *attached, *sheets])


def _preparation(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.preparation)


def _raw_materials(book: Book, text: Narrative) -> Iterator[Part]:
    return figures.raw_materials(book)


def _mixes(book: Book, text: Narrative) -> Iterator[Part]:
    return figures.mixes(book)


def _sizes_and_closure(book: Book, text: Narrative) -> Iterator[Part]:
    yield from figures.largest_sizes(book)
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
    yield Section("Pad and leachate", list(figures.pad_and_leachate(book)), citation="NR 502.12(12)", anchor="leachate")


def _sampling(book: Book, text: Narrative) -> Iterator[Part]:
    if owes(book, Duty.SAMPLING).is_true and not (picked := book.form(Sampling).frequency).is_blank:
        words = frequency_in_words(book)
        often = Worded(words.value or "[how often]", [picked, *words.parts])
        yield Prose("Under s. NR 502.12(15)(a), finished compost is sampled ", often, ".")
    yield Authored(text.sampling)


def _storm_water(book: Book, text: Narrative) -> Iterator[Part]:
    yield Enclosure("Storm water pollution prevention plan", text.storm_water)


def _zoning(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.zoning)


def _amendments(book: Book, text: Narrative) -> Iterator[Part]:
    yield Authored(text.amending)


_PARTS: dict[str, Callable[[Book, Narrative], Iterable[Part]]] = {
    "a": _location,
    "b": _project,
    "c": _facility,
    "d": _preparation,
    "e": _raw_materials,
    "f": _mixes,
    "g": _sizes_and_closure,
    "h": _process_control,
    "i": _vehicles_and_equipment,
    "j": _markets,
    "k": _noncompostable_waste,
    "L": _pad,
    "m": _sampling,
    "n": _storm_water,
    "o": _zoning,
    "p": _amendments,
}
