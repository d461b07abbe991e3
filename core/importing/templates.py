"""An empty file with a table's headings, to fill in elsewhere and import."""

import csv
import io
from pathlib import Path

from core.files.disk import write_file
from core.importing.cells import sheet_name
from core.importing.headings import importable_fields
from core.model.fields import OptionsField
from core.model.records import Record


def save_template(kind: type[Record], path: Path) -> None:
    write_file(path, _spreadsheet(kind) if path.suffix.lower() == ".xlsx" else _csv(kind))


def _csv(kind: type[Record]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(field.heading for field in importable_fields(kind))
    # Excel reads a CSV file as UTF-8 only if it has a byte-order mark.
    return text.getvalue().encode("utf-8-sig")


def _spreadsheet(kind: type[Record]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font

    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = sheet_name(kind.title), "A2"
    guide = workbook.create_sheet("Choices")
    for number, field in enumerate(importable_fields(kind), 1):
        cell = sheet.cell(1, number, field.heading)
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = max(16, len(field.heading) + 3)
        if isinstance(field, OptionsField):
            guide.append([f"Choices for {field.label}", *(option.label for option in field.options)])
    if not guide["A1"].value:
        workbook.remove(guide)
    workbook.save(stream := io.BytesIO())
    return stream.getvalue()
