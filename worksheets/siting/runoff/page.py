"""Worksheet 5, assembled from its parts, with its two signatures."""

from collections.abc import Iterator

from core.layout.blocks import Block, Note, Section
from core.model.book import Book
from core.model.fields import YesNoField
from core.rules.verdicts import Verdict
from worksheets.site.people import Engineer
from worksheets.site.signatures import applicant_signs, engineer_named, engineer_signs
from worksheets.siting.filing import waived_sheet
from worksheets.siting.law import RunoffLaw
from worksheets.siting.runoff.animal_lots import lot_sections
from worksheets.siting.runoff.feed_storage import feed_sections
from worksheets.siting.runoff.nonpoint import nonpoint_sections
from worksheets.siting.runoff.sheet import WORKSHEET_5

__all__ = ["WORKSHEET_5", "RunoffEngineer"]


class RunoffEngineer(Engineer, table="runoff-engineer", title="Engineer for worksheet 5"):
    separate = YesNoField("A different engineer from worksheet 4's certifies this worksheet")


def _engineer(book: Book) -> Engineer:
    second = book.form(RunoffEngineer)
    return second if second.separate.value else book.form(Engineer)


@WORKSHEET_5.rule("siting.runoff-engineer", "ATCP 51.20(8)", "The engineer who certifies worksheet 5")
def runoff_engineer(book: Book) -> Verdict:
    return engineer_named(_engineer(book))


@WORKSHEET_5.layout
def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_5.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_5)
        return
    law = RunoffLaw.of(book)
    yield Note(
        f"Near water means within {law.lake_distance} of a navigable lake or {law.stream_distance} of such a stream."
    )
    for sections in (lot_sections, feed_sections, nonpoint_sections):
        yield from sections(book)
    yield Section("Who certifies", [book.form(RunoffEngineer).separate], printed=False)
    yield applicant_signs(book, "worksheet-5", "Worksheet 5: the facility's lots, feed storage and runoff commitments.")
    covers = "Worksheet 5 only: the runoff results and design certifications that it lists."
    yield from engineer_signs(_engineer(book), "worksheet-5", covers)
