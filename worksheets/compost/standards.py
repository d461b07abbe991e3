"""The standards that no number decides: NR 502.04(1), and NR 502.12(10) and (11). The operator answers for each."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section
from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import DateField, FilesField, NumberField, YesNoField
from core.model.records import Form
from core.programs.evidence import upheld
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, attest, require, when
from core.values.logic import Fact, less_than, on_record
from core.values.quantities import Quantity, greatest, total
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.compost import practice_objections as against
from worksheets.compost import quality
from worksheets.compost.drawn import drawn_pad
from worksheets.compost.law import SiteLaw
from worksheets.compost.sizing import Pad, Surface
from worksheets.compost.steps import Approval
from worksheets.compost.tier import Operation, duty_sheet, folding, if_owed, owes, takes_any

STANDARDS = duty_sheet(
    "standards", "Standards", "NR 502.04(1), 502.12(10), (11)", "nuisance", "performance", "operating", "design"
)
_FIX = "Change the site or the practice until this is true, or correct the record that says otherwise."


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
    storm_permitted = DateField("Storm water permit granted")


def _kept(book: Book, duty: str, answer: Fact) -> Verdict:
    return if_owed(book, duty, attest(answer, fix=_FIX))


def _attracts_animals(book: Book) -> Fact:
    return takes_any(book, *against.ATTRACTIVE).said(false="No food or carcasses are composted.")


@STANDARDS.rule("compost.surface-water", "NR 502.04(1)(a)1.", "Surface water")
def surface_water(book: Book) -> Verdict:
    return _kept(book, "performance", upheld(book, book.form(Practice).surface_water, against.harm_to_surface_water))


@STANDARDS.rule("compost.wetlands", "NR 502.04(1)(a)2.", "Wetlands")
def wetlands(book: Book) -> Verdict:
    return _kept(book, "performance", upheld(book, book.form(Practice).wetlands, against.harm_to_wetlands))


@STANDARDS.rule("compost.groundwater", "NR 502.04(1)(a)3.", "Groundwater")
def groundwater(book: Book) -> Verdict:
    return _kept(book, "performance", upheld(book, book.form(Practice).groundwater, against.harm_to_groundwater))


@STANDARDS.rule("compost.species", "NR 502.04(1)(a)4.", "Endangered species")
def species(book: Book) -> Verdict:
    return _kept(book, "performance", book.form(Practice).species)


@STANDARDS.rule("compost.gas", "NR 502.04(1)(a)5.", "Explosive gas")
def gas(book: Book) -> Verdict:
    return _kept(book, "performance", book.form(Practice).gas)


@STANDARDS.rule("compost.air", "NR 502.04(1)(a)6.", "Air emissions")
def air(book: Book) -> Verdict:
    return _kept(book, "performance", book.form(Practice).air)


@STANDARDS.rule("compost.source-separated", "NR 502.12(10)(a)", "Source separation")
def source_separated(book: Book) -> Verdict:
    return _kept(book, "operating", upheld(book, book.form(Practice).separated, quality.contaminated_samples))


@STANDARDS.rule("compost.prompt-handling", "NR 502.12(10)(b)", "Prompt handling")
def prompt_handling(book: Book) -> Verdict:
    return _kept(book, "operating", upheld(book, book.form(Practice).prompt, against.late_loads))


@STANDARDS.rule("compost.animal-access", "NR 502.12(10)(b)3.", "Dogs and wild animals")
def animal_access(book: Book) -> Verdict:
    kept_out = attest(upheld(book, book.form(Practice).animals, against.food_left_open), fix=_FIX)
    return if_owed(book, "operating", when(_attracts_animals(book), kept_out))


@STANDARDS.rule("compost.size-reduction", "NR 502.12(10)(c)", "Size reduction")
def size_reduction(book: Book) -> Verdict:
    return _kept(book, "operating", book.form(Practice).size)


@STANDARDS.rule("compost.aeration", "NR 502.12(10)(d)", "Mixing and aeration")
def aeration(book: Book) -> Verdict:
    return _kept(book, "operating", upheld(book, book.form(Practice).aerobic, against.lack_of_air))


@STANDARDS.rule("compost.equipment", "NR 502.12(10)(f)", "Windrows suit the equipment")
def equipment(book: Book) -> Verdict:
    return _kept(book, "operating", book.form(Practice).equipment)


@STANDARDS.rule("compost.wetting", "NR 502.12(10)(g)", "Wetting")
def wetting(book: Book) -> Verdict:
    return _kept(book, "operating", book.form(Practice).wetted)


@STANDARDS.rule("compost.stabilized", "NR 502.12(10)(h)1.", "Stabilized product")
def stabilized(book: Book) -> Verdict:
    return _kept(book, "operating", upheld(book, book.form(Practice).stable, against.unstable_compost))


@STANDARDS.rule("compost.sharps", "NR 502.12(10)(h)2.", "No sharp particles")
def sharps(book: Book) -> Verdict:
    return _kept(book, "operating", upheld(book, book.form(Practice).sharps, quality.contaminated_samples))


@STANDARDS.rule("compost.toxins", "NR 502.12(10)(h)3.", "No toxins or pathogens")
def toxins(book: Book) -> Verdict:
    return _kept(book, "operating", upheld(book, book.form(Practice).toxins, against.harmful_compost))


@STANDARDS.rule("compost.marketing", "NR 502.12(10)(i)", "Storage and marketing")
def marketing(book: Book) -> Verdict:
    return _kept(book, "operating", upheld(book, book.form(Practice).marketed, against.compost_piling_up))


@STANDARDS.rule("compost.nuisance", "NR 502.12(10)(j)", "Nuisance-free operation")
def nuisance(book: Book) -> Verdict:
    """A farm or household is excused from sub. (10), but its own tier still asks that it be free of nuisance."""
    return _kept(book, "nuisance", upheld(book, book.form(Practice).nuisance, against.nuisances))


@STANDARDS.rule("compost.runoff-area", "NR 502.12(11)(a)", "Vegetated area for runoff")
def runoff_area(book: Book) -> Verdict:
    return _kept(book, "design", book.form(Practice).vegetated)


@STANDARDS.rule("compost.erosion", "NR 502.12(11)(b)", "Erosion and drainage")
def erosion(book: Book) -> Verdict:
    return _kept(book, "design", upheld(book, book.form(Practice).controls, against.work_left_undone))


@STANDARDS.rule("compost.ponding", "NR 502.12(11)(c)", "Ponding and run-on")
def ponding(book: Book) -> Verdict:
    return _kept(book, "design", book.form(Practice).sloped)


@STANDARDS.rule("compost.improvements", "NR 502.12(11)(d)", "Improving the controls")
def improvements(book: Book) -> Verdict:
    return _kept(book, "design", upheld(book, book.form(Practice).improved, against.work_left_undone))


@STANDARDS.rule("compost.room", "NR 502.12(11)(e)", "Room to operate")
def room(book: Book) -> Verdict:
    return _kept(book, "design", upheld(book, book.form(Practice).room, against.lack_of_room))


def _disturbed(book: Book) -> Quantity:
    """Building a pad and a basin disturbs at least their own ground."""
    pad, entry = book.form(Pad), book.form(Practice).disturbed
    if not owes(book, "pad").value or pad.surface.value is Surface.NONE:
        return entry
    areas = [each for each in (Pad.area.typed(pad), drawn_pad(book)) if each is not None and each.value is not None]
    if not areas:
        return entry
    built = total([greatest(*areas), *([] if pad.basin_area.value is None else [pad.basin_area])])
    acres = (built / SQUARE_FEET_PER_ACRE).named("Pad and basin", "acres", 2)
    return reconciled(book, entry, acres if less_than(entry, acres).value else None, "the pad and basin alone")


@STANDARDS.rule("compost.storm-water-permit", "NR 502.12(11)(d) Note", "Construction storm water permit")
def storm_water_permit(book: Book) -> Verdict:
    """The permit is for a new or expanding site. One that is neither is only reminded of it."""
    practice = book.form(Practice)
    small = less_than(_disturbed(book), SiteLaw.of(book).disturbance)
    is_built = book.form(Operation).new_or_expanded.value is False
    granted, began = practice.storm_permitted, book.form(Approval).built_from
    if small.value is False and granted.value is None and on_record(practice.storm_permit).value:
        undated = "The permit is attached with no date, so nothing shows that it came before the work. Enter its date."
        return if_owed(book, "design", Verdict(Status.ADVICE, message=undated))
    in_hand = approved(book, granted, practice.storm_permit, by=began if began.value else None)
    verdict = require(
        small if small.value is not False else small | in_hand,
        "Get an NR 216 construction site permit before work begins.",
        otherwise=Status.ADVICE if is_built else Status.NEEDS_APPROVAL,
    )
    return if_owed(book, "design", verdict)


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


def _is_asked(book: Book, duty: str, question: YesNoField) -> bool:
    if question is Practice.animals and _attracts_animals(book).value is False:
        return False
    return bool(owes(book, "nuisance" if question is Practice.nuisance else duty).value)


@folding(STANDARDS)
def layout(book: Book) -> Iterator[Block]:
    practice = book.form(Practice)
    yield Hint("Answer for how the site is, or will be, run. Clocks, C:N and sizes are checked on other pages.")
    for (duty, title, citation), questions in _GROUPS.items():
        owed = owes(book, duty)
        blocks: list[Block] = [each.of(practice) for each in questions if _is_asked(book, duty, each)]
        if duty == "design" and owed.value:
            blocks += [practice.disturbed, practice.storm_permit, practice.storm_permitted]
        yield Section(title, blocks, citation=citation, folded="" if blocks else owed.reasons()[0])
