"""A workbook as .xlsx: its inputs, its worksheets with live formulas, and its findings."""
