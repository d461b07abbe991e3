"""The pages of the application form, in the order of Appendix A's items. Item 11 has a file of its own."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Action, Block, Hint, Note, Section, Table, column
from core.model.book import Book
from core.model.records import inputs
from core.programs.sheets import Sheet
from core.values.traced import Traced
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.applicant import owners_to_add
from worksheets.shared.site.facility import Permit, Site
from worksheets.shared.site.people import Applicant, Entity, Owner
from worksheets.shared.site.structures import AREA, WASTE_KINDS, Kind, Structure, standing
from worksheets.siting.calc.application import address, identity, is_not_yet_built, minor_alterations, permit_covers
from worksheets.siting.calc.pits import adding_a_pit, barns_that_may_have_a_pit
from worksheets.siting.calc.printed_maps import siting_maps
from worksheets.siting.records.application import Enclosures, Inventory, Maps, OdorPlan, ResponsePlan, TrainingPlan
from worksheets.siting.records.approval import Ordinance, Proposal
from worksheets.siting.records.setbacks import Pit
from worksheets.siting.rules.application import (
    applicant_named,
    area_map,
    duplicates,
    facility_located,
    fee,
    minor_alteration,
    odor_plan,
    owners_listed,
    response_plan,
    signer_named,
    site_map,
    structures_listed,
    training_plan,
)
from worksheets.storage.calc.capacity import area_of


def _applicant(book: Book) -> Iterator[Block]:
    applicant = book.form(Applicant)
    yield Section("1–3. Applicant", [*identity(applicant), applicant.other_names])
    yield Section("4. Contact person", [applicant.contact, applicant.phone, applicant.email])
    same = [Hint("The facility's address, in item 7 below, fills these in.")] if applicant.at_facility.is_true else []
    yield Section("5. Business address", [applicant.at_facility, *same, *address(applicant)])
    columns = [
        column(Owner.name, width=1.4),
        column(Owner.position),
        column(Owner.phone),
        column(Owner.address, width=2),
    ]
    yield Section(
        "6. Principal owners or officers",
        [Table("Owners", book.rows(Owner), columns, kind=Owner), *owners_to_add(book)],
        folded="The applicant is an individual." if applicant.entity.value is Entity.INDIVIDUAL else "",
    )
    yield Section("7. The proposed livestock facility", [book.form(Proposal).project, *inputs(book.form(Site))])
    yield Section("8. Total animal units", [animal_units(book)], citation="From worksheet 1")


APPLICANT = Sheet(
    "applicant",
    "Applicant and facility",
    "Appendix A, items 1 to 8",
    layout=_applicant,
    rules=[applicant_named, owners_listed, facility_located],
)


def _structures(book: Book) -> Iterator[Block]:
    columns = [
        column(Structure.name, width=1.6),
        column(Structure.kind, width=1.2),
        column(Structure.stage, width=1.3),
        column(Structure.area, cell=lambda row: area_of(book, row)),
    ]
    yield Section(
        "Structures",
        [
            Hint(
                "List every barn, parlor, feed storage, animal lot and waste storage once, as the facility will be "
                "when it is finished. Pastures, winter grazing areas and machine sheds do not count."
            ),
            Table("Structures", book.rows(Structure), columns, kind=Structure),
            Hint(AREA),
            *(Action(adding_a_pit(book, barn)) for barn in barns_that_may_have_a_pit(book)),
            *(
                book.slot(Pit, pit).barn.labelled(f"{book.name(pit)} lies wholly under")
                for pit in standing(book, Kind.UNDER_BARN)
            ),
            book.form(Inventory).all_listed,
        ],
    )
    yield from about_their_status(book)


def about_their_status(book: Book) -> Iterator[Block]:
    """The entries that show a structure to be existing, or its alteration to be minor."""
    for structure in book.rows(Structure):
        if is_not_yet_built(book, structure).is_true:
            yield structure.built.labelled(f"{book.name(structure)} was built")
    for structure in minor_alterations(book):
        entries: list[Traced[Any]] = [structure.growth.labelled("Largest growth in area, capacity or animal units")]
        if structure.kind.value in WASTE_KINDS:
            entries.append(structure.new_liner)
        yield Section(f"Minor alteration: {book.name(structure)}", entries, citation="ATCP 51.01(40)", key=structure.id)


INVENTORY = Sheet(
    "structures",
    "Livestock structures",
    "ATCP 51.01, 51.30(1)",
    short="Structures",
    layout=_structures,
    rules=[structures_listed, minor_alteration],
)


def _maps(book: Book) -> Iterator[Block]:
    maps = book.form(Maps)
    yield Hint(
        "Once every structure is on the site map, Headland prints both maps. Or attach each as a legible scale map "
        "or aerial photo: a PDF page keeps its size and scale."
    )
    area, site = siting_maps(book)
    drawn = [Section(plan.name, [plan]) for plan in (*area, *site)]
    note = [Note("The map that Headland prints from the drawing follows below.")] if drawn else []
    yield Section("9. Area map", [*note, maps.area_map, maps.area_map_shows])
    yield Section("10. Site map", [*note, maps.site_map, maps.site_map_shows])
    yield from drawn


MAPS = Sheet(
    "maps",
    "Area map and site map",
    "Appendix A, items 9 and 10",
    short="Maps",
    layout=_maps,
    rules=[area_map, site_map],
)


def _plans(book: Book) -> Iterator[Block]:
    odor = book.form(OdorPlan)
    yield Hint("The applicant decides what each plan says. Headland checks that every topic is answered, not how well.")
    yield Section("12. Employee training plan", inputs(book.form(TrainingPlan)))
    yield Section("13. Environmental incident response plan", inputs(book.form(ResponsePlan)))
    credit = Hint(f"This plan is optional. It adds {OdorLaw.of(book).odor_plan_credit} points to the odor score.")
    yield Section("14. Odor management plan", [credit, *(inputs(odor) if odor.included.is_true else [odor.included])])


PLANS = Sheet(
    "plans",
    "Training, response and odor plans",
    "Appendix A, items 12 to 14",
    short="Plans",
    layout=_plans,
    rules=[training_plan, response_plan, odor_plan],
)


def _filing(book: Book) -> Iterator[Block]:
    applicant, ordinance = book.form(Applicant), book.form(Ordinance)
    columns = [
        column(field, width=1.5 if field in (Permit.number, Permit.copy) else 1) for field in Permit.fields.values()
    ]
    covers = permit_covers(book).named("The permit stands in for worksheets 3, 4 and 5")
    yield Section(
        "16. Worksheets and WPDES permit",
        [
            Note(
                "Worksheets 1 to 5 are part of the application. A WPDES permit may stand in for worksheets 3, 4 and 5."
            ),
            Table("WPDES permits", book.rows(Permit), columns, kind=Permit, empty="No WPDES permit."),
            *([covers] if book.rows(Permit) else []),
            book.form(Enclosures).files,
        ],
        citation="ATCP 51.16(4), 51.18(7), 51.20(10)",
    )
    optional = Hint("Optional: Headland says so if either is more than the State allows.")
    yield Section("Fee and copies", [optional, ordinance.fee, ordinance.duplicates], citation="ATCP 51.30(3), (4)")
    yield Section("Applicant or authorized representative", [applicant.signer, applicant.signer_title], printed=False)


FILING = Sheet(
    "filing",
    "WPDES permit and filing",
    "Appendix A, item 16",
    short="Permit and filing",
    layout=_filing,
    rules=[signer_named, duplicates, fee],
)


def waived_sheet(book: Book, sheet: Sheet) -> Iterator[Block]:
    assert sheet.waiver
    yield Section(
        "Exempt under a WPDES permit",
        [
            Note("The operator holds a WPDES permit for this facility, for at least the animal units requested."),
            Note("A copy is enclosed in place of this worksheet's details."),
            *(permit.copy for permit in book.rows(Permit) if permit.copy.value),
        ],
        citation=sheet.waiver.citation,
    )
