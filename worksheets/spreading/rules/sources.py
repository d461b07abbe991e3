"""NRCS 590 and NR 243.14(2)(f): the analysis or book value that each source's rates are worked from."""

from collections.abc import Sequence

from core.model.book import Book, has_happened, has_rows
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require, worst
from core.values.logic import YES, answered, holds
from worksheets.shared.site.names import named_once
from worksheets.spreading.calc.manure import analyses_of, first_results, is_sound, manure_of
from worksheets.spreading.records.manure import Analysis, Results, Source, State


def _sources(book: Book) -> Sequence[Source | None]:
    return book.rows(Source) or [None]


def _described(book: Book, source: Source, results: Results) -> Verdict:
    manure, liquid = manure_of(book, source, results), source.state.is_(State.LIQUID)
    differs = ((liquid & ~manure.liquid) | (~liquid & manure.liquid)).is_true
    agrees = holds(
        not differs,
        source.state,
        results.solids,
        otherwise=f"With {manure.solids} solids it is not {source.state.text.lower()} here.",
    )
    known = answered(manure.liquid, manure.nitrogen, manure.phosphate, manure.basis, manure.availability)
    return worst(
        require(is_sound(book, results), "Enter the totals from the report, all in one unit."),
        require(agrees if differs else YES, "The solids decide. Correct whichever is wrong."),
        require(known),
    )


@rule("spreading.source", "NRCS 590 (2005) V.A.1.i; NRCS 590 (2015)", "A source's form and nutrients", each=_sources)
def source_described(book: Book, source: Source | None) -> Verdict:
    """Manure's nutrients must be credited from an analysis or a book value. Headland checks that each source has its
    own name, its total nitrogen and P₂O₅ in one unit, and a form that agrees with its solids.
    """
    if source is None:
        return require(has_rows(Source, ()))
    once = named_once(book, source, source.name, "sources")
    first = first_results(book, source)
    return worst(_described(book, source, first), require(answered(source.name) & once, "Give each its own name."))


@rule("spreading.analysis", "NR 243.14(2)(f)", "A later analysis", each=lambda book: book.rows(Analysis))
def analysis_described(book: Book, row: Analysis) -> Verdict:
    """This is Headland's own check. Each later analysis needs its source, a date of its own that has come, total
    nitrogen and P₂O₅ in one unit, and solids that agree with the source's form.
    """
    source = book.follow(row.source)
    if source is None or row.sampled.is_blank:
        return require(answered(row.source, row.sampled))
    once = sum(day == row.sampled.value for day, _ in analyses_of(book, source)) == 1
    alone = holds(once, row.sampled, otherwise="Two analyses of this source have the same date.")
    taken = require(has_happened(book, row.sampled).said(lambda: ""), "Correct the date.")
    return worst(_described(book, source, row), require(alone, "Enter their mean as one."), taken)
