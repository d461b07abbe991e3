"""The page “Which rules apply”: the tier, the answers that set it, and any expansion."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.logic import Fact
from worksheets.compost.calc.duties import compost_left_the_farm, owes
from worksheets.compost.calc.expansion import current_placement, current_volume, has_opened
from worksheets.compost.calc.materials import density, feedstocks
from worksheets.compost.calc.piles import listed_piles, volume_on_site
from worksheets.compost.calc.tier import placement, tier_of
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.materials import Feedstock, Origin
from worksheets.compost.records.operation import CurrentVolume, Operation
from worksheets.compost.rules import tier as tier_rules
from worksheets.compost.terms import Duty, Tier


def _duties(book: Book) -> Iterator[Block]:
    law = SiteLaw.of(book)
    rows = [
        (row.label, owes(book, Duty(duty)))
        for table in (law.tier_duties, law.duties)
        for duty, row in table.shipped.rows.items()
    ]
    columns: list[Column[tuple[str, Fact]]] = [
        Column("Requirement", lambda row: row[0], width=5),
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
    blocks: list[Block] = [hint, operation.expands]
    blocks += [operation.changeover] if operation.is_expanding or has_opened(book) else []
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
        blocks += [operation.was_landspread] if operation.on_farm.is_true else []
        blocks.append(current_placement(book).tier)
    return Section("An existing site that expands", blocks, printed=operation.is_expanding)


def layout(book: Book) -> Iterator[Block]:
    operation, (tier, reasons, capacity), volume = book.form(Operation), placement(book), volume_on_site(book)
    room = (
        []
        if capacity is None or tier.value is None
        else [(capacity - volume).named("Capacity left in this tier", "cy", 0)]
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
    if tier.value is Tier.FARM_PLUS:
        columns.append(column(Feedstock.density, cell=lambda row: density(book, row)))
    materials: list[Block] = [Table("Materials", book.rows(Feedstock), columns, kind=Feedstock), operation.all_listed]
    if listed_piles(book, finished=False):
        materials.append(
            Hint("The volume on site is the larger of this list's total and that of the piles on the Sizing page.")
        )
    yield Section("Feedstocks: the materials that are composted", materials)
    questions: list[Block] = [operation.new_or_expanded, operation.on_farm]
    questions += [operation.landspread] if operation.on_farm.is_true else []
    questions += [operation.buyers_spread] if operation.on_farm.is_true and compost_left_the_farm(book) else []
    questions += [operation.household_site] if book.where(Feedstock, Feedstock.origin, Origin.HOUSEHOLD) else []
    questions += [
        operation.permitted_farm,
        *([operation.program] if operation.permitted_farm.is_true or operation.program.value else []),
    ]
    yield Section("The site", questions)
    yield _expansion(book)
    if tier.value:
        yield from [Section("Why this tier", list(map(Note, reasons)))] if reasons else []
        yield Section("What this tier requires", list(_duties(book)))


TIER = Sheet(
    "tier",
    "Which rules apply",
    "NR 502.12(1) to (7)",
    layout=layout,
    rules=[
        tier_rules.tier_is_known,
        tier_rules.changeover_is_described,
        tier_rules.permitted_farm,
        tier_rules.farm_carcasses,
        tier_rules.off_site_total,
    ],
)
