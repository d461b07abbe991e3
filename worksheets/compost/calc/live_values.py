"""The figures that the plan's prose can hold in place of typed numbers. Their keys are part of the file format."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar

from core.model.book import Book, derived
from core.model.fields import Field
from core.model.records import Form, Record
from core.model.writing import LiveValue
from core.values.choices import Choice
from core.values.traced import Traced, first_filled
from worksheets.compost.calc import materials
from worksheets.compost.calc.closure import closure_cost, proof_needed
from worksheets.compost.calc.mixes import all_mixes, mix_moisture, mix_ratio
from worksheets.compost.calc.pad import leachate_volume
from worksheets.compost.calc.piles import finished_on_site, pile_volume, volume_on_site
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.materials import Feedstock, Mix
from worksheets.compost.records.monitoring import Frequency, Sampling
from worksheets.compost.records.piles import Pad
from worksheets.compost.terms import Tier
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.windrows import Pile

R = TypeVar("R", bound=Record)
_OfTheSite: TypeAlias = Mapping[str, tuple[str, Callable[[Book], Traced[Any]]]]
_OfARow: TypeAlias = Mapping[str, tuple[str, Callable[[Book, R], Traced[Any]]]]

_NOT_EXEMPTIONS = {
    Tier.NONEXEMPT: "a nonexempt composting facility under s. NR 502.12",
    Tier.OTHER: "a processing facility under s. NR 502.08",
    Tier.WPDES: "a composting facility under a WPDES permit",
}


def tier_in_words(tier: Choice[Tier]) -> Traced[str]:
    """The tier as words that can follow “is”."""
    words = tier.value and _NOT_EXEMPTIONS.get(tier.value, f"an exempt facility under s. NR 502.12({tier.value.value})")
    return Traced(words, tier.label, (tier,))


def _site_name(book: Book) -> Traced[str]:
    return first_filled(book.form(Site).name, book.form(Applicant).legal_name)


def _pad_material(book: Book) -> Traced[str]:
    surface = book.form(Pad).surface
    return Traced(surface.text.lower() or None, surface.label, (surface,))


def frequency_in_words(book: Book) -> Traced[str]:
    """Words that can follow “is sampled”."""
    sampling, law = book.form(Sampling), ProcessLaw.of(book).sampling
    chosen, label = sampling.frequency, sampling.frequency.label
    match chosen.value:
        case Frequency.RULE:
            tons, yards = law.number("tons"), law.number("yards")
            words = f"once for each {tons} or {yards} produced, whichever gives more samples, and at least once a year"
            return Traced(words, label, (chosen, tons, yards))
        case Frequency.STA:
            return Traced("as often as the Seal of Testing Assurance program requires", label, (chosen,))
        case Frequency.APPROVED if count := sampling.approved.value:
            times = "once" if count == 1 else f"{int(count)} times"
            return Traced(f"{times} a year, subject to DNR's written approval", label, (chosen, sampling.approved))
    return Traced(None, label, (sampling.approved if chosen.value else chosen,))


def _entry(form: type[Form], field: Field[Any, Any]) -> Callable[[Book], Traced[Any]]:
    return lambda book: field.of(book.form(form))


def _cell(field: Field[Any, Any]) -> Callable[[Book, Record], Traced[Any]]:
    return lambda book, row: field.of(row)


_SITE: _OfTheSite = {
    "site.name": ("Name of the facility", _site_name),
    "site.owner": ("Owner or operator", _entry(Applicant, Applicant.legal_name)),
    "site.municipality": ("City, village or town", _entry(Site, Site.municipality)),
    "site.county": ("County", _entry(Site, Site.county)),
    "site.tier": ("Tier", lambda book: tier_in_words(tier_of(book))),
    "site.yearly-tons": ("Tons a year", materials.yearly_tons),
    "site.yearly-volume": ("Volume a year", materials.yearly_volume),
    "site.on-site": ("Most raw and in process on site", volume_on_site),
    "site.finished": ("Most finished compost on site", finished_on_site),
    "pad.material": ("Pad material", _pad_material),
    "pad.area": ("Pad area", _entry(Pad, Pad.area)),
    "leachate.storm": ("Depth of the design storm", _entry(Storm, Storm.depth)),
    "leachate.volume": ("Leachate from the design storm", leachate_volume),
    "leachate.capacity": ("Leachate capacity", _entry(Pad, Pad.capacity)),
    "leachate.basin-area": ("Open area of the basin", _entry(Pad, Pad.basin_area)),
    "sampling.frequency": ("How often compost is sampled", frequency_in_words),
    "closure.cost": ("Closure cost", closure_cost),
    "closure.proof": ("Proof of financial responsibility", proof_needed),
}
_MATERIAL: _OfARow[Feedstock] = {
    "material.name": ("name", _cell(Feedstock.name)),
    "material.yearly-tons": ("tons a year", _cell(Feedstock.yearly)),
    "material.on-site": ("most on site", _cell(Feedstock.on_site)),
    "material.moisture": ("moisture", materials.moisture),
}
_MIX: _OfARow[Mix] = {
    "mix.name": ("name", _cell(Mix.name)),
    "mix.ratio": ("C:N", mix_ratio),
    "mix.moisture": ("moisture", mix_moisture),
    "mix.ph": ("measured pH", _cell(Mix.ph)),
}
_PILE: _OfARow[Pile] = {
    "pile.name": ("name", _cell(Pile.name)),
    "pile.count": ("how many", _cell(Pile.count)),
    "pile.length": ("length", _cell(Pile.length)),
    "pile.width": ("width", _cell(Pile.width)),
    "pile.height": ("height", _cell(Pile.height)),
    "pile.aisle": ("aisle", _cell(Pile.aisle)),
    "pile.volume": ("volume", pile_volume),
}
_RULE: _OfTheSite = {
    "rule.least-ratio": ("minimum starting C:N", lambda book: ProcessLaw.of(book).least_ratio),
    "rule.ratio-high": ("highest C:N advised", lambda book: ProcessLaw.of(book).best_ranges.number("ratio", "high")),
    "rule.moisture-low": (
        "lowest moisture advised",
        lambda book: ProcessLaw.of(book).best_ranges.number("moisture", "low"),
    ),
    "rule.moisture-high": (
        "highest moisture advised",
        lambda book: ProcessLaw.of(book).best_ranges.number("moisture", "high"),
    ),
    "rule.bag-hours": ("time to open bags", lambda book: ProcessLaw.of(book).clocks.number("bags")),
    "rule.grass-hours": ("time to mix in grass", lambda book: ProcessLaw.of(book).clocks.number("grass")),
    "rule.odorous-hours": ("time to mix in odorous grass", lambda book: ProcessLaw.of(book).clocks.number("odorous")),
    "rule.cover": ("cover on food", lambda book: ProcessLaw.of(book).cover),
    "rule.aeration": ("temperature that calls for aeration", lambda book: ProcessLaw.of(book).aeration),
    "rule.hot": ("temperature for pathogen reduction", lambda book: ProcessLaw.of(book).hot),
    "rule.hot-days": ("hot days in a windrow", lambda book: ProcessLaw.of(book).process.number("days")),
    "rule.turnings": ("turnings while hot", lambda book: ProcessLaw.of(book).process.number("turnings")),
    "rule.hot-hours": ("hot hours in a static pile", lambda book: ProcessLaw.of(book).process.number("hours")),
    "rule.sample-tons": ("tons for each sample", lambda book: ProcessLaw.of(book).sampling.number("tons")),
    "rule.sample-volume": ("volume for each sample", lambda book: ProcessLaw.of(book).sampling.number("yards")),
    "rule.off-pad-ratio": ("C:N for storage off the pad", lambda book: SiteLaw.of(book).off_pad_ratio),
    "rule.land-use-radius": ("radius of the land use survey", lambda book: SiteLaw.of(book).land_use_radius),
}


def _live(key: str, label: str, read: Callable[[], Traced[Any]]) -> LiveValue:
    return LiveValue(key, label, lambda: read().labelled(label))


def _of_rows(book: Book, rows: Sequence[R], figures: _OfARow[R]) -> Iterator[LiveValue]:
    for row in rows:
        for key, (label, read) in figures.items():
            yield _live(f"{key}:{row.id}", f"{book.name(row)}: {label}", partial(read, book, row))


@derived
def compost_live_values(book: Book) -> list[LiveValue]:
    return [
        *(_live(key, label, partial(read, book)) for key, (label, read) in _SITE.items()),
        *_of_rows(book, book.rows(Feedstock), _MATERIAL),
        *_of_rows(book, all_mixes(book), _MIX),
        *_of_rows(book, book.rows(Pile), _PILE),
        *(_live(key, f"Rule: {label}", partial(read, book)) for key, (label, read) in _RULE.items()),
    ]
