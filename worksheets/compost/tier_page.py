"""The page “Which rules apply”: the tier, the answers that set it, and any expansion."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.evidence import Objection, shown_by, upheld
from core.programs.sheets import Sheet
from core.rules.citing import Citation, cite
from core.rules.verdicts import Status, Verdict, flag, provided, require
from core.values.logic import Fact, all_of, answered, at_most, holds, more_than
from core.values.quantities import total
from worksheets.compost.capacity import load_volume
from worksheets.compost.drawn import drawn_volume
from worksheets.compost.expansion import (
    ASK,
    CurrentVolume,
    against_the_current_operation,
    apparent_operation,
    current,
    current_placement,
    current_volume,
    is_described,
    question,
)
from worksheets.compost.law import SiteLaw
from worksheets.compost.materials import Feedstock, Origin, Type, feedstocks, yearly_yards
from worksheets.compost.piles import heaps, volume_on_site
from worksheets.compost.production import loads_in, years_with_records
from worksheets.compost.tier import (
    Operation,
    Tier,
    compost_left_the_farm,
    is_unchanged,
    owes,
    placement,
    tier_is_borne_out,
    tier_of,
)
from worksheets.site.facility import Permit

TIER = Sheet("tier", "Which rules apply", "NR 502.12(1) to (7)")


def _composts_carcasses(book: Book) -> bool:
    return bool(book.where(Feedstock, Feedstock.type, Type.CARCASSES))


def _permits_in_force(book: Book) -> Iterator[Objection]:
    for permit in book.rows(Permit) if book.form(Operation).on_farm.value else ():
        yield from shown_by(book, permit, permit.in_force)


@TIER.rule("compost.tier", "NR 502.12(1) to (7)", "The site's tier")
def tier_is_known(book: Book) -> Verdict:
    tier, operation = tier_of(book), book.form(Operation)
    if tier.value is Tier.OTHER:
        message = "This site falls under NR 502.08, which Headland does not cover. Ask DNR how to apply."
        return Verdict(Status.NEEDS_APPROVAL, answered(tier), message=message)
    small = tier.value in (Tier.HOUSEHOLD, Tier.SMALL)
    asked = [] if small else [operation.new_or_expanded, operation.permitted_farm]
    known = require(answered(tier, *asked).said(lambda: f"{tier.text}."))
    statements = [tier_is_borne_out(book)] if tier.value else []
    statements += [is_unchanged(book)] if operation.new_or_expanded.value is False else []
    if (room := placement(book).capacity) is not None and (over := more_than(drawn_volume(book), room)).value:
        statements.append(~over)
    if operation.permitted_farm.value is False:
        statements.append(upheld(book, ~operation.permitted_farm, _permits_in_force))
    fix = "Correct the record, or describe the site as it is."
    if operation.is_expanding and operation.new_or_expanded.value is False:
        fix = f"Answer yes to “{operation.new_or_expanded.label}”."
    return provided(all_of(*statements), known, fix)


def _signs_of_expansion(book: Book) -> Iterator[Citation]:
    if apparent := apparent_operation(book):
        yield Citation(Status.NEEDS_INPUT, f"The earlier receipts fit another tier: {apparent[1].text.lower()}. {ASK}")


@TIER.rule("compost.changeover", "NR 502.12(13)", "The current operation, and the changeover to the proposed one")
def changeover_is_described(book: Book) -> Verdict | None:
    operation = book.form(Operation)
    if not operation.is_expanding:
        signs = cite(book, "compost.changeover", lambda: _signs_of_expansion(book))
        return Verdict(Status.NEEDS_INPUT, question(book), message=signs[0].message) if signs else None
    if current(book).volume.value == 0:
        none = holds(False, current(book).volume, otherwise="The current operation composts nothing.")
        return require(none, "Enter what is on site now. For a new site, answer no and leave the date empty.")
    tier = current_placement(book).tier
    described = is_described(book).said(lambda: f"Until {operation.changeover.text}: {tier.text.lower()}.")
    borne_out = upheld(book, answered(operation.changeover), against_the_current_operation)
    return provided(borne_out, require(described), "Correct the record, the changeover date or the current volumes.")


def _received_from_off_site(book: Book, brought: Sequence[Feedstock]) -> Iterator[Objection]:
    for year in years_with_records(book):
        volumes = (load_volume(book, load) for each in brought for load in loads_in(book, each, year))
        yearly = total(each for each in volumes if each.value).named(f"Brought in during {year}", "cy", 0)
        if (over := more_than(yearly, SiteLaw.of(book).farm_site)).value:
            yield Objection(" ".join(over.reasons()), over)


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
    brought = [each for each in book.rows(Feedstock) if each.origin.value is not Origin.FARM]
    yearly = total(yearly_yards(book, each) for each in brought).named("Brought in a year", "cy", 0)
    fix = "DNR's guidance can be read as capping what is accepted, not what is on site at once. Confirm it."
    within = upheld(book, at_most(yearly, SiteLaw.of(book).farm_site), _received_from_off_site, brought)
    return require(within, fix, otherwise=Status.NEEDS_APPROVAL)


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


def _expansion(book: Book) -> Section:
    operation = book.form(Operation)
    hint = Hint(
        "For a site that is open and proposes more, list the proposed operation above and the current one here. "
        "Each record is then judged under the tier of its day."
    )
    blocks: list[Block] = [hint, operation.expands, operation.changeover]
    if operation.is_expanding:
        columns: list[Column[Feedstock]] = [
            Column("Material", book.name, width=1.5),
            Column(
                "Until the changeover (cy)",
                lambda each: current_volume(book, each),
                numeric=True,
                help=CurrentVolume.on_site.help,
            ),
            Column("Proposed (cy)", lambda each: each.on_site.text, numeric=True),
        ]
        blocks.append(Table("Most on site", feedstocks(book), columns, kind=CurrentVolume))
        blocks += [operation.was_landspread] if operation.on_farm.value else []
        blocks.append(current_placement(book).tier)
    return Section("An existing site that expands", blocks, printed=operation.is_expanding)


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
    questions += [operation.buyers_spread] if operation.on_farm.value and compost_left_the_farm(book) else []
    questions += [operation.household_site] if book.where(Feedstock, Feedstock.origin, Origin.HOUSEHOLD) else []
    questions += [
        operation.permitted_farm,
        *([operation.program] if operation.permitted_farm.value or operation.program.value else []),
    ]
    yield Section("The site", questions)
    yield _expansion(book)
    if tier.value:
        yield from [Section("Why this tier", list(map(Note, reasons)))] if reasons else []
        yield Section("Duties that follow", list(_duties(book)))
