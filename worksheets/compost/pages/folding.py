"""The page for a duty, which folds away where the site's tier is excused from it."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Section
from core.model.book import Book
from core.programs.sheets import Layout, Sheet
from core.rules.declaring import Rule


def duty_sheet(
    key: str,
    title: str,
    citation: str,
    *,
    waiver: Rule,
    layout: Layout,
    rules: Sequence[Rule] = (),
    short: str = "",
    is_outline: bool = False,
) -> Sheet:
    """A sheet that folds away for a site that is excused from it."""

    def folding(book: Book) -> Iterator[Block]:
        if sheet.is_waived(book):
            yield Section(title, [], folded=sheet.findings(book)[0].message)
        else:
            yield from layout(book)

    sheet = Sheet(key, title, citation, rules=rules, layout=folding, short=short, waiver=waiver, is_outline=is_outline)
    return sheet
