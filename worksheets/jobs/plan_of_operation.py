"""The job of preparing a composting facility's plan of operation."""

from collections.abc import Callable, Iterator

from core.layout.blocks import Block, Section
from core.model.book import Book
from core.model.filings import Filing
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from worksheets.compost.calc.closure import needs_estimate
from worksheets.compost.calc.duties import ever_owes, owes
from worksheets.compost.calc.expansion import has_opened
from worksheets.compost.pages.approvals import APPROVALS
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.location import LOCATION
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.pages.standards import STANDARDS
from worksheets.compost.pages.submittal import LETTER
from worksheets.compost.pages.tier import TIER
from worksheets.compost.program import COMPOST
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.operation import Operation
from worksheets.compost.rules import plan
from worksheets.compost.terms import Duty
from worksheets.joins.map_layers import LAYERS
from worksheets.shared.map.pages import SITE_MAP
from worksheets.shared.map.records import Shape
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.related import against_the_same_structures

_REPORT = "plan-of-operation"
_PRINTED = (TIER, RECIPES, SIZING, LAYERS, LOCATION, STANDARDS, CLOSURE, PLAN, LETTER)


def _who_and_where(book: Book) -> Iterator[Block]:
    yield Section("Owner or operator", [book.form(Applicant).legal_name, book.form(Site).name])
    yield Section("Location", plan.property_location(book), citation="NR 502.12(13)(a)")


_ADDRESS = Sheet(
    "compost-address",
    "Owner and location",
    "NR 502.12(13)(a)",
    short="Location",
    layout=_who_and_where,
    rules=[plan.location],
    leaves_out=lambda book: [plan.location] if PLAN.is_waived(book) else [],
)


def _owing(*duties: Duty) -> Callable[[Book], bool]:
    return lambda book: any(owes(book, duty).is_true for duty in duties)


def _may_be_approved(book: Book) -> bool:
    """Whether the site runs or is being built, or its plan has been issued. The next revision may be an amendment."""
    operation = book.form(Operation)
    exists = operation.new_or_expanded.is_false or operation.is_expanding or has_opened(book)
    has_begun = not book.form(Approval).is_blank or bool(book.rows(Condition))
    return exists or has_begun or bool(book.where(Filing, Filing.report, _REPORT))


def _has_approvals_to_enter(book: Book) -> bool:
    """A site that owes no plan may still need DNR's inspection and a license."""
    return ever_owes(book, Duty.LICENSE).is_true if PLAN.is_waived(book) else _may_be_approved(book)


PLAN_JOB = Job(
    "plan-of-operation",
    "Compost plan of operation",
    "A composting facility's tier and plan, under NR 502.12",
    (_ADDRESS, TIER, RECIPES, SIZING, SITE_MAP, LAYERS, LOCATION, STANDARDS, CLOSURE, PLAN, APPROVALS, LETTER),
    (_REPORT,),
    only_if={
        RECIPES: _owing(Duty.PLAN, Duty.OPERATING_STANDARDS),
        SIZING: _owing(Duty.PLAN, Duty.DESIGN_STANDARDS),
        SITE_MAP: _owing(Duty.PLAN, Duty.LOCATION),
        LAYERS: lambda book: bool(book.rows(Shape)),
        LOCATION: lambda book: not LOCATION.is_waived(book),
        STANDARDS: lambda book: not STANDARDS.is_waived(book),
        CLOSURE: lambda book: not CLOSURE.is_waived(book) and not needs_estimate(book).is_false,
        PLAN: lambda book: not PLAN.is_waived(book),
        APPROVALS: _has_approvals_to_enter,
        LETTER: lambda book: not LETTER.is_waived(book),
    },
    answers_to=_PRINTED,
    also=lambda book: against_the_same_structures(book, _PRINTED),
    figures=tuple(COMPOST.figures),
)
