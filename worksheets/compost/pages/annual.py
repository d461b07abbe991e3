"""The page of the annual report, which is a worksheet for DNR's own form."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Cell, Column, Note, Section, Table, column
from core.model.book import Book
from core.rules.declaring import rules_in
from worksheets.compost.calc.expansion import had_plan_in
from worksheets.compost.calc.laboratory import samples_in
from worksheets.compost.calc.materials import density, feedstocks
from worksheets.compost.calc.production import Tonnage, produced, received, tons_received
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.pages.laboratory import sample_table
from worksheets.compost.records.annual import Submission
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.piles import Stock
from worksheets.compost.rules import annual
from worksheets.compost.rules.annual import annual_exemption, annual_reports, sent_out
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant


def _tons(name: str, rows: Sequence[Tonnage], whole: Cell = "") -> Table[Tonnage]:
    columns: list[Column[Tonnage]] = [
        Column(name, lambda row: row.name, width=2.6, footer="Total"),
        Column("Weighed (tons)", lambda row: row.weighed, numeric=True),
        Column("By volume (cy)", lambda row: row.yards, numeric=True),
        Column(
            "Bulk density (lb/cy)",
            lambda row: "" if row.density is None else row.density.text,
            numeric=True,
            width=1.2,
        ),
        Column("Tons", lambda row: row.tons, numeric=True, footer=whole),
    ]
    return Table(name, rows, columns, empty="Nothing was received.")


def _densities(book: Book) -> Table[Feedstock]:
    columns: list[Column[Feedstock]] = [
        Column("Material", book.name, width=1.5),
        column(Feedstock.literature, width=1.5),
        column(Feedstock.density, cell=lambda row: density(book, row)),
    ]
    return Table("Bulk densities", feedstocks(book), columns, empty="No material is listed yet.")


def layout(book: Book) -> Iterator[Block]:
    site, owner = book.form(Site), book.form(Applicant)
    yield Section(
        "Facility",
        [owner.legal_name, site.name, site.street, site.municipality, site.county, site.zip, book.form(Stock).density],
    )
    yield Section("For loads that were not weighed", [_densities(book)], printed=False)
    for row in annual_reports(book):
        year = row.calendar_year
        tons: list[Block] = [
            _tons("Raw material received", received(book, year), tons_received(book, year)),
            _tons("Compost", [produced(book, year), *sent_out(book, year)]),
            Note("Tons are the weighed tons, plus cubic yards × bulk density ÷ 2,000 for what was not weighed."),
        ]
        yield Section(f"Calendar year {year}", tons, key=row.id)
        additions = [] if had_plan_in(book, year).is_false else [row.additions]
        samples = sample_table(samples_in(book, year), editable=False)
        yield Section(f"Analyses and additions for {year}", [samples, *additions], key=f"analyses {year}")
        yield Section(
            f"Sending the report for {year}", [book.slot(Submission, row.id).sent], printed=False, key=f"sent {year}"
        )
    yield Section("Who signs", [owner.signer, owner.signer_title], printed=False)


ANNUAL = duty_sheet(
    "annual", "Annual report", "NR 502.12(15)(b)", waiver=annual_exemption, layout=layout, rules=rules_in(annual)
)
