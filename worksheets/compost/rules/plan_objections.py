"""The records that bear on what the plan of operation says in words."""

import re
from collections.abc import Iterator
from typing import Any

from core.model.book import Book
from core.programs.evidence import Objection, failures, shown_by
from core.values.logic import Fact, more_than
from core.values.traced import Traced
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.map_measures import compost_site
from worksheets.compost.calc.materials import density
from worksheets.compost.calc.production import loads_in, tonnage
from worksheets.compost.records.logs import Bags, Receipt
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.sizing import Pad, Surface
from worksheets.compost.terms import Duty
from worksheets.shared.map.records import Layer, footprint, shapes_on
from worksheets.shared.site.windrows import Heap, Stage

ESTIMATE_MISSED = 2
"""No rule sets it. A year's receipts contradict the plan's estimate once they are this many times as much."""
_NONE = re.compile(r"\W*(?:there (?:is|are|will be) )?(?:none|nothing|no(?: \w+){0,2})(?: (?:is )?\w+ed)?\W*", re.I)
_SURFACE_WORDS = {
    Surface.ASPHALT: re.compile(r"\b(?:asphalt|bitumin|blacktop|hot.mix|HMA\b)", re.I),
    Surface.CONCRETE: re.compile(r"\b(?:concrete|cement)", re.I),
    Surface.CLAY: re.compile(r"\bclay", re.I),
}


def says_none(answer: Traced[str]) -> bool:
    """Whether the whole answer is a denial, such as “None” or “No waste expected”."""
    return bool(_NONE.fullmatch(answer.value or ""))


def more_received(book: Book, feedstock: Feedstock) -> Iterator[Objection]:
    """Only this year and the last count, since a plan may be for a site that has since shrunk."""
    now = book.as_of.value.year if book.as_of.value else 0
    for year in (now - 1, now):
        loads = [each for each in loads_in(book, feedstock, year) if each.tons.value or each.yards.value]
        tons = tonnage("Received", loads, density(book, feedstock)).tons
        far_more = more_than(tons, feedstock.yearly * ESTIMATE_MISSED)
        if far_more.value:
            yield Objection(f"The receipts for {year} come to {tons}, and {feedstock.yearly} is expected.", far_more)


def not_on_the_map(book: Book, attached: Traced[Any]) -> Iterator[Objection]:
    """The map is the only drawing unless one is attached."""
    if attached.value or compost_site(book) is None:
        return
    lacking = [each.label.lower() for each in (Layer.PROPERTY, Layer.ROUTE) if not shapes_on(book, each)]
    active = book.where(Heap, Heap.stage, Stage.ACTIVE)
    lacking += [book.name(heap) for heap in active if footprint(book, heap) is None]
    if lacking:
        words = f"No drawing is attached, and the site map lacks: {'; '.join(lacking)}."
        yield Objection(words, Fact(True, parts=(attached,)))


def plastic_bags(book: Book, answer: Traced[str]) -> Iterator[Objection]:
    """Loads in plastic bags have to be debagged, and leave waste to be disposed of."""
    if says_none(answer):
        for load in book.where(Receipt, Receipt.bags, Bags.PLASTIC):
            yield from shown_by(book, load, load.bags.is_(Bags.PLASTIC))


def waste_with_nowhere_to_go(book: Book, disposal: Traced[str], residue: Traced[str]) -> Iterator[Objection]:
    yield from plastic_bags(book, disposal)
    if says_none(disposal) and residue.is_answer and not says_none(residue):
        yield Objection("The plan itself lists waste that will not compost.", Fact(True, parts=(residue,)))


def another_pad(book: Book, answer: Traced[str]) -> Iterator[Objection]:
    yield from failures(book, "compost.pad")
    pad = book.form(Pad)
    named = [surface for surface, words in _SURFACE_WORDS.items() if words.search(answer.text)]
    if named and (chosen := pad.surface.value) in _SURFACE_WORDS and chosen not in named:
        words = f"Its material is {pad.surface.text.lower()}, but the plan describes {named[0].label.lower()}."
        yield from shown_by(book, pad, Fact(True, parts=(pad.surface,)), words)


def sampling_is_owed(book: Book, answer: Traced[str]) -> Iterator[Objection]:
    if says_none(answer) and owes(book, Duty.SAMPLING).value:
        yield Objection("A nonexempt site has to sample its compost.", Fact(True, parts=(answer,)))
