"""TODO ATCP 51.02 and 51.06: whether the facility needs local approval at all."""

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.rules.approvals import approved
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import Fact, answered, at_least, pick
from core.values.quantities import Quantity, greatest
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import units_for_thresholds
from worksheets.shared.site.structures import Stage, Structure
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import EarlierApproval, Ordinance, Project, Proposal


@derived
def project_of(book: Book) -> Choice[Project]:
    """An expansion is in conflict with a list of structures in which nothing stands yet."""
    project, structures = book.form(Proposal).project, book.rows(Structure)
    if project.value is Project.EXPANDED and structures and all(each.stage.value is Stage.NEW for each in structures):
        return reconciled(book, project, Choice(Project.NEW), "the structures, which are all new")
    return project


def is_granted(book: Book, granted: Day, by: Day | None = None) -> Fact:
    """For a row that the user has listed as an approval, a permit or an agreement, whose date is then asked for."""
    return approved(book, granted, by=by) if granted.value else answered(granted)


@derived
def state_ceiling(book: Book, boundary: str) -> Quantity:
    """The longest setback that an ordinance may ask without stricter standards, from a “line” or a “road”."""
    law = ApplicationLaw.of(book)
    small, large = (law.setback_ceilings.number(size, boundary) for size in ("small", "large"))
    return pick(at_least(units_for_thresholds(book), law.large_facility), large, small).named("State ceiling", "ft")


def lower_threshold_stands(book: Book) -> Fact:
    ordinance, law = book.form(Ordinance), ApprovalLaw.of(book)
    return ordinance.threshold_zoned & ordinance.threshold_adopted.before(law.lower_threshold_cutoff)


@derived
def existing_right(book: Book) -> Quantity | None:
    """The size that the facility may reach with no new approval. A new facility has none."""
    proposal, law = book.form(Proposal), ApprovalLaw.of(book)
    if approvals := book.rows(EarlierApproval):
        return greatest(*(approval.animal_units for approval in approvals)).named("Size already approved", "AU")
    if (project := project_of(book)).value is Project.NEW:
        return None
    return (proposal.baseline * law.growth_allowed).given(project).named("Size allowed without approval", "AU")
