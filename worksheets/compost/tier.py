"""NR 502.12(1) to (7): which tier a site is in, and the duties that follow."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from core.layout.blocks import Block, Section
from core.model.book import Book, derived, has_rows
from core.model.fields import ChoiceField, DateField, YesNoField
from core.model.records import Form
from core.programs.evidence import Objection, shown_by, upheld
from core.programs.sheets import Layout, Sheet
from core.rules.declaring import Rule
from core.rules.law import Table as RuleTable
from core.rules.verdicts import Status, Verdict, when
from core.values.choices import Choice, Option
from core.values.logic import NO, Fact, Statement, all_of, answered, any_of, asking_for, at_most, holds, more_than
from core.values.quantities import Quantity
from worksheets.compost.capacity import excesses
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.logs import Outgoing, Use
from worksheets.compost.materials import FARM_TYPES, YARD_AND_WOOD, Feedstock, Origin, Type, feedstocks
from worksheets.compost.piles import volume_on_site
from worksheets.compost.steps import Approval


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
    buyers_spread = YesNoField("All the compost that the ledger shows as sold or given away was spread on farmland")
    expands = YesNoField("The site already runs, and the materials above describe an expansion of it")
    changeover = DateField(
        "Changeover date",
        help="The first day of the expanded operation, past or planned. Earlier records keep the current tier.",
    )
    was_landspread = YesNoField("Until the changeover, all the compost is spread on farmland")
    this_year_dates = (changeover,)

    @property
    def is_expanding(self) -> bool:
        return self.expands.value or self.changeover.value is not None


class Scope(NamedTuple):
    """What sets the tier of the current operation, or of the proposed one."""

    materials: Sequence[Feedstock]
    volume: Quantity
    landspread: Fact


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


def _every(book: Book, materials: Sequence[Feedstock], test: Callable[[Feedstock], Fact], otherwise: str) -> Fact:
    """A test that all materials must pass, which on failing names the first that does not."""
    tests = {feedstock: test(feedstock) for feedstock in materials}
    failing = next((feedstock for feedstock, fact in tests.items() if fact.value is False), None)
    return all_of(*tests.values()).said(false=f"{book.name(failing)} {otherwise}." if failing else "")


def _tests(book: Book, scope: Scope) -> Iterator[tuple[Tier, Fact, Quantity | None]]:
    operation, law, volume = book.form(Operation), SiteLaw.of(book), scope.volume
    covered = _every(
        book,
        scope.materials,
        lambda each: ~each.type.is_(Type.OTHER_WASTE),
        "is not a material that this section covers",
    )
    yield Tier.OTHER, ~covered, None
    by_permit = operation.program.value is Program.WPDES
    yield Tier.WPDES, operation.permitted_farm & operation.program.is_(Program.WPDES) if by_permit else NO, None
    separated = _every(book, scope.materials, lambda each: each.is_source_separated, "is not source-separated material")
    at_home = _every(book, scope.materials, lambda each: each.origin.is_(Origin.HOUSEHOLD), "is not from one household")
    yield Tier.HOUSEHOLD, separated & at_home & (operation.household_site if at_home.value else at_home), None
    yield Tier.SMALL, separated & at_most(volume, law.small_site), law.small_site
    farming = operation.on_farm & (scope.landspread if operation.on_farm.value else operation.on_farm)
    own = _every(
        book,
        scope.materials,
        lambda each: each.type.is_(*FARM_TYPES) & each.origin.is_(Origin.FARM),
        "is not the farm's own residue, manure or carcasses",
    )
    yield Tier.FARM, (farming & own).resting_on(law.higher_tiers), None
    allowed = _every(
        book,
        scope.materials,
        lambda each: each.is_source_separated | each.origin.is_(Origin.FARM),
        "may not be brought in",
    )
    yield (
        Tier.FARM_PLUS,
        all_of(farming, allowed, at_most(volume, law.farm_site)).resting_on(law.higher_tiers),
        law.farm_site,
    )
    yard = _every(
        book, scope.materials, lambda each: each.type.is_(*YARD_AND_WOOD), "is not yard residuals or clean chipped wood"
    )
    yield Tier.YARD, (yard & at_most(volume, law.yard_site)).resting_on(law.higher_tiers), law.yard_site
    yield Tier.SSCM, (separated & at_most(volume, law.sscm_site)).resting_on(law.higher_tiers), law.sscm_site
    yield Tier.NONEXEMPT, Fact(True), None


def placed(book: Book, scope: Scope) -> Placement:
    """The first tier that fits. It stays unknown while an earlier one might."""
    tried, reasons = [all_listed(book)], []
    for tier, test, capacity in _tests(book, scope) if scope.materials else ():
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


@derived
def proposed(book: Book) -> Scope:
    return Scope(feedstocks(book), volume_on_site(book), book.form(Operation).landspread)


@derived
def placement(book: Book) -> Placement:
    """The tier of the operation that the list of materials describes. For an expansion, that is the proposed one."""
    return placed(book, proposed(book))


def tier_of(book: Book) -> Choice[Tier]:
    return placement(book).tier


def is_larger_tier(book: Book) -> Fact:
    """These keep the longer distances, and run under an approved plan."""
    return tier_of(book).is_(Tier.SSCM, Tier.NONEXEMPT)


def _duty_table(book: Book, duty: str) -> RuleTable:
    law = SiteLaw.of(book)
    return law.duties if duty in law.duties.shipped.rows else law.tier_duties


def compost_left_the_farm(book: Book, first: date = date.min, last: date = date.max) -> Outgoing | None:
    rows = (row for use in (Use.SOLD, Use.GIVEN) for row in book.where(Outgoing, Outgoing.use, use))
    return next((row for row in rows if first <= (row.date.value or last) <= last), None)


def against_landspreading(book: Book, first: date = date.min, last: date = date.max) -> Iterator[Objection]:
    """A farm's tier rests on where its compost goes, and the ledger may show some going to others."""
    spread = book.form(Operation).buyers_spread
    if not spread.value and (row := compost_left_the_farm(book, first, last)):
        words = f"{row.title} · {book.name(row)}: a farm's tier holds only if this compost was spread on farmland."
        yield Objection(words, ~spread)


def _against_the_tier(book: Book) -> Iterator[Objection]:
    (tier, _, capacity), since = placement(book), book.form(Operation).changeover.value or date.min
    for each in excesses(book, capacity, since) if capacity is not None else ():
        yield from shown_by(book, each.record, each.fact)
    if tier.value in (Tier.FARM, Tier.FARM_PLUS):
        yield from against_landspreading(book, since)


@derived
def tier_is_borne_out(book: Book) -> Fact:
    """Whether the receipts, batches and ledger keep within the tier that the list of materials gives."""
    return upheld(book, answered(book.form(Operation).all_listed), _against_the_tier)


def _shown_to_be_new(book: Book) -> Iterator[Objection]:
    operation, steps, revised = book.form(Operation), book.form(Approval), ProcessLaw.of(book).revised
    yield from shown_by(book, operation, operation.expands | answered(operation.changeover), "An expansion is entered.")
    yield from shown_by(book, steps, steps.opened.after(book.as_of))
    if built := steps.built_from.value:
        since = holds(built.year > (revised.value or 0), steps.built_from, revised, otherwise="")
        yield from shown_by(book, steps, since, f"Construction began on {steps.built_from.text}.")


@derived
def is_unchanged(book: Book) -> Fact:
    """Whether the site is neither new nor expanded, which excuses it from the duties that bind those."""
    answer = book.form(Operation).new_or_expanded
    return upheld(book, ~answer, _shown_to_be_new) if answer.value is False else ~answer


def owed_under(book: Book, duty: str, scope: Scope, tier: Choice[Tier]) -> Fact:
    table = _duty_table(book, duty)
    if tier.value is None:
        return Fact(True)
    owed = table.shipped.tagged(duty, tier.value)
    if tier.value is Tier.FARM and duty in ("location", "operating"):
        owed = any(each.type.value is Type.CARCASSES for each in scope.materials)
    if tier.value is Tier.YARD and duty == "inspection":
        return more_than(scope.volume, SiteLaw.of(book).inspected_yard_site).resting_on(table.stands)
    return Statement(owed, "" if owed else f"This tier is excused: {tier.text.lower()}.", (tier, table.stands))


@derived
def owes(book: Book, duty: str) -> Fact:
    """True until the site is known to be excused, so that nothing is waved through while the tier is open."""
    only_if_new = duty in ("pad", "plan", "seal", "documentation", "location", "inspection")
    if only_if_new and is_unchanged(book).value:
        return book.form(Operation).new_or_expanded.said(false="It is only for a new or expanded facility.")
    owed = owed_under(book, duty, proposed(book), tier_of(book))
    return Fact(True) if owed.value is False and tier_is_borne_out(book).value is False else owed


def if_owed(book: Book, duty: str, verdict: Verdict) -> Verdict:
    return when(owes(book, duty), verdict)


def duty_sheet(
    key: str, title: str, citation: str, *duties: str, short: str = "", owing: Callable[[Book, str], Fact] = owes
) -> Sheet:
    """A sheet that folds away for a site that owes none of these duties."""

    def excused(book: Book) -> Verdict | None:
        owed = any_of(*(owing(book, duty) for duty in duties))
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
