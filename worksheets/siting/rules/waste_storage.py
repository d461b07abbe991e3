"""ATCP 51.18: waste storage facilities, on worksheet 4."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.model.book import Book, derived
from core.model.fields import YesNoField
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, advise, attest, not_applicable, provided, require, when, worst
from core.values.logic import Fact, all_of, answered, any_of, at_least, claimed, less_than, more_than
from core.values.quantities import Quantity
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.people import Engineer, engineer_named
from worksheets.shared.site.structures import FABRICATED, WASTE_KINDS, Stage, Structure, new_or_altered
from worksheets.siting.calc.application import permit_covers
from worksheets.siting.calc.deadlines import filing_date
from worksheets.siting.rules.application import are_identified, inventory_is_complete, permit_exemption
from worksheets.siting.rules.groundwater import is_susceptible
from worksheets.siting.rules.storage_objections import certified, need_is_borne_out
from worksheets.siting.terms import is_unlined
from worksheets.storage.calc.capacity import (
    capacity_needed,
    is_open,
    rating,
    reserve_is_credible,
    usable_capacity,
    volume_to_hold,
)
from worksheets.storage.calc.construction import material_of
from worksheets.storage.calc.levels import additive_volume, operating_volume
from worksheets.storage.calc.routing import all_routed, drains_are_known
from worksheets.storage.calc.structures import designed, last_in_line, series, storages
from worksheets.storage.law import StorageLaw
from worksheets.storage.records.construction import Basis, Certification
from worksheets.storage.records.structures import Design, Storage
from worksheets.storage.rules.inspections import existing_storages, has_evidence

NO_STORAGE = "The facility has no waste storage."
new_or_altered_storages = new_or_altered(*WASTE_KINDS)


@rule("siting.storages-listed", "ATCP 51.18", "The waste storages are listed")
def storages_listed(book: Book) -> Verdict | None:
    """Worksheet 4 must cover each waste storage. Headland asks for every structure's kind, and accepts that there is no
    storage only once the list of structures is complete.
    """
    if not (identified := are_identified(book, book.rows(Structure))).is_true:
        return require(identified)
    if storages(book) or closing_storages(book):
        return None
    return provided(inventory_is_complete(book), not_applicable(NO_STORAGE), "List every structure.")


@rule("siting.unlined-storage", "ATCP 51.18(1)", "Unlined earthen storage and groundwater", each=storages)
def unlined_storage(book: Book, structure: Structure) -> Verdict:
    """Unlined earthen waste storage must not be on a site that is susceptible to groundwater contamination: one that is
    near a well or a karst feature, has a channel to karst, or has too little fine soil over groundwater and bedrock.
    """
    safe = require(
        ~is_susceptible(book, structure), "The site is susceptible to contamination: line, move or close it."
    )
    return when(is_unlined(book, structure), safe, "It is not unlined earthen storage.")


class StorageOption(NamedTuple):
    """One of the ways to certify existing storage, which is one paragraph of ATCP 51.18(2)."""

    citation: str
    statements: Sequence[YesNoField]
    """What the engineer certifies under it."""


STORAGE_OPTIONS = {
    Basis.A: StorageOption("ATCP 51.18(2)(a)", [Certification.to_standards, Certification.sound]),
    Basis.B: StorageOption("ATCP 51.18(2)(b)", [Certification.to_standards, Certification.sound]),
    Basis.C: StorageOption(
        "ATCP 51.18(2)(c)", [Certification.to_standards, Certification.good_repair, Certification.sound]
    ),
    Basis.D: StorageOption("ATCP 51.18(2)(d)", [Certification.good_repair, Certification.table_1, Certification.sound]),
    Basis.E: StorageOption(
        "ATCP 51.18(2)(e)",
        [Certification.good_repair, Certification.above_ground, Certification.table_5, Certification.sound],
    ),
}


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
    """Whether existing storage meets one option of ATCP 51.18(2): its statements, and any material and age."""
    law = StorageLaw.of(book)
    facts = [certified(book, structure, each) for each in STORAGE_OPTIONS[option].statements]
    if option is Basis.A:
        facts += [material_of(book, structure).is_(*FABRICATED), _built_within(book, structure, law.concrete_age)]
    elif option is Basis.B:
        facts.append(_built_within(book, structure, law.any_age))
    stood = _stood_when_filed(book, structure)
    return all_of(*facts) if stood.is_true else stood


@rule("siting.existing-storage", "ATCP 51.18(2)", "Existing storage is certified", each=existing_storages)
def existing_storage(book: Book, structure: Structure) -> Verdict:
    """An engineer must certify that existing waste storage shows no structural failure or significant leakage, and fits
    one of five options. Either it was built to the NRCS standards of its day in the last {StorageLaw.any_age}
    ({StorageLaw.concrete_age} for concrete or steel); or it is in good repair, and was built to those standards, stands
    on a site that meets table 1 of NRCS 313, or is wholly above ground on soils that meet table 5. Headland asks
    for the evidence: its material, an inspection, and the record of its standards or of its soils.
    """
    certification = book.slot(Certification, structure)
    tests = {option: qualifies(book, structure, option) for option in Basis}
    possible = [option for option, test in tests.items() if not test.is_false]
    if (chosen := certification.option.value) is None:
        test = answered(certification.option) if possible else all_of(*tests.values())
        return when(structure.is_existing, require(test, "No option fits it: repair, alter or close it."))
    letters = ", ".join(f"({option})" for option in possible)
    fix = f"Options that may fit: {letters}." if possible else "No option fits it: repair, alter or close it."
    remedies = [Remedy(f"Use option {each.label}", [(certification, Certification.option, each)]) for each in possible]
    shown = tests[chosen] & has_evidence(book, structure, chosen)
    verdict = require(shown, fix, citation=STORAGE_OPTIONS[chosen].citation, remedies=lambda: remedies)
    return when(structure.is_existing, verdict)


@rule("siting.new-storage", "ATCP 51.18(3)", "New or altered storage is certified", each=new_or_altered_storages)
def new_storage(book: Book, structure: Structure) -> Verdict:
    """An engineer must certify that the design of new or substantially altered waste storage meets NRCS 313 and 634
    (November 2004), with the specifications attached.
    """
    design = book.slot(Certification, structure)
    fix = "Revise the design until the engineer can certify it to both standards."
    standards = (certified(book, structure, each) for each in (Certification.meets_313, Certification.meets_634))
    return attest(*standards, answered(design.specifications), fix=fix)


def closing_storages(book: Book) -> Sequence[Structure]:
    return [
        each for each in book.where(Structure, Structure.stage, Stage.CLOSING) if each.kind.is_(*WASTE_KINDS).is_true
    ]


@rule("siting.closed-storage", "ATCP 51.18(4)", "Closure is certified", each=closing_storages)
def closed_storage(book: Book, structure: Structure) -> Verdict:
    """Waste storage that is to be closed needs a closure plan, which an engineer certifies as meeting NRCS 360
    (December 2002).
    """
    meets, plan = certified(book, structure, Certification.meets_360), book.slot(Certification, structure).closure_plan
    return attest(meets, answered(plan), fix="Revise the plan until it can be certified.")


@derived
def capacity_is_adequate(book: Book, structure: Structure) -> Verdict:
    enough = at_least(usable_capacity(book, structure), capacity_needed(book, structure))
    verdict = require(enough, lambda: f"Add {enough.gap} of usable capacity, or plan to empty it sooner.")
    reserves = all_of(*(reserve_is_credible(book, each) for each in series(book, structure)))
    verdict = provided(reserves, verdict, "Correct the top areas or dimensions first.")
    verdict = provided(all_routed(book), verdict, "Correct the waste sources first.")
    if verdict.status is not Status.MET:
        return verdict
    return provided(need_is_borne_out(book, structure), verdict, "Correct that record, or add capacity or pump-outs.")


@rule("siting.storage-capacity", "ATCP 51.18(5)(a)", "Capacity meets the operator's need", each=last_in_line)
def storage_capacity(book: Book, structure: Structure) -> Verdict:
    """Leaving out its reserve, storage must be large enough for the operator's foreseeable needs. Headland takes that
    to be the waste of the longest time between chances to empty it.
    """
    return capacity_is_adequate(book, structure)


@rule("siting.storage-margin", "NR 151.05(2)", "Typed storage at NR 151's lower level", each=last_in_line)
def storage_margin(book: Book, structure: Structure) -> Verdict | None:
    """Headland's own check points out storage with typed figures that would miss the operator's need if the margin of
    safety of {ContainmentLaw.margin_of_safety} and the design storm were both kept empty.

    Once any storage is designed, the storage design's days of storage make this test.
    """
    if designed(book) or capacity_is_adequate(book, structure).status is not Status.MET:
        return None

    def is_short(room: Callable[[Book, Structure], Quantity]) -> Fact:
        days = book.slot(Storage, structure).days_needed
        return less_than(room(book, structure), volume_to_hold(book, structure, days, room))

    message = "It passes this worksheet, but falls short with the top foot and the storm both kept empty."
    return advise(is_short(operating_volume), message) if is_short(additive_volume).is_true else None


@rule("siting.storage-reserve", "ATCP 51.18(5)(b)", "Reserve in open storage", each=storages)
def storage_reserve(book: Book, structure: Structure) -> Verdict:
    """Storage that rain or runoff can enter must always keep empty the greater of {StorageLaw.reserve_depth} over its
    top area, and the rain and runoff of the design storm.
    """
    rated = rating(book, structure)
    fits = more_than(rated.capacity, rated.reserve)
    verdict = worst(
        require(fits, "Check the capacity and top area: the reserve must fit inside."),
        require(reserve_is_credible(book, structure), "Correct the top area, or the surface on the Structures page."),
        attest(
            certified(book, structure, Certification.keeps_reserve),
            answered(book.form(Storm).source),
            fix=lambda: f"Keep {rated.reserve} unused at all times.",
        ),
    )
    if verdict.test is fits and fits.is_true:
        verdict = verdict.saying(lambda: f"{rated.reserve} is kept unused.")
    verdict = provided(drains_are_known(book), verdict, "Correct the areas that drain in first.")
    return when(is_open(book, structure), verdict, "Neither rain nor runoff can enter it.")


@rule("siting.storage-engineer", "ATCP 51.18(5)(c)", "The engineer who certifies worksheet 4")
def storage_engineer(book: Book) -> Verdict:
    """Worksheet 4 must name the qualified engineer or engineering practitioner who signs it."""
    return engineer_named(book.form(Engineer))


@rule("siting.storage-permit-exemption", "ATCP 51.18(7)", "WPDES exemption from worksheet 4")
def storage_permit_exemption(book: Book) -> Verdict:
    """A WPDES permit for the same facility, and for at least the animal units requested, stands in for the waste
    storage standards if a copy is enclosed.
    """
    return permit_exemption(permit_covers(book), "worksheet 4")
