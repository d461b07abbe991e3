"""TODO ATCP 51.12 and application item 11: where structures may stand."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.model.fields import NumberField
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import (
    Status,
    Verdict,
    worst,
)
from core.values.quantities import Quantity
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Stage, Structure, new_or_altered, standing
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.setbacks import SetbackException, WaterCertification
from worksheets.siting.rules import setbacks
from worksheets.siting.rules.setbacks import (
    LINE,
    ROAD,
    ceiling,
    is_rated_larger,
    local_distance,
    municipal_well,
    near_wells,
    predates_chapter,
    private_well,
    storage_clearance,
)
from worksheets.storage.calc.capacity import rating
from worksheets.storage.calc.vessels import shape_of, storages
from worksheets.storage.records.vessels import measure_of


def _exceptions(book: Book, structure: Structure) -> Iterator[Block]:
    """Only the questions that could excuse a distance which falls short."""
    exception = book.slot(SetbackException, structure)
    is_storage, stage = structure.kind.value is Kind.STORAGE, structure.stage.value
    local = [
        each
        for each in (LINE, ROAD)
        if _falls_short(local_distance(book, structure, each), each.distance.of(structure))
    ]
    state = [
        each
        for each in (LINE, ROAD)
        if is_storage
        and _falls_short(storage_clearance(book, each.distance.of(structure)), each.distance.of(structure))
    ]
    wells = [private_well.check(book, structure)] if structure in near_wells(book) else []
    if structure in storages(book):
        wells.append(municipal_well.check(book, structure))
    near_well = stage is Stage.ALTERED and bool(wells) and worst(*wells).status is not Status.MET
    if stage is not Stage.NEW:
        if local:
            yield exception.predates
        if state or near_well:
            yield structure.built
        if stage is not Stage.EXISTING:
            yield from (each.grows_toward.of(exception) for each in (LINE, ROAD) if each in local or each in state)
        if near_well:
            yield exception.toward_well
    older = book.follow(exception.companion)
    if older or (state and not predates_chapter(book, structure).value):
        yield exception.companion
    if older:
        yield older.built.labelled("The older one was built")
        yield from (exception.companion_gap, exception.same_parcel, exception.holds_no_more)
        if is_rated_larger(book, structure, older).value:
            yield rating(book, structure).capacity.labelled("But its capacity is")
            yield rating(book, older).capacity.labelled("And the older one's is")


def _falls_short(verdict: Verdict, distance: Quantity) -> bool:
    return distance.value is not None and verdict.status is not Status.MET


def _distances(book: Book) -> Table[Structure]:
    def if_storage(field: NumberField) -> Column[Structure]:
        return Column(
            field.heading,
            lambda row: field.of(row) if row in storages(book) else "",
            numeric=True,
            help=field.help,
        )

    columns: list[Column[Structure]] = [
        Column("Structure", book.name, width=1.6),
        Column("Status", lambda row: row.stage.text, width=1.1),
        column(Structure.property_line),
        column(Structure.road),
        column(Structure.private_well),
        if_storage(Structure.municipal_well),
    ]
    return Table("Distances", standing(book), columns, empty="No structure is listed yet.")


def _construction(book: Book, storage: Structure) -> Iterator[Block]:
    yield storage.material.labelled(f"Material of {book.name(storage)}")
    if storage.kind.value is Kind.STORAGE and storage.is_fabricated.value and not shape_of(book, storage):
        yield measure_of(book, storage).labelled(f"{book.name(storage)} is measured in")


def layout(book: Book) -> Iterator[Block]:
    ordinance, certified = book.form(Ordinance), book.form(WaterCertification)
    line, road = ceiling(book, LINE), ceiling(book, ROAD)
    limits: list[Block] = [ordinance.line_setback, ordinance.road_setback, ordinance.storage_setback]
    if line.value is not None:
        limits.append(
            Note(f"At this size an ordinance may require up to {line} from property lines and {road} from roads.")
        )
    limits.append(Note(f"The State's own setback for waste storage is {ApplicationLaw.of(book).storage_setback}."))
    yield Section("11. Setbacks in the local ordinance", limits, citation="ATCP 51.12(1), (2)")
    materials = [entry for each in new_or_altered(*WASTE_KINDS)(book) for entry in _construction(book, each)]
    hint = Hint(
        "Measure from the nearest edge. Well distances are needed for new and substantially altered structures."
    )
    yield Section("Distances", [hint, _distances(book), *materials])
    for structure in standing(book):
        if questions := list(_exceptions(book, structure)):
            yield Section(f"Exceptions: {book.name(structure)}", questions, key=structure.id)
    yield Section(
        "Certification", [certified.shoreland, certified.floodplain, certified.wells], citation="ATCP 51.12(3) to (6)"
    )


SETBACKS = Sheet("setbacks", "Setbacks", "ATCP 51.12; Appendix A, item 11", layout=layout, rules=rules_in(setbacks))
