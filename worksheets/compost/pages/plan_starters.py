"""Starter text for the plan. Each sentence is a fact from the workbook, something that the rule says, or a gap."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from core.model.book import Book
from core.model.fields import YesNoField
from core.model.passages import Passage, PassageBlock
from core.model.records import Form, Record
from core.model.writing import PassageField, Starter, live_values
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import feedstocks
from worksheets.compost.calc.mixes import all_mixes
from worksheets.compost.pages.drafting import drafted
from worksheets.compost.records.materials import Feedstock, MaterialType
from worksheets.compost.records.monitoring import Sampling
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Pad, Surface
from worksheets.compost.records.plan import Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import Duty
from worksheets.shared.site.windrows import Pile


class _Piece(NamedTuple):
    notation: str
    when: Callable[[Book], bool] = lambda book: True
    rows: Callable[[Book], Iterable[Record]] | None = None
    """It is written once for each of these, with that row's live values."""

    def blocks(self, book: Book) -> Iterator[PassageBlock]:
        if self.when(book):
            offered = live_values(book)
            for suffix in [f":{row.id}" for row in self.rows(book)] if self.rows else [""]:
                own = {key.removesuffix(suffix): each for key, each in offered.items()}
                yield from drafted(self.notation, own)


def _stated(form: type[Form], answer: YesNoField, sentence: str) -> _Piece:
    """A practice, which is claimed only if the operator has answered yes to it."""
    return _Piece(sentence, lambda book: answer.raw(book.form(form)) is True)


def _each(rows: Callable[[Book], Iterable[Record]], notation: str) -> _Piece:
    return _Piece(notation, rows=rows)


def _takes(*types: MaterialType) -> Callable[[Book], bool]:
    return lambda book: any(Feedstock.type.raw(each) in types for each in feedstocks(book))


def _has_a_named_pad(book: Book) -> bool:
    return Pad.surface.raw(book.form(Pad)) in (Surface.ASPHALT, Surface.CONCRETE, Surface.CLAY)


def _pad_layers(surface: str) -> str:
    rest = "[Give its thickness.] | [Name the test, and how often.] |"
    return f"| Layer | Thickness | Test during construction |\n| {surface} | {rest}\n| [Name the base.] | {rest}"


def _picks_a_frequency(book: Book) -> bool:
    """The plan prints a frequency that is picked from the list, so it is not written as well."""
    return owes(book, Duty.SAMPLING).is_true and not book.form(Sampling).frequency.is_blank


_COVERED = (MaterialType.FOOD, MaterialType.FISH, MaterialType.MANURE, MaterialType.CARCASSES)
_PIECES: dict[PassageField, tuple[_Piece | str, ...]] = {
    Narrative.project: (
        "This plan is for {site.name}, in {site.county} County. Its owner or operator is {site.owner}.",
        "[Say what will be built or changed, and why.]",
        _stated(Operation, Operation.expands, "The site already runs. [Say what exists today, and what is added.]"),
        "The facility is {site.tier}. It expects {site.yearly-tons} of material a year, or about {site.yearly-volume}, "
        "and will hold at most {site.on-site} of raw and composting material at one time.",
    ),
    Narrative.area_served: (
        "[Name the communities or customers that will send material.]",
        _each(feedstocks, "- {material.name}, about {material.yearly-tons} a year: [Say where it comes from.]"),
    ),
    Narrative.facility: (
        "[Describe the property, its boundaries, and where the facility lies on it.]",
        "## Windrows and piles",
        _each(
            lambda book: book.rows(Pile),
            "- {pile.name} ({pile.count} at most): up to {pile.width} wide and {pile.height} high, holding "
            "{pile.volume} in all. [Say where on the site.]",
        ),
        _Piece("[Give the place and size of each.]", lambda book: not book.rows(Pile)),
        "## Process flow and traffic",
        "[Follow a load from the gate to finished compost.]",
        "[Say how trucks enter, move through the site and leave.]",
    ),
    Narrative.routes: ("[Name the roads by which material comes.]", "[Name the roads by which compost leaves.]"),
    Narrative.land_use: (
        "Land within {rule.land-use-radius} of the facility is used today as follows (s. NR 502.12(13)(c)).",
        *(f"- **{side}:** [Describe the land and any buildings.]" for side in ("North", "East", "South", "West")),
    ),
    Narrative.preparation: (
        _stated(
            Practice, Practice.separated, "Materials arrive source-separated, and what will not compost is sorted out."
        ),
        _stated(Practice, Practice.size, "Materials are ground or chopped where they need it."),
        "[Say how loads are checked, and how any bags are opened and removed.]",
        _each(feedstocks, "- {material.name}: [Say what is done to it before it is mixed in, and how soon.]"),
        _Piece(
            "Section NR 502.12(10)(b) allows {rule.grass-hours} to mix in grass, or {rule.odorous-hours} once odor is "
            "a problem. [Say how this is met.]",
            _takes(MaterialType.GRASS),
        ),
        _Piece(
            "Section NR 502.12(10)(b) calls for cover {rule.cover} deep on newly mixed food, fish, manure and "
            "carcasses. [Say what is used as cover.]",
            _takes(*_COVERED),
        ),
    ),
    Narrative.ratio: (
        "Section NR 502.12(10)(e) calls for a starting C:N of at least {rule.least-ratio}.",
        _each(all_mixes, "- {mix.name} has a calculated C:N of {mix.ratio}."),
        "[Say how C:N is measured, and how often.] [Say how loads are proportioned, and how a mix is corrected.]",
    ),
    Narrative.temperature: (
        "[Say what instrument is used, where in the pile, and how often.]",
        "The note to s. NR 502.12(10)(d) advises aeration at {rule.aeration}. [Say what is done when a pile is too hot "
        "or too cool.]",
        "For class A compost, s. NR 502.12(16)(b) calls for {rule.hot} for {rule.hot-days} with {rule.turnings} "
        "turnings in a windrow, or for {rule.hot-hours} in a static pile or vessel. [Say whether you will make class A "
        "compost, and by which method.]",
    ),
    Narrative.moisture: (
        "The note to s. NR 502.12(10)(g) advises a moisture of {rule.moisture-low} to {rule.moisture-high}.",
        _each(all_mixes, "- {mix.name} has a calculated moisture of {mix.moisture}."),
        _stated(Practice, Practice.wetted, "Piles are wetted as needed for dust and for composting."),
        "[Say how moisture is tested, and how often.] [Say what is done for a dry pile, and for a wet one.]",
    ),
    Narrative.oxygen: (
        "[Say how oxygen is measured, and how often.] [Give the level that you aim for, and what is done below it.]",
    ),
    Narrative.ph: (
        "[Say how pH is measured, and when.] [Give the range that you aim for, and what is done outside it.]",
    ),
    Narrative.stability: (
        _stated(Practice, Practice.stable, "The compost is stabilized against pathogens and reheating."),
        "[Say what test shows that a batch is done.] [Say what is done with a batch that fails it.]",
    ),
    Narrative.aerobic: (
        _stated(Practice, Practice.aerobic, "Piles are mixed, built and aerated so that they stay aerobic."),
        "[For turned piles, name the machine and say how often it turns them.]",
        "[For forced air, describe the blowers and say how long material stays on air.]",
    ),
    Narrative.upsets: (
        "[Say how an odor is noticed, and how a complaint is handled.]",
        "| Upset | Response |\n| A pile smells | [Say what is done.] |\n| A pile overheats | [Say what is done.] |\n"
        "| A pile does not heat | [Say what is done.] |",
    ),
    Narrative.vehicles: (
        "[Describe the vehicles that bring each material.]",
        "[Describe the vehicles that take compost away.]",
    ),
    Narrative.equipment: (
        "| Task | Equipment |\n| Mixing | [Name the type.] |\n| Turning | [Name the type.] |\n"
        "| Screening | [Name the type.] |",
        _stated(Practice, Practice.equipment, "Windrow size and spacing suit the equipment."),
    ),
    Narrative.markets: (
        "[Name the likely users of the compost, and about how much each would take.]",
        _stated(Operation, Operation.landspread, "All the compost is spread on farmland."),
        _stated(Practice, Practice.marketed, "Compost is stored briefly, and marketed so that it does not pile up."),
    ),
    Narrative.specifications: (
        "| Market | Particle size | pH | Other needs |\n"
        "| [Name a market.] | [Give the size.] | [Give the range.] | [Give nutrients, appearance or water holding.] |",
    ),
    Narrative.residue: (
        "[Name each waste that will not compost, such as bags or screenings, and estimate how much.]",
        "[Say how it is stored until it leaves.]",
    ),
    Narrative.disposal: ("[Give the name and location of each facility that will dispose of the waste.]",),
    Narrative.pad: (
        _Piece("The pad is {pad.material}, and covers {pad.area}.", _has_a_named_pad),
        _stated(
            Pad,
            Pad.collected,
            "All runoff that touches raw or composting material goes to a basin or tank. A design storm of "
            "{leachate.storm} yields {leachate.volume}, and the capacity is {leachate.capacity}.",
        ),
        _Piece(_pad_layers("Surface of {pad.material}"), _has_a_named_pad),
        _Piece(_pad_layers("[Name the surface.]"), lambda book: not _has_a_named_pad(book)),
        "[Say who observes the construction, and how it is documented.]",
    ),
    Narrative.sampling: (
        _Piece("[Say how often you will sample.]", lambda book: not _picks_a_frequency(book)),
        "[List what the compost will be tested for, and name the laboratory.]",
        _stated(Sampling, Sampling.public, "Results are given to DNR, users and the public on request."),
    ),
    Narrative.zoning: (
        "The site is in {site.county} County. [Give its zoning, and say whether that allows composting.]",
        "[List each local permit that it needs, and where each stands.]",
    ),
    Narrative.amending: (
        "[Say who reviews the plan, and which changes call for an amendment.]",
        "[Say how a change is proposed to DNR, and when it may take effect.]",
    ),
}


def _starter(field: PassageField, written: Iterable[_Piece | str]) -> Starter:
    pieces = [_Piece(each) if isinstance(each, str) else each for each in written]
    return Starter(
        field,
        lambda book: Passage(blocks=tuple(block for each in pieces for block in each.blocks(book))),
        lambda: Passage(blocks=tuple(block for each in pieces for block in drafted(each.notation))),
    )


PLAN_STARTERS = tuple(_starter(field, pieces) for field, pieces in _PIECES.items())
