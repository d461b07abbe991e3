"""Sheets, the programs that list them, and what needs to know all of a workbook's rules."""
