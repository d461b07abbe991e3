"""The workbook file and its JSON, with backups, locks and recovery."""
