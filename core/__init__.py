"""Records, three-valued logic, rule tables, the workbook file and table import. No Wisconsin rule lives here."""
