"""Worksheet 4: waste storage facilities, ATCP 51.18."""

from collections.abc import Callable, Iterator, Sequence

from core.layout.blocks import Block, Column, Hint, Note, Section, Table
from core.model.book import Book, derived
from core.model.fields import TextField, YesNoField
from core.model.records import Form
from core.programs.sheets import Sheet
from core.rules.verdicts import Remedy, Status, Verdict, advise, attest, provided, require, when, worst
from core.values.logic import Fact, all_of, answered, any_of, at_least, claimed, less_than, more_than
from core.values.quantities import Quantity, total
from worksheets.site.facility import Storm
from worksheets.site.people import Engineer
from worksheets.site.signatures import engineer_named, engineer_signs
from worksheets.site.structures import FABRICATED, WASTE_KINDS, Stage, Structure, existing, new_or_altered
from worksheets.siting.filing import permit_waiver, waived_sheet
from worksheets.siting.groundwater import ground_inputs, is_susceptible, is_unlined
from worksheets.siting.law import StorageLaw
from worksheets.siting.storage.capacity import (
    Rating,
    is_open,
    rating,
    reserve_is_credible,
    usable_capacity,
    volume_to_hold,
)
from worksheets.siting.storage.construction import Basis, Certification
from worksheets.siting.storage.evidence import material_of
from worksheets.siting.storage.levels import additive_volume, operating_volume
from worksheets.siting.storage.manure import density_of
from worksheets.siting.storage.objections import certified, need_is_borne_out
from worksheets.siting.storage.routing import all_routed, drains_are_known, is_worked_out, yearly_volume
from worksheets.siting.storage.vessels import (
    Design,
    Measure,
    Storage,
    designed,
    last_in_line,
    measure_of,
    series,
    shape_of,
    storages,
    unit_of,
)
from worksheets.siting.timeline import filing_date

WORKSHEET_4 = Sheet(
    "worksheet-4",
    "Worksheet 4 · Waste storage facilities",
    "ATCP 51.18",
    short="4  Storage",
    waiver=permit_waiver("siting.storage-permit-exemption", "ATCP 51.18(7)", "worksheet 4"),
)
_existing, _new_or_altered = existing(*WASTE_KINDS), new_or_altered(*WASTE_KINDS)


class Transfers(Form, table="transfer-systems", title="Transfer systems"):
    description = TextField("New or altered transfer systems", long=True, help="Pipes, pumps and channels, if any.")


def _statements(option: Basis) -> list[YesNoField]:
    each = Certification
    return {
        Basis.A: [each.to_standards],
        Basis.B: [each.to_standards],
        Basis.C: [each.to_standards, each.good_repair],
        Basis.D: [each.good_repair, each.table_1],
        Basis.E: [each.good_repair, each.above_ground, each.table_5],
    }[option] + [each.sound]


def _built_within(book: Book, structure: Structure, years: Quantity) -> Fact:
    filed, built = filing_date(book), structure.built
    return (~filed.after(built.plus(years))).said(
        lambda: f"Built {built.text}, within {years} of {filed.text}.",
        lambda: f"Built {built.text}, more than {years} before {filed.text}.",
    )


def _stood_when_filed(book: Book, structure: Structure) -> Fact:
    filed, days = filing_date(book), (structure.built, book.slot(Design, structure).altered)
    return ~any_of(*(claimed(day.after(filed)) for day in days))


def qualifies(book: Book, structure: Structure, option: Basis) -> Fact:
    law, facts = StorageLaw.of(book), [certified(book, structure, each) for each in _statements(option)]
    if option is Basis.A:
        facts += [material_of(book, structure).is_(*FABRICATED), _built_within(book, structure, law.concrete_age)]
    elif option is Basis.B:
        facts.append(_built_within(book, structure, law.any_age))
    stood = _stood_when_filed(book, structure)
    return all_of(*facts) if stood.value else stood


@WORKSHEET_4.rule("siting.unlined-storage", "ATCP 51.18(1)", "Unlined earthen storage and groundwater", each=storages)
def unlined_storage(book: Book, structure: Structure) -> Verdict:
    safe = require(
        ~is_susceptible(book, structure), "The site is susceptible to contamination: line, move or close it."
    )
    return when(is_unlined(book, structure), safe, "It is not unlined earthen storage.")


@WORKSHEET_4.rule("siting.existing-storage", "ATCP 51.18(2)", "Existing storage is certified", each=_existing)
def existing_storage(book: Book, structure: Structure) -> Verdict:
    certification = book.slot(Certification, structure)
    tests = {option: qualifies(book, structure, option) for option in Basis}
    possible = [option for option, test in tests.items() if test.value is not False]
    if (chosen := certification.option.value) is None:
        test = answered(certification.option) if possible else all_of(*tests.values())
        return when(structure.is_existing, require(test, "No option fits it: repair, alter or close it."))
    letters = ", ".join(f"({option})" for option in possible)
    fix = f"Options that may fit: {letters}." if possible else "No option fits it: repair, alter or close it."
    remedies = [Remedy(f"Use option {each.label}", [(certification, Certification.option, each)]) for each in possible]
    verdict = require(tests[chosen], fix, citation=f"ATCP 51.18(2)({chosen})", remedies=lambda: remedies)
    return when(structure.is_existing, verdict)


@WORKSHEET_4.rule("siting.new-storage", "ATCP 51.18(3)", "New or altered storage is certified", each=_new_or_altered)
def new_storage(book: Book, structure: Structure) -> Verdict:
    design = book.slot(Certification, structure)
    fix = "Revise the design until the engineer can certify it to both standards."
    standards = (certified(book, structure, each) for each in (Certification.meets_313, Certification.meets_634))
    return attest(*standards, answered(design.specifications), fix=fix)


def _closing(book: Book) -> Sequence[Structure]:
    return [each for each in book.where(Structure, Structure.stage, Stage.CLOSING) if each.kind.value in WASTE_KINDS]


@WORKSHEET_4.rule("siting.closed-storage", "ATCP 51.18(4)", "Closure is certified", each=_closing)
def closed_storage(book: Book, structure: Structure) -> Verdict:
    meets, plan = certified(book, structure, Certification.meets_360), book.slot(Certification, structure).closure_plan
    return attest(meets, answered(plan), fix="Revise the plan until it can be certified.")


def _need(book: Book, structure: Structure) -> Quantity:
    need = volume_to_hold(book, structure, book.slot(Storage, structure).days_needed)
    return need.given(yearly_volume(book, structure)).named("Need", need.unit, 0)


@derived
def capacity_is_adequate(book: Book, structure: Structure) -> Verdict:
    enough = at_least(usable_capacity(book, structure), _need(book, structure))
    verdict = require(enough, lambda: f"Add {enough.gap} of usable capacity, or plan to empty it sooner.")
    reserves = all_of(*(reserve_is_credible(book, each) for each in series(book, structure)))
    verdict = provided(reserves, verdict, "Correct the top areas or dimensions first.")
    verdict = provided(all_routed(book), verdict, "Correct the waste sources first.")
    if verdict.status is not Status.MET:
        return verdict
    return provided(need_is_borne_out(book, structure), verdict, "Correct that record, or add capacity or pump-outs.")


@WORKSHEET_4.rule(
    "siting.storage-capacity", "ATCP 51.18(5)(a)", "Capacity meets the operator's need", each=last_in_line
)
def storage_capacity(book: Book, structure: Structure) -> Verdict:
    return capacity_is_adequate(book, structure)


@WORKSHEET_4.rule("siting.storage-margin", "NR 151.05(2)", "Typed storage at NR 151's lower level", each=last_in_line)
def storage_margin(book: Book, structure: Structure) -> Verdict | None:
    """Once any storage is designed, the days of storage make this test."""
    if designed(book) or capacity_is_adequate(book, structure).status is not Status.MET:
        return None

    def is_short(room: Callable[[Book, Structure], Quantity]) -> Fact:
        days = book.slot(Storage, structure).days_needed
        return less_than(room(book, structure), volume_to_hold(book, structure, days, room))

    message = "It passes this worksheet, but falls short with the top foot and the storm both kept empty."
    return advise(is_short(operating_volume), message) if is_short(additive_volume).value else None


@WORKSHEET_4.rule("siting.storage-reserve", "ATCP 51.18(5)(b)", "Reserve in open storage", each=storages)
def storage_reserve(book: Book, structure: Structure) -> Verdict:
    kept = rating(book, structure).reserve
    fits = more_than(rating(book, structure).capacity, kept)
    verdict = worst(
        require(fits, "Check the capacity and top area: the reserve must fit inside."),
        require(reserve_is_credible(book, structure), "Correct the top area, or the surface on the Structures page."),
        attest(
            certified(book, structure, Certification.keeps_reserve),
            answered(book.form(Storm).source),
            fix=lambda: f"Keep {kept} unused at all times.",
        ),
    )
    if verdict.test is fits and fits.value:
        verdict = verdict._replace(message=lambda: f"{kept} is kept unused.")
    verdict = provided(drains_are_known(book), verdict, "Correct the areas that drain in first.")
    return when(is_open(book, structure), verdict, "Neither rain nor runoff can enter it.")


@WORKSHEET_4.rule("siting.storage-engineer", "ATCP 51.18(5)(c)", "The engineer who certifies worksheet 4")
def storage_engineer(book: Book) -> Verdict:
    return engineer_named(book.form(Engineer))


def _certified(book: Book, structure: Structure) -> Iterator[Block]:
    certification, law = book.slot(Certification, structure), StorageLaw.of(book)
    yield structure.material
    if structure.is_new_or_altered.value:
        yield from (certification.specifications, certification.meets_313, certification.meets_634)
    else:
        yield certification.option
        option = certification.option.value
        if option in (None, Basis.A, Basis.B):
            yield Note(
                f"Option (a) is for storage built within {law.concrete_age} of filing; (b), within {law.any_age}."
            )
            yield structure.built
        yield from (each.of(certification) for each in (_statements(option) if option else [Certification.sound]))
    if is_unlined(book, structure).value:
        yield from ground_inputs(book, structure)


def _sized(book: Book, structure: Structure) -> Iterator[Block]:
    storage = book.slot(Storage, structure)
    if shape_of(book, structure):
        yield Note(
            f"Its capacity follows from its dimensions. Shape: {book.slot(Design, structure).shape.text.lower()}."
        )
    else:
        yield from (storage.measure, rating(book, structure).capacity, storage.is_open)
        if is_open(book, structure).value:
            yield from (storage.top_area, storage.storm_runoff)
        wet = is_open(book, structure).value or is_worked_out(book)
        if wet and measure_of(book, structure).value is Measure.TONS:
            yield density_of(book, structure)
    if is_open(book, structure).value:
        yield book.slot(Certification, structure).keeps_reserve
    if len(storages(book)) > 1 or storage.flows_to.value:
        yield storage.flows_to
    if structure in last_in_line(book):
        yield storage.days_needed


def _capacity(book: Book) -> Iterator[Block]:
    def arm(heading: str, volume: Callable[[Rating], Quantity]) -> Column[Structure]:
        return Column(heading, lambda row: volume(rating(book, row)) if is_open(book, row).value else "", numeric=True)

    if any(is_open(book, each).value for each in storages(book)):
        yield from (book.form(Storm).depth, book.form(Storm).source)
    columns: list[Column[Structure]] = [
        Column("Storage", book.name, width=1.4),
        Column("Unit", lambda row: unit_of(book, row), width=0.5),
        Column("Total capacity", lambda row: rating(book, row).capacity.text, numeric=True),
        arm(f"{StorageLaw.of(book).reserve_depth} × top area (ft³)", lambda rated: rated.one_foot),
        arm("Storm (ft³)", lambda rated: rated.storm),
        Column("Reserve", lambda row: rating(book, row).reserve, numeric=True),
        Column("Usable capacity", lambda row: usable_capacity(book, row), numeric=True),
        Column("Needed", lambda row: _need(book, row) if row in last_in_line(book) else "", numeric=True),
    ]
    yield Table("Capacity", storages(book), columns, empty="The facility has no waste storage.")
    yield Note("The reserve is the greater of the two volumes in ft³, converted to the storage's unit.")
    for measure in Measure:
        if measured := [each for each in storages(book) if unit_of(book, each) == measure]:
            combined = total(usable_capacity(book, each) for each in measured)
            yield combined.named(f"Combined usable capacity in {measure.label.lower()}", measure, 0)


@WORKSHEET_4.layout
def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_4.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_4)
        return
    yield Hint("Each waste storage on the Structures page has a section here. The engineer's answers start empty.")
    for group, citation in ((_new_or_altered(book), "ATCP 51.18(3)"), (_existing(book), "ATCP 51.18(2)")):
        for structure in group:
            title = f"{structure.stage.text or 'Storage'}: {book.name(structure)}"
            yield Section(
                title, [*_certified(book, structure), *_sized(book, structure)], citation=citation, key=structure.id
            )
    if _new_or_altered(book):
        yield Section("Transfer systems", [book.form(Transfers).description], citation="ATCP 51.18(3)")
    for structure in _closing(book):
        closure = book.slot(Certification, structure)
        title = f"To be closed: {book.name(structure)}"
        yield Section(title, [closure.closure_plan, closure.meets_360], citation="ATCP 51.18(4)", key=structure.id)
    yield Section("Capacity and reserve", list(_capacity(book)), citation="ATCP 51.18(5)")
    covers = "Worksheet 4 only: the certifications and capacities of the waste storage facilities that it lists."
    yield from engineer_signs(book.form(Engineer), "worksheet-4", covers)
