"""The standards that no number decides: NR 502.04(1), and NR 502.12(10) and (11). The operator answers for each."""

from collections.abc import Iterator
from typing import NamedTuple

from core.book import Book
from core.fields import FilesField, NumberField, YesNoField
from core.layout import Block, Hint, Section
from core.logic import YES, Fact, at_least, on_record
from core.records import Form
from core.verdicts import Verdict, advise, attest, complete, when
from worksheets.compost.law import SiteLaw
from worksheets.compost.materials import FOODS, Type
from worksheets.compost.tier import duty_sheet, folding, if_owed, owes, takes_any

STANDARDS = duty_sheet(
    "standards", "Standards", "NR 502.04(1), 502.12(10), (11)", "nuisance", "performance", "operating", "design"
)


class Practice(Form, table="compost-standards", title="Compost standards"):
    surface_water = YesNoField("Surface water is protected from harm")
    wetlands = YesNoField("Wetlands are protected from significant adverse impact")
    groundwater = YesNoField("Groundwater is protected, and stays below NR 140's limits")
    species = YesNoField("Endangered and threatened species are protected from any take")
    gas = YesNoField("Explosive gas is kept from building up in structures or at the boundary")
    air = YesNoField("Hazardous air emissions stay within NR 445.07")
    separated = YesNoField("Materials arrive source-separated, and what will not compost is sorted out")
    prompt = YesNoField(
        "Bags are opened and wet materials are mixed in on time, and stored waste is managed like the piles"
    )
    animals = YesNoField("Dogs and wild animals are kept from carcasses and food")
    size = YesNoField("Materials are ground or chopped where they need it")
    aerobic = YesNoField("Piles are mixed, built and aerated so that they stay aerobic")
    equipment = YesNoField("Windrow size and spacing suit the equipment")
    wetted = YesNoField("Piles are wetted as needed for dust and for composting")
    stable = YesNoField("The compost is stabilized against pathogens and reheating")
    sharps = YesNoField("The compost is free of sharp particles")
    toxins = YesNoField("The compost is free of harmful amounts of toxins and pathogens")
    marketed = YesNoField("Compost is stored briefly, and marketed so that it does not pile up")
    nuisance = YesNoField("The site is run free of nuisance, and soundly for the environment")
    vegetated = YesNoField(
        "Runoff goes to a gentle, vegetated slope large enough to prevent erosion and any channel to water"
    )
    controls = YesNoField("Slopes, ditches, basins and berms limit erosion and keep drainage diffuse")
    sloped = YesNoField("The area slopes enough not to pond, and run-on is kept out")
    improved = YesNoField("Storm water controls are improved promptly when an inspection shows the need")
    room = YesNoField("There is room for stockpiles, windrows, curing, finished compost and equipment")
    disturbed = NumberField("Land disturbed by construction", "acres", help="Enter 0 if there is none.")
    storm_permit = FilesField("Construction site storm water permit")


class Standard(NamedTuple):
    id: str
    citation: str
    title: str
    question: YesNoField


_P, _N = Practice, "NR 502.12"
# fmt: off
_GROUPS = {
    ("performance", "Performance standards", "NR 502.04(1)(a)"): (
        Standard("surface-water", "NR 502.04(1)(a)1.", "Surface water", _P.surface_water),
        Standard("wetlands", "NR 502.04(1)(a)2.", "Wetlands", _P.wetlands),
        Standard("groundwater", "NR 502.04(1)(a)3.", "Groundwater", _P.groundwater),
        Standard("species", "NR 502.04(1)(a)4.", "Endangered species", _P.species),
        Standard("gas", "NR 502.04(1)(a)5.", "Explosive gas", _P.gas),
        Standard("air", "NR 502.04(1)(a)6.", "Air emissions", _P.air),
    ),
    ("operating", "Operating standards", f"{_N}(10)"): (
        Standard("source-separated", f"{_N}(10)(a)", "Source separation", _P.separated),
        Standard("prompt-handling", f"{_N}(10)(b)", "Prompt handling", _P.prompt),
        Standard("animal-access", f"{_N}(10)(b)3.", "Dogs and wild animals", _P.animals),
        Standard("size-reduction", f"{_N}(10)(c)", "Size reduction", _P.size),
        Standard("aeration", f"{_N}(10)(d)", "Mixing and aeration", _P.aerobic),
        Standard("equipment", f"{_N}(10)(f)", "Windrows suit the equipment", _P.equipment),
        Standard("wetting", f"{_N}(10)(g)", "Wetting", _P.wetted),
        Standard("stabilized", f"{_N}(10)(h)1.", "Stabilized product", _P.stable),
        Standard("sharps", f"{_N}(10)(h)2.", "No sharp particles", _P.sharps),
        Standard("toxins", f"{_N}(10)(h)3.", "No toxins or pathogens", _P.toxins),
        Standard("marketing", f"{_N}(10)(i)", "Storage and marketing", _P.marketed),
        Standard("nuisance", f"{_N}(10)(j)", "Nuisance-free operation", _P.nuisance),
    ),
    ("design", "Design standards", f"{_N}(11)"): (
        Standard("runoff-area", f"{_N}(11)(a)", "Vegetated area for runoff", _P.vegetated),
        Standard("erosion", f"{_N}(11)(b)", "Erosion and drainage", _P.controls),
        Standard("ponding", f"{_N}(11)(c)", "Ponding and run-on", _P.sloped),
        Standard("improvements", f"{_N}(11)(d)", "Improving the controls", _P.improved),
        Standard("room", f"{_N}(11)(e)", "Room to operate", _P.room),
    ),
}
# fmt: on


def _concerns(book: Book, standard: Standard) -> Fact:
    if standard.question is not Practice.animals:
        return YES
    return takes_any(book, *FOODS, Type.FISH, Type.CARCASSES).said(false="No food or carcasses are composted.")


def _owed_as(duty: str, standard: Standard) -> str:
    """A farm or household is excused from sub. (10), but its own tier still asks that it be free of nuisance."""
    return "nuisance" if standard.question is Practice.nuisance else duty


def _register(duty: str, standard: Standard) -> None:
    @STANDARDS.rule(f"compost.{standard.id}", standard.citation, standard.title)
    def check(book: Book) -> Verdict:
        answer = attest(
            standard.question.of(book.form(Practice)), fix="Change the site or the practice until this is true."
        )
        return if_owed(book, _owed_as(duty, standard), when(_concerns(book, standard), answer))


for (_duty, _, _), _standards in _GROUPS.items():
    for _standard in _standards:
        _register(_duty, _standard)


@STANDARDS.rule("compost.storm-water-permit", "NR 502.12(11)(d) Note", "Construction storm water permit")
def storm_water_permit(book: Book) -> Verdict:
    practice = book.form(Practice)
    large = at_least(practice.disturbed, SiteLaw.of(book).disturbance)
    needed = advise(
        large & ~on_record(practice.storm_permit), "Get an NR 216 construction site permit before work begins."
    )
    return if_owed(book, "design", needed or complete(practice.disturbed))


@folding(STANDARDS)
def layout(book: Book) -> Iterator[Block]:
    practice = book.form(Practice)
    yield Hint("Answer for how the site is, or will be, run. Clocks, C:N and sizes are checked on other pages.")
    for (duty, title, citation), standards in _GROUPS.items():
        owed = owes(book, duty)
        asked = [
            each
            for each in standards
            if owes(book, _owed_as(duty, each)).value and _concerns(book, each).value is not False
        ]
        blocks: list[Block] = [each.question.of(practice) for each in asked]
        if duty == "design" and owed.value:
            blocks += [practice.disturbed, practice.storm_permit]
        yield Section(title, blocks, citation=citation, folded="" if blocks else owed.reasons()[0])
