"""TODO What the engineer relies on to certify each structure, its closure when idle, and deviations from its design."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_happened, left_blank
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require, unless, worst
from core.values.days import Day
from core.values.logic import Fact, all_of, answered, any_of
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.calc.evidence import (
    SEPARATIONS,
    borings_at,
    has_defect,
    is_borne_out,
    is_deep_enough,
    karst_is_borne_out,
    liner_fits_material,
)
from worksheets.storage.calc.other_programs import other_programs
from worksheets.storage.calc.vessels import shape_of, storages
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.construction import (
    Boring,
    Certification,
    Condition,
    Construction,
    Deviation,
    Inspection,
)
from worksheets.storage.rules.evidence import defects


def recorded(book: Book) -> Sequence[Structure]:
    return [each for each in storages(book) if shape_of(book, each) or not book.slot(Construction, each).is_blank]


def separations(book: Book, structure: Structure) -> list[Quantity]:
    record = book.slot(Construction, structure)
    return [record.saturation, record.bedrock, structure.private_well, record.karst]


@rule("siting.storage-record", "ATCP 51.18(2), (3)", "The liner and separations are recorded", each=recorded)
def is_recorded(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that the liner and the separations from saturation, bedrock, wells and karst are on
    record for the engineer, and agree with the borings and the map.
    """
    unassigned_borings = left_blank(book, Boring, Boring.structure)
    whole = answered(book.slot(Construction, structure).liner, *separations(book, structure), *unassigned_borings)
    return worst(
        require(whole.said("They are on record. Whether they meet NRCS 313 is for the engineer to certify.")),
        require(liner_fits_material(book, structure), "Correct the liner, or the material on worksheet 4."),
        require(all_of(*map(is_deep_enough, borings_at(book, structure))), "Correct the boring."),
        require(all_of(*(is_borne_out(book, structure, each) for each in SEPARATIONS))),
        require(karst_is_borne_out(book, structure)),
    )


@rule("siting.storage-inspection", "ATCP 51.18(1)", "What an inspection found", each=lambda book: book.rows(Inspection))
def inspected(book: Book, row: Inspection) -> Verdict | None:
    """Waste storage must be kept so as to minimize the risk of failure and leakage, so a defect that an inspection
    finds must be repaired.

    An inspection with no finding entered has nothing to say, unless its date is still to come.
    """
    dated = has_happened(book, row.date)
    if row.condition.is_blank and not dated.is_false:
        return None
    kept_up = ~has_defect(book, row, Condition.WORN, Condition.FAILING)
    return worst(
        require(kept_up.said("No defect is outstanding."), "Repair it, and enter the date of the repair."),
        require(dated & answered(row.structure), "Correct the date."),
    )


def _in_service(book: Book) -> Sequence[Structure]:
    return [each for each in recorded(book) if not each.stage.is_(Stage.NEW).is_true]


def _closure_due(book: Book, structure: Structure) -> Day:
    return book.slot(Construction, structure).last_used.plus(ContainmentLaw.of(book).idle_period, "Closure is due")


def in_use(book: Book, structure: Structure) -> Fact:
    record, due = book.slot(Construction, structure), _closure_due(book, structure)
    recent = book.as_of.before(due).said(
        lambda: f"It was last used {record.last_used.text}.",
        lambda: f"It has been unused since {record.last_used.text}, so closure was due {due.text}.",
    )
    return recent & ~record.ceased & has_happened(book, record.last_used)


def _against_its_upkeep(book: Book, structure: Structure) -> Iterator[Objection]:
    certification = book.slot(Certification, structure)
    yield from shown_by(book, certification, ~certification.sound | ~certification.good_repair)
    yield from defects(book, structure, Condition.WORN, Condition.FAILING)
    yield from failures(book, "siting.operating-level", about=structure)


def _is_retained(book: Book, structure: Structure) -> Fact:
    record = book.slot(Construction, structure)
    if not (shown := approved(book, record.shown)).is_true:
        return shown
    sound = upheld(book, record.sound, _against_its_upkeep, structure)
    return all_of(shown, sound, record.long_term, record.future_use)


@rule("siting.idle-storage", "NR 151.05(3)", "Storage that is not used is closed", each=_in_service)
def idle_storage(book: Book, structure: Structure) -> Verdict:
    """Storage must be closed once its operation ceases, or no manure has been added or removed for
    {ContainmentLaw.idle_period}. It may be kept on a showing to DNR that it is sound, is built for longer storage and
    will be needed.
    """
    used = require(in_use(book, structure), "Close it, or show DNR why it should be kept.", citation="NR 151.05(3)(a)")
    retained = _is_retained(book, structure)
    if used.test.is_false and retained.is_false and book.slot(Construction, structure).shown.is_answer:
        return used._replace(test=used.test & retained)
    return unless(retained, used, "It is kept on a showing to DNR under NR 151.05(3)(b).")


def closure_deadlines(book: Book) -> list[Deadline]:
    dues = ((each, _closure_due(book, each)) for each in _in_service(book) if not _is_retained(book, each).is_true)
    return [
        Deadline(f"Close {book.name(each)} if it is still unused", "NR 151.05(3)(a)", "Operator", due)
        for each, due in dues
        if due.value
    ]


@rule(
    "siting.design-deviation",
    "ATCP 51.18(6)",
    "A deviation from the filed design",
    each=lambda book: book.rows(Deviation),
)
def deviation(book: Book, row: Deviation) -> Verdict:
    """A facility may not be populated while its storage deviates materially from the filed design, unless the local
    government has authorized the deviation.
    """
    days, populated = (row.authorized, row.rectified), other_programs(book).began_populating()
    settled = any_of(*(approved(book, day) for day in days))
    if settled.is_true and populated.value:
        in_time = any_of(*(approved(book, day, by=populated) for day in days))
        if not in_time.is_true:
            # One that was made only after populating began could not have barred it.
            words = f"It was made before populating began on {populated.text}, and settled only afterward."
            settled &= row.made.after(populated).said(false=words)
    fix = "The facility may not be populated until it is rectified, or the local government authorizes it."
    return unless(~row.material, require(settled, fix), "It is not material.")
