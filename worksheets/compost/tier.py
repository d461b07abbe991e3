"""NR 502.12(1) to (7): which tier a site is in, and the duties that follow."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from core.book import Book, derived, has_rows
from core.fields import ChoiceField, YesNoField
from core.findings import Rule
from core.law import Table as RuleTable
from core.layout import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.logic import NO, Fact, Statement, all_of, answered, any_of, asking_for, at_most, more_than
from core.quantities import Quantity, total
from core.records import Form
from core.sheets import Layout, Sheet
from core.values import Choice, Option
from core.verdicts import Status, Verdict, flag, require, when
from worksheets.compost.law import SiteLaw
from worksheets.compost.materials import FARM_TYPES, YARD_AND_WOOD, Feedstock, Origin, Type, feedstocks, yearly_yards
from worksheets.compost.piles import heaps, volume_on_site

TIER = Sheet("tier", "Which rules apply", "NR 502.12(1) to (7)")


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


class Program(Option):
    SOLID_WASTE = "nr-502", "NR 502.12"
    WPDES = "wpdes", "The WPDES permit"


class Operation(Form, table="compost-operation", title="Compost operation"):
    all_listed = YesNoField("Every material that is composted is listed")
    new_or_expanded = YesNoField("The facility is new, or is being expanded")
    household_site = YesNoField("A member of the household owns, occupies or leases the site")
    on_farm = YesNoField("The site is on a farm")
    landspread = YesNoField("All the compost is spread on farmland")
    permitted_farm = YesNoField("It is part of a livestock operation with an NR 243 permit")
    program = ChoiceField("DNR has said that it regulates the composting under", Program)


class Placement(NamedTuple):
    tier: Choice[Tier]
    reasons: list[str]
    capacity: Quantity | None


def all_listed(book: Book) -> Fact:
    """Unknown until the list of materials is whole: before that, it shows nothing about what the site leaves out."""
    whole = book.form(Operation).all_listed
    return has_rows(Feedstock, feedstocks(book)) & (whole if whole.value else asking_for(whole))


def takes_any(book: Book, *types: Type) -> Fact:
    return any_of(*(each.type.is_(*types) for each in feedstocks(book)), ~all_listed(book))


def _every(book: Book, test: Callable[[Feedstock], Fact], otherwise: str) -> Fact:
    """A test that all materials must pass, which on failing names the first that does not."""
    tests = {feedstock: test(feedstock) for feedstock in book.rows(Feedstock)}
    failing = next((feedstock for feedstock, fact in tests.items() if fact.value is False), None)
    return all_of(*tests.values()).said(false=f"{book.name(failing)} {otherwise}." if failing else "")


def _tests(book: Book) -> Iterator[tuple[Tier, Fact, Quantity | None]]:
    operation, law, volume = book.form(Operation), SiteLaw.of(book), volume_on_site(book)
    covered = _every(book, lambda each: ~each.type.is_(Type.OTHER_WASTE), "is not a material that this section covers")
    yield Tier.OTHER, ~covered, None
    by_permit = operation.program.value is Program.WPDES
    yield Tier.WPDES, operation.permitted_farm & operation.program.is_(Program.WPDES) if by_permit else NO, None
    separated = _every(book, lambda each: each.is_source_separated, "is not source-separated material")
    at_home = _every(book, lambda each: each.origin.is_(Origin.HOUSEHOLD), "is not from one household")
    yield Tier.HOUSEHOLD, separated & at_home & (operation.household_site if at_home.value else at_home), None
    yield Tier.SMALL, separated & at_most(volume, law.small_site), law.small_site
    farming = operation.on_farm & (operation.landspread if operation.on_farm.value else operation.on_farm)
    own = _every(
        book,
        lambda each: each.type.is_(*FARM_TYPES) & each.origin.is_(Origin.FARM),
        "is not the farm's own residue, manure or carcasses",
    )
    yield Tier.FARM, (farming & own).resting_on(law.higher_tiers), None
    allowed = _every(
        book, lambda each: each.is_source_separated | each.origin.is_(Origin.FARM), "may not be brought in"
    )
    yield (
        Tier.FARM_PLUS,
        all_of(farming, allowed, at_most(volume, law.farm_site)).resting_on(law.higher_tiers),
        law.farm_site,
    )
    yard = _every(book, lambda each: each.type.is_(*YARD_AND_WOOD), "is not yard residuals or clean chipped wood")
    yield Tier.YARD, (yard & at_most(volume, law.yard_site)).resting_on(law.higher_tiers), law.yard_site
    yield Tier.SSCM, (separated & at_most(volume, law.sscm_site)).resting_on(law.higher_tiers), law.sscm_site
    yield Tier.NONEXEMPT, Fact(True), None


@derived
def placement(book: Book) -> Placement:
    """The first tier that fits. It stays unknown while an earlier one might."""
    tried, reasons = [all_listed(book)], []
    for tier, test, capacity in _tests(book) if feedstocks(book) else ():
        tried.append(test)
        if test.value is not False:
            known = all(each.value is not None for each in tried)
            if tier is not Tier.NONEXEMPT:
                reasons.append(
                    " ".join(
                        dict.fromkeys(each for each in test.reasons() if not each.startswith(("Type:", "Origin:")))
                    )
                )
            return Placement(
                Choice(tier if known else None, "Tier", tuple(tried)), list(filter(None, reasons)), capacity
            )
        if tier not in (Tier.OTHER, Tier.WPDES):
            reasons.append(f"“{tier.label}” does not fit. {test.reasons()[0]}")
    return Placement(Choice(None, "Tier", tuple(tried)), [], None)


def tier_of(book: Book) -> Choice[Tier]:
    return placement(book).tier


def is_larger_tier(book: Book) -> Fact:
    """These keep the longer distances, and run under an approved plan."""
    return tier_of(book).is_(Tier.SSCM, Tier.NONEXEMPT)


def _duty_table(book: Book, duty: str) -> RuleTable:
    law = SiteLaw.of(book)
    return law.duties if duty in law.duties.shipped.rows else law.tier_duties


@derived
def owes(book: Book, duty: str) -> Fact:
    """True until the site is known to be excused, so that nothing is waved through while the tier is open."""
    tier, table, operation = tier_of(book), _duty_table(book, duty), book.form(Operation)
    if (
        duty in ("pad", "plan", "seal", "documentation", "location", "inspection")
        and operation.new_or_expanded.value is False
    ):
        return operation.new_or_expanded.said(false="It is only for a new or expanded facility.")
    if tier.value is None:
        return Fact(True)
    owed = table.shipped.tagged(duty, tier.value)
    if tier.value is Tier.FARM and duty in ("location", "operating"):
        owed = _composts_carcasses(book)
    if tier.value is Tier.YARD and duty == "inspection":
        return more_than(volume_on_site(book), SiteLaw.of(book).inspected_yard_site).resting_on(table.stands)
    return Statement(owed, "" if owed else f"This tier is excused: {tier.text.lower()}.", (tier, table.stands))


def _composts_carcasses(book: Book) -> bool:
    return bool(book.where(Feedstock, Feedstock.type, Type.CARCASSES))


def if_owed(book: Book, duty: str, verdict: Verdict) -> Verdict:
    return when(owes(book, duty), verdict)


def duty_sheet(key: str, title: str, citation: str, *duties: str, short: str = "") -> Sheet:
    """A sheet that folds away for a site that owes none of these duties."""

    def excused(book: Book) -> Verdict | None:
        owed = any_of(*(owes(book, duty) for duty in duties))
        return None if owed.value else Verdict(Status.MET, ~owed, message=owed.reasons()[0])

    return Sheet(
        key,
        title,
        citation,
        short=short,
        waiver=Rule(f"compost.{key}-exemption", citation, f"Excused: {title.lower()}", excused),
    )


def folding(sheet: Sheet) -> Callable[[Layout], Layout]:
    def register(compose: Layout) -> Layout:
        def fold(book: Book) -> Iterator[Block]:
            if sheet.is_waived(book):
                yield Section(sheet.title, [], folded=sheet.findings(book)[0].message)
            else:
                yield from compose(book)

        return sheet.layout(fold)

    return register


@TIER.rule("compost.tier", "NR 502.12(1) to (7)", "The site's tier")
def tier_is_known(book: Book) -> Verdict:
    tier, operation = tier_of(book), book.form(Operation)
    if tier.value is Tier.OTHER:
        message = "This site falls under NR 502.08, which Headland does not cover. Ask DNR how to apply."
        return Verdict(Status.NEEDS_APPROVAL, answered(tier), message=message)
    small = tier.value in (Tier.HOUSEHOLD, Tier.SMALL)
    asked = [] if small else [operation.new_or_expanded, operation.permitted_farm]
    return require(answered(tier, *asked).said(lambda: f"{tier.text}."))


@TIER.rule("compost.permitted-farm", "NR 502.12(1)", "Composting at a permitted livestock operation")
def permitted_farm(book: Book) -> Verdict | None:
    operation = book.form(Operation)
    undecided = operation.permitted_farm & Fact(operation.program.value is None)
    return flag(
        undecided, "DNR may regulate it under the WPDES permit instead, by NR 243.15(8). Ask, and enter the answer."
    )


@TIER.rule("compost.farm-carcasses", "NR 502.12(4)(e)", "Carcasses on a farm", rests_on=SiteLaw.higher_tiers)
def farm_carcasses(book: Book) -> Verdict | None:
    raised = tier_of(book).is_(Tier.FARM, Tier.FARM_PLUS).said("Carcasses are composted.") & Fact(
        _composts_carcasses(book)
    )
    return flag(raised, "Sub. (4)(e) has conditions that Headland does not know. Read them, or confirm with DNR.")


@TIER.rule("compost.off-site-total", "NR 502.12(5)", "Off-site material taken by a farm", rests_on=SiteLaw.higher_tiers)
def off_site_total(book: Book) -> Verdict | None:
    if tier_of(book).value is not Tier.FARM_PLUS:
        return None
    brought = (each for each in book.rows(Feedstock) if each.origin.value is not Origin.FARM)
    yearly = total(yearly_yards(book, each) for each in brought).named("Brought in a year", "cy", 0)
    fix = "DNR's guidance can be read as capping what is accepted, not what is on site at once. Confirm it."
    return require(at_most(yearly, SiteLaw.of(book).farm_site), fix, otherwise=Status.NEEDS_APPROVAL)


def _duties(book: Book) -> Iterator[Block]:
    law = SiteLaw.of(book)
    rows = [
        (row.label, owes(book, duty))
        for table in (law.tier_duties, law.duties)
        for duty, row in table.shipped.rows.items()
    ]
    columns: list[Column[tuple[str, Fact]]] = [
        Column("Duty", lambda row: row[0], width=5),
        Column("Applies", lambda row: row[1].text),
    ]
    yield Table("Duties", rows, columns)
    if tier_of(book).value is Tier.FARM:
        yield Note(
            "DNR's guidance excuses crop residue and manure from sub. (11), but the subsection's own words do not."
        )


@TIER.layout
def layout(book: Book) -> Iterator[Block]:
    operation, (tier, reasons, capacity), volume = book.form(Operation), placement(book), volume_on_site(book)
    room = (
        [] if capacity is None or tier.value is None else [(capacity - volume).named("Room left in this tier", "cy", 0)]
    )
    yield Boxes([volume, *room])
    yield Section(
        "Tier", [tier, Hint("It follows from the materials and the answers below, and sets the other pages.")]
    )
    columns = [
        column(Feedstock.name, width=1.5),
        column(Feedstock.type, width=1.5),
        column(Feedstock.origin, width=1.2),
        column(Feedstock.on_site),
        column(Feedstock.yearly),
    ]
    materials: list[Block] = [Table("Materials", book.rows(Feedstock), columns, kind=Feedstock), operation.all_listed]
    if heaps(book, finished=False):
        materials.append(
            Hint("The volume on site is the larger of this list's total and that of the piles on the Sizing page.")
        )
    yield Section("Feedstocks: the materials that are composted", materials)
    questions: list[Block] = [operation.new_or_expanded, operation.on_farm]
    questions += [operation.landspread] if operation.on_farm.value else []
    questions += [operation.household_site] if book.where(Feedstock, Feedstock.origin, Origin.HOUSEHOLD) else []
    questions += [
        operation.permitted_farm,
        *([operation.program] if operation.permitted_farm.value or operation.program.value else []),
    ]
    yield Section("The site", questions)
    if tier.value:
        yield from [Section("Why this tier", list(map(Note, reasons)))] if reasons else []
        yield Section("Duties that follow", list(_duties(book)))
