"""TODO The standards that no number decides: NR 502.04(1), and NR 502.12(10) and (11). The operator answers"""

from core.model.book import Book
from core.programs.evidence import upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, require, when
from core.values.logic import Fact, less_than, on_record
from worksheets.compost.calc.pad import land_disturbed
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules import practice_objections as against
from worksheets.compost.rules import quality
from worksheets.compost.rules.applicability import excused_from, if_owed
from worksheets.compost.terms import Duty, takes_any

_FIX = "Change the site or the practice until this is true, or correct the record that says otherwise."


def _kept(book: Book, duty: Duty, answer: Fact) -> Verdict:
    return if_owed(book, duty, attest(answer, fix=_FIX))


def attracts_animals(book: Book) -> Fact:
    return takes_any(book, *against.ATTRACTIVE).said(false="No food or carcasses are composted.")


@rule("compost.standards-exemption", "NR 502.04(1), 502.12(10), (11)", "Excused: standards")
def standards_exemption(book: Book) -> Verdict | None:
    return excused_from(
        book, Duty.NO_NUISANCE, Duty.PERFORMANCE_STANDARDS, Duty.OPERATING_STANDARDS, Duty.DESIGN_STANDARDS
    )


@rule("compost.surface-water", "NR 502.04(1)(a)1.", "Surface water")
def surface_water(book: Book) -> Verdict:
    return _kept(
        book, Duty.PERFORMANCE_STANDARDS, upheld(book, book.form(Practice).surface_water, against.harm_to_surface_water)
    )


@rule("compost.wetlands", "NR 502.04(1)(a)2.", "Wetlands")
def wetlands(book: Book) -> Verdict:
    return _kept(book, Duty.PERFORMANCE_STANDARDS, upheld(book, book.form(Practice).wetlands, against.harm_to_wetlands))


@rule("compost.groundwater", "NR 502.04(1)(a)3.", "Groundwater")
def groundwater(book: Book) -> Verdict:
    return _kept(
        book, Duty.PERFORMANCE_STANDARDS, upheld(book, book.form(Practice).groundwater, against.harm_to_groundwater)
    )


@rule("compost.species", "NR 502.04(1)(a)4.", "Endangered species")
def species(book: Book) -> Verdict:
    return _kept(book, Duty.PERFORMANCE_STANDARDS, book.form(Practice).species)


@rule("compost.gas", "NR 502.04(1)(a)5.", "Explosive gas")
def gas(book: Book) -> Verdict:
    return _kept(book, Duty.PERFORMANCE_STANDARDS, book.form(Practice).gas)


@rule("compost.air", "NR 502.04(1)(a)6.", "Air emissions")
def air(book: Book) -> Verdict:
    return _kept(book, Duty.PERFORMANCE_STANDARDS, book.form(Practice).air)


@rule("compost.source-separated", "NR 502.12(10)(a)", "Source separation")
def source_separated(book: Book) -> Verdict:
    return _kept(
        book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).separated, quality.contaminated_samples)
    )


@rule("compost.prompt-handling", "NR 502.12(10)(b)", "Prompt handling")
def prompt_handling(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).prompt, against.late_loads))


@rule("compost.animal-access", "NR 502.12(10)(b)3.", "Dogs and wild animals")
def animal_access(book: Book) -> Verdict:
    kept_out = attest(upheld(book, book.form(Practice).animals, against.food_left_open), fix=_FIX)
    return if_owed(book, Duty.OPERATING_STANDARDS, when(attracts_animals(book), kept_out))


@rule("compost.size-reduction", "NR 502.12(10)(c)", "Size reduction")
def size_reduction(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, book.form(Practice).size)


@rule("compost.aeration", "NR 502.12(10)(d)", "Mixing and aeration")
def aeration(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).aerobic, against.lack_of_air))


@rule("compost.equipment", "NR 502.12(10)(f)", "Windrows suit the equipment")
def equipment(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, book.form(Practice).equipment)


@rule("compost.wetting", "NR 502.12(10)(g)", "Wetting")
def wetting(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, book.form(Practice).wetted)


@rule("compost.stabilized", "NR 502.12(10)(h)1.", "Stabilized product")
def stabilized(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).stable, against.unstable_compost))


@rule("compost.sharps", "NR 502.12(10)(h)2.", "No sharp particles")
def sharps(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).sharps, quality.contaminated_samples))


@rule("compost.toxins", "NR 502.12(10)(h)3.", "No toxins or pathogens")
def toxins(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).toxins, against.harmful_compost))


@rule("compost.marketing", "NR 502.12(10)(i)", "Storage and marketing")
def marketing(book: Book) -> Verdict:
    return _kept(book, Duty.OPERATING_STANDARDS, upheld(book, book.form(Practice).marketed, against.compost_piling_up))


@rule("compost.nuisance", "NR 502.12(10)(j)", "Nuisance-free operation")
def nuisance(book: Book) -> Verdict:
    """A farm or household is excused from sub. (10), but its own tier still asks that it be free of nuisance."""
    return _kept(book, Duty.NO_NUISANCE, upheld(book, book.form(Practice).nuisance, against.nuisances))


@rule("compost.runoff-area", "NR 502.12(11)(a)", "Vegetated area for runoff")
def runoff_area(book: Book) -> Verdict:
    return _kept(book, Duty.DESIGN_STANDARDS, book.form(Practice).vegetated)


@rule("compost.erosion", "NR 502.12(11)(b)", "Erosion and drainage")
def erosion(book: Book) -> Verdict:
    return _kept(book, Duty.DESIGN_STANDARDS, upheld(book, book.form(Practice).controls, against.work_left_undone))


@rule("compost.ponding", "NR 502.12(11)(c)", "Ponding and run-on")
def ponding(book: Book) -> Verdict:
    return _kept(book, Duty.DESIGN_STANDARDS, book.form(Practice).sloped)


@rule("compost.improvements", "NR 502.12(11)(d)", "Improving the controls")
def improvements(book: Book) -> Verdict:
    return _kept(book, Duty.DESIGN_STANDARDS, upheld(book, book.form(Practice).improved, against.work_left_undone))


@rule("compost.room", "NR 502.12(11)(e)", "Room to operate")
def room(book: Book) -> Verdict:
    return _kept(book, Duty.DESIGN_STANDARDS, upheld(book, book.form(Practice).room, against.lack_of_room))


@rule("compost.storm-water-permit", "NR 502.12(11)(d) Note", "Construction storm water permit")
def storm_water_permit(book: Book) -> Verdict:
    """The permit is for a new or expanding site. One that is neither is only reminded of it."""
    practice = book.form(Practice)
    small = less_than(land_disturbed(book), SiteLaw.of(book).disturbance)
    is_built = book.form(Operation).new_or_expanded.value is False
    granted, began = practice.storm_permitted, book.form(Approval).built_from
    if small.value is False and granted.value is None and on_record(practice.storm_permit).value:
        undated = "The permit is attached with no date, so nothing shows that it came before the work. Enter its date."
        return if_owed(book, Duty.DESIGN_STANDARDS, Verdict(Status.ADVICE, message=undated))
    in_hand = approved(book, granted, practice.storm_permit, by=began if began.value else None)
    verdict = require(
        small if small.value is not False else small | in_hand,
        "Get an NR 216 construction site permit before work begins.",
        otherwise=Status.ADVICE if is_built else Status.NEEDS_APPROVAL,
    )
    return if_owed(book, Duty.DESIGN_STANDARDS, verdict)
