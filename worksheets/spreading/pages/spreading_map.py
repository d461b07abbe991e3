"""The spreading map, as a section of a page."""

from collections.abc import Sequence

from core.layout.blocks import Block, Section
from core.model.book import Book
from worksheets.spreading.calc.spreading_map import spreading_plan


def spreading_map(book: Book) -> Sequence[Block]:
    return [Section(plan.name, [plan])] if (plan := spreading_plan(book)) else []
