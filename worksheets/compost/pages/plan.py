"""TODO NR 502.12(13): the plan of operation's own paragraphs. Pars. (e) to (g) are the pages on mixes and sizing."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Prose, Section
from core.model.book import Book
from core.rules.declaring import rules_in
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.plan import PARAGRAPHS
from worksheets.compost.law import SiteLaw
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.pages.site_drawings import compost_drawings
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.plan import Narrative
from worksheets.compost.rules import plan
from worksheets.compost.rules.plan import plan_exemption
from worksheets.compost.terms import Duty


def _known(book: Book, letter: str) -> Iterator[Block]:
    """What the workbook already knows, in plain sentences."""
    if letter == "b" and (names := [book.name(each) for each in book.rows(Feedstock)]):
        yield Prose(f"The materials to be composted are: {', '.join(names)}.")
    elif letter == "c":
        yield Hint(f"Land use is described and drawn out to {SiteLaw.of(book).land_use_radius} from the facility.")


def layout(book: Book) -> Iterator[Block]:
    yield Hint(
        "Write each answer in your own words. Paragraphs (e), (f) and (g) are filled in from the mixes and the sizing."
    )
    for each in PARAGRAPHS:
        excused = (
            "The site is exempt under sub. (7), and needs no pad."
            if each.letter == "L" and not owes(book, Duty.PAD).value
            else ""
        )
        blocks = [*_known(book, each.letter), *each.entries(book, book.form(Narrative))]
        yield Section(
            f"({each.letter}) {each.title}",
            blocks,
            citation=each.citation,
            folded=excused,
            anchor=f"plan-{each.letter.lower()}",
        )
        yield from compost_drawings(book) if each.letter == "c" else ()


PLAN = duty_sheet(
    "plan", "Plan of operation", "NR 502.12(13)", waiver=plan_exemption, layout=layout, rules=rules_in(plan)
)
