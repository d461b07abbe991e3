"""The pages of an open workbook."""
