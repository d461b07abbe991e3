"""The page of the locational criteria."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.rules.declaring import rules_in
from worksheets.compost.calc.tier import is_larger_tier
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.location import Separation, Setting, separations
from worksheets.compost.rules import location
from worksheets.compost.rules.location import location_exemption, setback_distance
from worksheets.shared.site.structures import FAR


def layout(book: Book) -> Iterator[Block]:
    setting, large = book.form(Setting), not is_larger_tier(book).is_false
    columns: list[Column[Separation]] = [
        Column("From", lambda row: row.feature.text, width=2.6),
        Column("Must exceed (ft)", lambda row: setback_distance(book, row, large=large), numeric=True),
        column(Separation.distance),
        column(Separation.waived),
        column(Separation.waiver, width=1.2),
    ]
    hint = Hint(
        f"Measure from the nearest part of the site, and down to groundwater. {FAR} If DNR has waived one, "
        "enter the date and attach its letter."
    )
    yield Section(
        "Distances", [hint, Table("Distances", separations(book), columns, kind=Separation), setting.screened]
    )
    yield Section("Floodplain", [setting.in_floodplain])


LOCATION = duty_sheet(
    "location",
    "Setbacks and floodplain",
    "NR 502.12(8)",
    waiver=location_exemption,
    short="Setbacks",
    layout=layout,
    rules=rules_in(location),
)
