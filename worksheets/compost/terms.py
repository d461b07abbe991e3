"""The defined terms of NR 500.03 and NR 502.12: the materials, the tiers of subs. (2) to (7), and the duties."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from core.model.book import Book, has_rows
from core.values.choices import Option
from core.values.logic import NO, YES, Fact, all_of, any_of, asking_for, at_most
from core.values.quantities import Quantity
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock, MaterialType, Origin
from worksheets.compost.records.operation import Operation, Regulation

YARD_RESIDUALS_AND_WOOD = (
    MaterialType.YARD,
    MaterialType.LEAVES,
    MaterialType.BRUSH,
    MaterialType.GRASS,
    MaterialType.WOOD,
)


"""“Yard residuals and clean chipped wood”, which sub. (6) and par. (13)(g) treat as one."""
FOOD_RESIDUALS = (MaterialType.FOOD, MaterialType.PRODUCE)
FARM_MATERIALS = (MaterialType.CROP, MaterialType.MANURE, MaterialType.CARCASSES)
"""Farm crop residue, farm animal manure and animal carcasses, as in sub. (4)."""
NOT_SOURCE_SEPARATED = (MaterialType.CARCASSES, MaterialType.OTHER_WASTE)


def is_source_separated(feedstock: Feedstock) -> Fact:
    """Whether it is “source-separated compostable material” (SSCM), as NR 500.03 defines that."""
    return ~feedstock.type.is_(*NOT_SOURCE_SEPARATED)


def all_listed(book: Book) -> Fact:
    """Whether the list of materials is whole. Until it is, it shows nothing about what the site leaves out."""
    whole = book.form(Operation).all_listed
    return has_rows(Feedstock, book.rows(Feedstock)) & (whole if whole.is_true else asking_for(whole))


def takes_any(book: Book, *types: MaterialType) -> Fact:
    """Whether the site composts any material of these types."""
    return any_of(*(each.type.is_(*types) for each in book.rows(Feedstock)), ~all_listed(book))


class Tier(Option):
    OTHER = "502.08", "Processing facility, NR 502.08"
    WPDES = "243", "Under the WPDES permit"
    HOUSEHOLD = "2", "Household, sub. (2)"
    SMALL = "3", "Small, sub. (3)"
    FARM = "4", "Farm, sub. (4)"
    FARM_PLUS = "5", "Farm with off-site material, sub. (5)"
    YARD = "6", "Yard, sub. (6)"
    SSCM = "7", "Source-separated, sub. (7)"
    NONEXEMPT = "n", "Nonexempt"


TIERS_WITH_A_PLAN = (Tier.SSCM, Tier.NONEXEMPT)
FARM_TIERS = (Tier.FARM, Tier.FARM_PLUS)


class Duty(StrEnum):
    """Something that a tier owes or is excused from. Each is a row of the rule table `duties` or `tier_duties`."""

    NO_NUISANCE = "nuisance"
    PERFORMANCE_STANDARDS = "performance"
    LOCATION = "location"
    SITE_INSPECTION = "inspection"
    OPERATING_STANDARDS = "operating"
    DESIGN_STANDARDS = "design"
    PAD = "pad"
    PLAN = "plan"
    SEAL = "seal"
    DOCUMENTATION = "documentation"
    LICENSE = "license"
    SAMPLING = "sampling"
    RECORDS = "records"
    ANNUAL_REPORT = "annual"
    CLOSURE = "closure"


ONLY_IF_NEW_OR_EXPANDED = (Duty.LOCATION, Duty.SITE_INSPECTION, Duty.PAD, Duty.PLAN, Duty.SEAL, Duty.DOCUMENTATION)


class Scope(NamedTuple):
    """The facts that set the tier of the current operation, or of the proposed one."""

    materials: Sequence[Feedstock]
    volume: Quantity
    """The most that is raw or in process at one time. Finished compost is left out."""
    landspread: Fact


def _every_material(book: Book, scope: Scope, test: Callable[[Feedstock], Fact], otherwise: str) -> Fact:
    """Whether all the materials pass the test. A failure names the first that does not."""
    tests = {feedstock: test(feedstock) for feedstock in scope.materials}
    failing = next((feedstock for feedstock, fact in tests.items() if fact.is_false), None)
    return all_of(*tests.values()).said(false=f"{book.name(failing)} {otherwise}." if failing else "")


def _takes_only_sscm(book: Book, scope: Scope) -> Fact:
    return _every_material(book, scope, is_source_separated, "is not source-separated material")


def _is_a_farm_that_landspreads(book: Book, scope: Scope) -> Fact:
    on_farm = book.form(Operation).on_farm
    return on_farm & (scope.landspread if on_farm.is_true else on_farm)


def _is_processing_facility(book: Book, scope: Scope) -> Fact:
    """NR 502.12(1): a site that takes any other waste falls under NR 502.08 instead."""
    words = "is not a material that this section covers"
    return ~_every_material(book, scope, lambda each: ~each.type.is_(MaterialType.OTHER_WASTE), words)


def _is_under_a_wpdes_permit(book: Book) -> Fact:
    """NR 502.12(1): DNR has chosen to regulate the composting under a livestock operation's permit."""
    operation = book.form(Operation)
    by_permit = operation.program.is_(Regulation.WPDES)
    return operation.permitted_farm & by_permit if by_permit.is_true else NO


def _is_household_site(book: Book, scope: Scope) -> Fact:
    """NR 502.12(2): the site takes only one household's SSCM, on land that a member owns, occupies or leases."""
    at_home = _every_material(book, scope, lambda each: each.origin.is_(Origin.HOUSEHOLD), "is not from one household")
    return (
        _takes_only_sscm(book, scope) & at_home & (book.form(Operation).household_site if at_home.is_true else at_home)
    )


def _is_small_site(book: Book, scope: Scope) -> Fact:
    """NR 502.12(3): the site takes only SSCM, within the small capacity."""
    return _takes_only_sscm(book, scope) & at_most(scope.volume, SiteLaw.of(book).small_site)


def _is_farm_site(book: Book, scope: Scope) -> Fact:
    """NR 502.12(4): a farm composts any amount of its own residue, manure and carcasses, and landspreads it."""
    own = _every_material(
        book,
        scope,
        lambda each: each.type.is_(*FARM_MATERIALS) & each.origin.is_(Origin.FARM),
        "is not the farm's own residue, manure or carcasses",
    )
    return (_is_a_farm_that_landspreads(book, scope) & own).resting_on(SiteLaw.of(book).higher_tiers)


def _is_farm_site_with_off_site_material(book: Book, scope: Scope) -> Fact:
    """NR 502.12(5): a farm also brings in SSCM, within the farm capacity, and landspreads the compost."""
    law = SiteLaw.of(book)
    allowed = _every_material(
        book, scope, lambda each: is_source_separated(each) | each.origin.is_(Origin.FARM), "may not be brought in"
    )
    fits = all_of(_is_a_farm_that_landspreads(book, scope), allowed, at_most(scope.volume, law.farm_site))
    return fits.resting_on(law.higher_tiers)


def _is_yard_site(book: Book, scope: Scope) -> Fact:
    """NR 502.12(6): the site takes only yard residuals and clean chipped wood, within the yard capacity."""
    law = SiteLaw.of(book)
    only_yard = _every_material(
        book, scope, lambda each: each.type.is_(*YARD_RESIDUALS_AND_WOOD), "is not yard residuals or clean chipped wood"
    )
    return (only_yard & at_most(scope.volume, law.yard_site)).resting_on(law.higher_tiers)


def _is_sscm_site(book: Book, scope: Scope) -> Fact:
    """NR 502.12(7): the site takes only SSCM, within the source-separated capacity."""
    law = SiteLaw.of(book)
    return (_takes_only_sscm(book, scope) & at_most(scope.volume, law.sscm_site)).resting_on(law.higher_tiers)


def tier_tests(book: Book, scope: Scope) -> Iterator[tuple[Tier, Fact, Quantity | None]]:
    """Each tier in the order in which it is tried, with whether the site fits it, and its capacity if it has one."""
    law = SiteLaw.of(book)
    yield Tier.OTHER, _is_processing_facility(book, scope), None
    yield Tier.WPDES, _is_under_a_wpdes_permit(book), None
    yield Tier.HOUSEHOLD, _is_household_site(book, scope), None
    yield Tier.SMALL, _is_small_site(book, scope), law.small_site
    yield Tier.FARM, _is_farm_site(book, scope), None
    yield Tier.FARM_PLUS, _is_farm_site_with_off_site_material(book, scope), law.farm_site
    yield Tier.YARD, _is_yard_site(book, scope), law.yard_site
    yield Tier.SSCM, _is_sscm_site(book, scope), law.sscm_site
    yield Tier.NONEXEMPT, YES, None
