"""A day's table as a spreadsheet with its rows named and nothing else filled in, to be imported afterward."""

import io
from datetime import date

import xlsxwriter

from core.layout.blocks import Daily
from reports.spreadsheet.page import Pages

_SPARE_ROWS = 4
_CHARACTERS = 11


def day_sheet(block: Daily, day: date) -> bytes:
    """The date is left empty, so that a copy for another day cannot come in under this one."""
    table = block.table_on(day)
    columns = [each for each in table.columns if each.printed]
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as workbook:
        page = Pages(workbook, block.title).add("Readings", [each.width * _CHARACTERS for each in columns])
        page.words(block.title, "title")
        page.put(0, "Date", "strong")
        page.put(1, "", "input", number="m/d/yyyy")
        page.next()
        page.next()
        page.line([each.heading for each in columns], "heading")
        for name in [*(str(columns[0].cell(row)) for row in table.rows), *[""] * _SPARE_ROWS]:
            page.put(0, name, number="@")
            for across in range(1, len(columns)):
                page.put(across, "", "input")
            page.next()
    return stream.getvalue()
