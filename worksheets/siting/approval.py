"""ATCP 51.02 and 51.06: whether the facility needs local approval at all."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Hint, Note, Section, Table, column
from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.programs.evidence import Objection, failures, upheld
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, advise, attest, complete, provided, require, when, worst
from core.values.choices import Choice, Option
from core.values.days import Day
from core.values.logic import Fact, all_of, answered, any_of, at_least, equal, less_than, more_than, pick
from core.values.quantities import Quantity, greatest
from worksheets.site.structures import Stage, Structure
from worksheets.siting.animal_units import animal_units, units_for_thresholds
from worksheets.siting.law import ApplicationLaw, ApprovalLaw

APPROVAL = Sheet("approval", "Is local approval needed?", "ATCP 51.02, 51.06", short="Is approval needed?")


class Project(Option):
    NEW = "new", "New facility"
    EXPANDED = "expanded", "Expanded facility"


class Proposal(Form, table="proposal", title="Proposal"):
    project = ChoiceField("New or expanded", Project, help="A facility long out of use counts as new.")
    baseline = NumberField("Animal units kept when approval was first required", "AU")


class Ordinance(Form, table="ordinance", title="Local ordinance"):
    government = TextField("County, town, city or village applied to")
    requires_approval = YesNoField("Its ordinance requires siting approval")
    own_threshold = YesNoField("Its size threshold differs from the State's")
    threshold = NumberField("Local threshold", "AU")
    threshold_zoned = YesNoField("That threshold is in a zoning ordinance")
    threshold_adopted = DateField("Date the threshold was adopted")
    stricter = YesNoField("It has stricter standards under ATCP 51.10(3)")
    stricter_standards = TextField("The stricter standards", long=True)
    meets_stricter = YesNoField("The facility meets them")
    line_setback = NumberField("Local setback from property lines", "ft", help="Enter 0 if the ordinance has none.")
    road_setback = NumberField("Local setback from roads", "ft", help="Enter 0 if the ordinance has none.")
    storage_setback = NumberField(
        "Local setback for waste storage", "ft", help="Only if the ordinance sets one specifically for waste storage."
    )
    fee = NumberField("Application fee", "$")
    duplicates = NumberField("Duplicates required", whole=True)


class EarlierApproval(Record, table="approvals", title="Earlier approvals"):
    name = TextField("Approval", help="Approval of a single structure is not approval of the facility.")
    granted = DateField("Granted")
    animal_units = NumberField(
        "Size approved", "AU", help="If it states none: the most that the facility was reasonably designed to house."
    )
    under_chapter = YesNoField("Under ATCP 51")
    copy = FilesField("Copy")
    key = (name,)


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
def is_covered(book: Book) -> Fact:
    ordinance, law, units = book.form(Ordinance), ApprovalLaw.of(book), units_for_thresholds(book)
    own, local = ordinance.own_threshold, ordinance.threshold
    state = at_least(units, law.threshold)
    if not own.value:
        return state if own.value is False else answered(own, units)
    spared = own & more_than(local, law.threshold) & less_than(units, local)
    lower = own & less_than(local, law.threshold) & lower_threshold_stands(book) & more_than(units, local)
    return (state & ~spared) | lower


@derived
def existing_right(book: Book) -> Quantity | None:
    """The size that the facility may reach with no new approval. A new facility has none."""
    proposal, law = book.form(Proposal), ApprovalLaw.of(book)
    if approvals := book.rows(EarlierApproval):
        return greatest(*(approval.animal_units for approval in approvals)).named("Size already approved", "AU")
    if (project := project_of(book)).value is Project.NEW:
        return None
    return (proposal.baseline * law.growth_allowed).given(project).named("Size allowed without approval", "AU")


@derived
def approval_needed(book: Book) -> Fact:
    needed = book.form(Ordinance).requires_approval & is_covered(book)
    right = existing_right(book)
    return (needed if right is None else needed & more_than(units_for_thresholds(book), right)).named(
        "Local approval needed"
    )


@APPROVAL.rule("siting.approval-needed", "ATCP 51.06(2)", "Whether local approval is needed")
def whether_needed(book: Book) -> Verdict:
    needed = approval_needed(book)
    if needed.value is None:
        return require(needed)
    if needed.value:
        right = existing_right(book)
        beyond = "" if right is None else f", and is past the {right} allowed without a new approval"
        because = needed.said(f"At {animal_units(book)} the facility meets the size threshold{beyond}.")
        return Verdict(Status.ADVICE, because, message="Local approval is needed.")
    spared = Verdict(Status.NOT_APPLICABLE, needed, message="No local approval may be required.")
    if (book.form(Ordinance).requires_approval & is_covered(book)).value is False:
        return spared
    granted = all_of(*(is_granted(book, each.granted) for each in book.rows(EarlierApproval)))
    return provided(granted, spared, "List only approvals that have been granted.")


@APPROVAL.rule("siting.local-threshold", "ATCP 51.02(1)(b)", "A lower local threshold")
def local_threshold(book: Book) -> Verdict | None:
    ordinance, law = book.form(Ordinance), ApprovalLaw.of(book)
    lower = ordinance.own_threshold & less_than(ordinance.threshold, law.threshold)
    return advise(lower & ~lower_threshold_stands(book), f"It does not count, so the State's {law.threshold} applies.")


@APPROVAL.rule("siting.at-threshold", "ATCP 51.02(1)(a)", "A herd exactly at the threshold")
def at_threshold(book: Book) -> Verdict | None:
    units, ordinance = animal_units(book), book.form(Ordinance)
    higher = ordinance.own_threshold & more_than(ordinance.threshold, ApprovalLaw.of(book).threshold)
    exactly = any_of(equal(units, ApprovalLaw.of(book).threshold) & ~higher, equal(units, ordinance.threshold) & higher)
    return advise(exactly, "The chapter can be read either way at the threshold itself. Headland treats it as covered.")


def _stricter_setbacks_missed(book: Book) -> Iterator[Objection]:
    ordinance = book.form(Ordinance)
    if more_than(ordinance.line_setback, state_ceiling(book, "line")).value:
        yield from failures(book, "siting.property-line-setback")
    if more_than(ordinance.road_setback, state_ceiling(book, "road")).value:
        yield from failures(book, "siting.road-setback")
    if more_than(ordinance.storage_setback, ApplicationLaw.of(book).storage_setback).value:
        yield from failures(book, "siting.storage-line-setback", "siting.storage-road-setback")


@APPROVAL.rule("siting.local-standards", "ATCP 51.10(3)", "Stricter local standards")
def local_standards(book: Book) -> Verdict:
    ordinance = book.form(Ordinance)
    stated = ordinance.meets_stricter
    if ordinance.stricter.value:
        stated = upheld(book, stated, _stricter_setbacks_missed)
    meets = attest(stated, fix="Meet them, or show that they fail the tests of ATCP 51.10(3).")
    return when(ordinance.stricter, worst(meets, complete(ordinance.stricter_standards)), "The ordinance has none.")


@APPROVAL.layout
def layout(book: Book) -> Iterator[Block]:
    ordinance, proposal, law = book.form(Ordinance), book.form(Proposal), ApprovalLaw.of(book)
    right = existing_right(book)
    yield Boxes([animal_units(book), *([] if right is None else [right]), approval_needed(book)])
    yield Hint("The animal units come from the herd on worksheet 1.")
    yield Section("The local ordinance", list(_ordinance(book, ordinance)), citation="ATCP 51.02, 51.10")

    history: list[Block] = [proposal.project]
    if proposal.project.value is not Project.NEW and not book.rows(EarlierApproval):
        history += [
            proposal.baseline,
            Note(
                f"That is the most kept on at least {law.counting_days} in the year before {law.effective.text}, "
                "or before the local requirement took effect if that was later."
            ),
        ]
    columns = [
        column(field, width=2 if field is EarlierApproval.name else 1) for field in EarlierApproval.fields.values()
    ]
    history.append(
        Table(
            "Earlier approvals", book.rows(EarlierApproval), columns, kind=EarlierApproval, empty="No earlier approval."
        )
    )
    yield Section("The facility and its earlier approvals", history, citation="ATCP 51.06")


def _ordinance(book: Book, ordinance: Ordinance) -> Iterator[Block]:
    state = ApprovalLaw.of(book).threshold
    yield ordinance.government
    yield ordinance.requires_approval
    yield ordinance.own_threshold.labelled(f"Its size threshold differs from the State's {state}")
    if ordinance.own_threshold.value:
        yield ordinance.threshold
        if less_than(ordinance.threshold, state).value is not False:
            yield from (ordinance.threshold_zoned, ordinance.threshold_adopted)
    yield ordinance.stricter
    if ordinance.stricter.value:
        yield from (ordinance.stricter_standards, ordinance.meets_stricter)
