"""What the engineer relies on to certify each structure, its closure when idle, and deviations from its design."""

from collections.abc import Iterator, Sequence

from core.book import Book, has_happened
from core.fields import ChoiceField, DateField, FilesField, NumberField, TextField, YesNoField
from core.layout import Block, Hint, Section, Table, column
from core.logic import Fact, all_of, answered, any_of, on_record
from core.programs import Deadline
from core.quantities import Quantity
from core.records import Record, Slot
from core.sheets import Sheet
from core.values import Day, Option
from core.verdicts import Verdict, require, unless
from worksheets.site.structures import FAR, WASTE_KINDS, Stage, Structure, structure_link
from worksheets.siting.law import ContainmentLaw
from worksheets.siting.storage.pages import PART
from worksheets.siting.storage.vessels import shape_of, storages

RECORD = Sheet(
    "storage-record", "Certification record", "ATCP 51.18, NR 151.05", short="Certification record", part=PART
)


class Liner(Option):
    EARTH = "in-place", "In-place earth"
    CLAY = "clay", "Compacted clay"
    MEMBRANE = "geomembrane", "Geomembrane"
    GEOSYNTHETIC = "gcl", "Geosynthetic clay"
    CONCRETE = "concrete", "Concrete with waterstop"
    COMPOSITE = "composite", "Concrete and soil composite"
    STEEL = "steel", "Steel"
    OTHER = "other", "Other"


class Construction(Slot, table="storage-records", title="Liners and separations"):
    structure = structure_link("Structure", *WASTE_KINDS)
    liner = ChoiceField("Liner", Liner)
    details = TextField("Liner's thickness and specification", long=True)
    saturation = NumberField("Floor above saturation", "ft", help=FAR)
    bedrock = NumberField("Floor above bedrock", "ft", help=FAR)
    karst = NumberField("To a sinkhole or karst feature", "ft", help=FAR)
    standards = TextField("Standards designed to, with editions", help="Worksheet 4 must still name the 2004 editions.")
    photographs = FilesField("Photographs and drawings")
    last_used = DateField("Manure last added or removed")
    ceased = YesNoField("The operation that used it has ceased")
    sound = YesNoField("It is designed, built and kept to NR 151.05(2)")
    long_term = YesNoField("It is designed to store for longer than the idle period")
    future_use = YesNoField("Its expected use warrants keeping it")
    shown = DateField("Shown to DNR")
    key = (structure,)


class Boring(Record, table="soil-borings", title="Soil borings"):
    structure = structure_link("Structure", *WASTE_KINDS)
    name = TextField("Boring")
    depth = NumberField("Depth", "ft", most=1000)
    soils = TextField("Soils")
    fines = NumberField("Fines", "%", most=100, help="The share that passes a No. 200 sieve.")
    plasticity = NumberField("Plasticity index", most=200)
    saturation = NumberField("Saturation at", "ft", most=1000, help="Leave it empty if none was found.")
    bedrock = NumberField("Bedrock at", "ft", most=1000, help="Leave it empty if none was found.")
    key = (structure, name)


class Inspection(Record, table="storage-inspections", title="Storage inspections"):
    structure = structure_link("Structure", *WASTE_KINDS)
    date = DateField("Date")
    by = TextField("Inspected by")
    notes = TextField("Notes", long=True)
    photographs = FilesField("Photographs")


class Deviation(Record, table="design-deviations", title="Deviations from the filed design"):
    name = TextField("Deviation")
    structure = structure_link("Structure", *WASTE_KINDS)
    material = YesNoField("Is material")
    authorized = DateField("Authorized locally")
    rectified = DateField("Rectified")
    key = (name,)


def _recorded(book: Book) -> Sequence[Structure]:
    return [each for each in storages(book) if shape_of(book, each) or not book.slot(Construction, each).is_blank]


def _separations(book: Book, structure: Structure) -> list[Quantity]:
    record = book.slot(Construction, structure)
    return [record.saturation, record.bedrock, structure.private_well, record.karst]


@RECORD.rule("siting.storage-record", "ATCP 51.18(2), (3)", "The liner and separations are recorded", each=_recorded)
def is_recorded(book: Book, structure: Structure) -> Verdict:
    whole = answered(book.slot(Construction, structure).liner, *_separations(book, structure))
    return require(whole.said("They are on record. Whether they meet NRCS 313 is for the engineer to certify."))


def _in_service(book: Book) -> Sequence[Structure]:
    return [each for each in _recorded(book) if not each.stage.is_(Stage.NEW).value]


def _closure_due(book: Book, structure: Structure) -> Day:
    return book.slot(Construction, structure).last_used.plus(ContainmentLaw.of(book).idle_period, "Closure is due")


def _in_use(book: Book, structure: Structure) -> Fact:
    record, due = book.slot(Construction, structure), _closure_due(book, structure)
    recent = book.as_of.before(due).said(
        lambda: f"It was last used {record.last_used.text}.",
        lambda: f"It has been unused since {record.last_used.text}, so closure was due {due.text}.",
    )
    return recent & ~record.ceased & has_happened(book, record.last_used)


def _showing(record: Construction) -> list[Fact]:
    return [record.sound, record.long_term, record.future_use]


def _is_retained(book: Book, structure: Structure) -> Fact:
    record = book.slot(Construction, structure)
    return on_record(record.shown) & all_of(has_happened(book, record.shown), *_showing(record))


@RECORD.rule("siting.idle-storage", "NR 151.05(3)", "Storage that is not used is closed", each=_in_service)
def idle_storage(book: Book, structure: Structure) -> Verdict:
    used = require(_in_use(book, structure), "Close it, or show DNR why it should be kept.", citation="NR 151.05(3)(a)")
    return unless(_is_retained(book, structure), used, "It is kept on a showing to DNR under NR 151.05(3)(b).")


def closure_deadlines(book: Book) -> list[Deadline]:
    dues = ((each, _closure_due(book, each)) for each in _in_service(book) if not _is_retained(book, each).value)
    return [
        Deadline(f"Close {book.name(each)} if it is still unused", "NR 151.05(3)(a)", "Operator", due)
        for each, due in dues
        if due.value
    ]


@RECORD.rule(
    "siting.design-deviation", "ATCP 51.18(6)", "A deviation from the filed design", each=lambda b: b.rows(Deviation)
)
def deviation(book: Book, row: Deviation) -> Verdict:
    settled = any_of(*(on_record(day) & has_happened(book, day) for day in (row.authorized, row.rectified)))
    fix = "The facility may not be populated until it is rectified, or the local government authorizes it."
    return unless(~row.material, require(settled, fix), "It is not material.")


def _structure(book: Book, structure: Structure) -> Iterator[Block]:
    record = book.slot(Construction, structure)
    yield from (record.liner, record.details)
    yield from _separations(book, structure)
    yield from (record.standards, record.photographs)
    if structure.stage.value is not Stage.NEW:
        yield from (record.last_used, record.ceased)
        if _in_use(book, structure).value is False or record.shown.value:
            yield from _showing(record)
            yield record.shown


def _log(book: Book, kind: type[Record], widths: Sequence[float], citation: str = "") -> Section:
    columns = [column(field, width=width) for field, width in zip(kind.fields.values(), widths, strict=True)]
    return Section(kind.title, [Table(kind.title, book.rows(kind), columns, kind=kind)], citation=citation)


@RECORD.layout
def layout(book: Book) -> Iterator[Block]:
    yield Hint("Headland gives no pass or fail on the tables of NRCS 313. The engineer certifies those on worksheet 4.")
    if not storages(book):
        yield Hint("Each waste storage on the Structures page gets a section here. None is listed yet.")
    for structure in storages(book):
        entries = list(_structure(book, structure))
        yield Section(book.name(structure), entries, printed=structure in _recorded(book), key=structure.id)
    yield _log(book, Boring, (1.3, 0.8, 0.7, 2, 0.7, 1, 1.1, 0.9))
    yield _log(book, Inspection, (1.2, 1.1, 1.3, 3, 1.4))
    yield _log(book, Deviation, (2.6, 1.2, 0.9, 1.2, 1.2), "ATCP 51.18(6)")
