"""NR 502.12(11): the design standards, for runoff, storm water controls and room to operate."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_happened
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, failures, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, provided, require, when
from core.values.logic import answered, less_than, on_record
from core.values.traced import first_filled
from worksheets.compost.calc.drawn import drawn_site, holds_the_piles
from worksheets.compost.calc.pad import land_disturbed
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.monitoring import Inspection
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.piles import Pad
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules import pad, plan_sizes
from worksheets.compost.rules.applicability import attested_if_owed, if_owed
from worksheets.compost.rules.approvals import unless_left_from_before
from worksheets.compost.terms import Duty
from worksheets.shared.site.windrows import Pile


@rule("compost.runoff-area", "NR 502.12(11)(a)", "Vegetated area for runoff")
def runoff_area(book: Book) -> Verdict:
    """Runoff must go to a gentle, vegetated slope that is large enough to prevent erosion and any channeled flow to
    surface water or a wetland.
    """
    return attested_if_owed(book, Duty.DESIGN_STANDARDS, book.form(Practice).vegetated)


def _work_left_undone(book: Book) -> Iterator[Objection]:
    return failures(book, inspection_work)


@rule("compost.erosion", "NR 502.12(11)(b)", "Erosion and drainage")
def erosion(book: Book) -> Verdict:
    """The site must have the slopes, ditches, basins or berms that it needs to limit erosion, keep pollutants out of
    storm water and keep drainage spread out.
    """
    return attested_if_owed(book, Duty.DESIGN_STANDARDS, upheld(book, book.form(Practice).controls, _work_left_undone))


@rule("compost.ponding", "NR 502.12(11)(c)", "Ponding and run-on")
def ponding(book: Book) -> Verdict:
    """The composting area must slope enough not to pond, and storm water must be kept from running onto it."""
    return attested_if_owed(book, Duty.DESIGN_STANDARDS, book.form(Practice).sloped)


@rule("compost.improvements", "NR 502.12(11)(d)", "Improving the controls")
def improvements(book: Book) -> Verdict:
    """Storm water controls must be improved promptly whenever an inspection shows the need."""
    return attested_if_owed(book, Duty.DESIGN_STANDARDS, upheld(book, book.form(Practice).improved, _work_left_undone))


def _inspections(book: Book) -> Sequence[Inspection]:
    return book.rows(Inspection)


@rule(
    "compost.inspection-work", "NR 502.12(11)(d)", "Work that an inspection called for", each=_inspections, in_log=True
)
def inspection_work(book: Book, inspection: Inspection) -> Verdict:
    """Work on the storm water controls that an inspection calls for must be done as soon as practicable."""
    done = require(
        on_record(inspection.work_done) & has_happened(book, inspection.work_done, inspection.date),
        "Make the improvement as soon as practicable, and update the storm water plan.",
    )
    return provided(answered(inspection.date), when(inspection.work_needed, done, "None was needed."), "")


@rule("compost.storm-water-permit", "NR 502.12(11)(d) Note", "Construction storm water permit")
def storm_water_permit(book: Book) -> Verdict:
    """Work that disturbs {SiteLaw.disturbance.text} acre of land or more needs an NR 216 construction site permit
    before it begins.

    A site that is neither is only reminded of it.
    """
    practice = book.form(Practice)
    too_small_to_need_one = less_than(land_disturbed(book), SiteLaw.of(book).disturbance)
    operation, steps = book.form(Operation), book.form(Approval)
    is_existing = operation.new_or_expanded.is_false
    # The work had surely begun by the changeover or, at a new site, by the time that it was licensed or opened.
    finished = [operation.changeover] if operation.is_expanding else [steps.licensed, steps.opened]
    granted, work_began = practice.storm_permitted, first_filled(steps.built_from, *finished)
    if too_small_to_need_one.is_false and granted.is_blank and on_record(practice.storm_permit).is_true:
        undated = "The permit is attached with no date, so nothing shows that it came before the work. Enter its date."
        return if_owed(book, Duty.DESIGN_STANDARDS, Verdict(Status.ADVICE, message=undated))
    in_hand = approved(book, granted, practice.storm_permit, by=None if work_began.is_blank else work_began)
    verdict = require(
        too_small_to_need_one | in_hand if too_small_to_need_one.is_false else too_small_to_need_one,
        "Get an NR 216 construction site permit before work begins.",
        otherwise=Status.ADVICE if is_existing else Status.NEEDS_APPROVAL,
    )
    if too_small_to_need_one.is_false:
        verdict = unless_left_from_before(book, verdict, granted)
    return if_owed(book, Duty.DESIGN_STANDARDS, verdict)


def _lack_of_room(book: Book) -> Iterator[Objection]:
    return failures(book, piles_fit_the_site, pad.pad_area, plan_sizes.pile_capacity)


@rule("compost.room", "NR 502.12(11)(e)", "Room to operate")
def room_to_operate(book: Book) -> Verdict:
    """The site must have room for its stockpiles, windrows, curing piles, finished compost and equipment."""
    return attested_if_owed(book, Duty.DESIGN_STANDARDS, upheld(book, book.form(Practice).room, _lack_of_room))


@rule("compost.working-area", "NR 502.12(11)(e)", "The piles fit the site")
def piles_fit_the_site(book: Book) -> Verdict | None:
    """The site's working area must be large enough for all of its piles, with their aisles."""
    if not book.rows(Pile):
        return None
    area, drawn = book.form(Pad).working_area, drawn_site(book)
    if drawn is not None and less_than(drawn, area).is_true:
        area = reconciled(book, area, drawn, "the map")
    fits = holds_the_piles(book, area, book.rows(Pile), "Ground for all piles")
    verdict = require(fits, lambda: f"Add {fits.gap}, or build fewer or larger piles.")
    return if_owed(book, Duty.DESIGN_STANDARDS, verdict)
