"""TODO The standards that no number decides: NR 502.04(1), and NR 502.12(10) and (11). The operator answers"""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section
from core.model.book import Book
from core.model.fields import YesNoField
from core.rules.declaring import rules_in
from worksheets.compost.calc.duties import owes
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules import standards
from worksheets.compost.rules.standards import attracts_animals, standards_exemption
from worksheets.compost.terms import Duty

_P = Practice
_GROUPS = {
    ("performance", "Performance standards", "NR 502.04(1)(a)"): (
        *(_P.surface_water, _P.wetlands, _P.groundwater, _P.species, _P.gas, _P.air),
    ),
    ("operating", "Operating standards", "NR 502.12(10)"): (
        *(_P.separated, _P.prompt, _P.animals, _P.size, _P.aerobic, _P.equipment, _P.wetted),
        *(_P.stable, _P.sharps, _P.toxins, _P.marketed, _P.nuisance),
    ),
    ("design", "Design standards", "NR 502.12(11)"): (_P.vegetated, _P.controls, _P.sloped, _P.improved, _P.room),
}


def _is_asked(book: Book, duty: Duty, question: YesNoField) -> bool:
    if question is Practice.animals and attracts_animals(book).value is False:
        return False
    return bool(owes(book, Duty.NO_NUISANCE if question is Practice.nuisance else duty).value)


def layout(book: Book) -> Iterator[Block]:
    practice = book.form(Practice)
    yield Hint("Answer for how the site is, or will be, run. Clocks, C:N and sizes are checked on other pages.")
    for (duty, title, citation), questions in _GROUPS.items():
        owed = owes(book, duty)
        blocks: list[Block] = [each.of(practice) for each in questions if _is_asked(book, duty, each)]
        if duty == "design" and owed.value:
            blocks += [practice.disturbed, practice.storm_permit, practice.storm_permitted]
        yield Section(title, blocks, citation=citation, folded="" if blocks else owed.reasons()[0])


STANDARDS = duty_sheet(
    "standards",
    "Standards",
    "NR 502.04(1), 502.12(10), (11)",
    waiver=standards_exemption,
    layout=layout,
    rules=rules_in(standards),
)
