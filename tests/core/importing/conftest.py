import openpyxl
import pytest

from core.storage.workbook import Workbook
from worksheets.catalog import CATALOG


class Importer:
    """Imports into a workbook of every program through the command line, and reads the rows back as text."""

    def __init__(self, headland, folder):
        self.headland, self.folder, self.path = headland, folder, folder / "site.headland"
        headland("new", self.path, "--program", *CATALOG.programs)

    def __call__(self, table, data, *options):
        path = self.folder / "data"
        if isinstance(data, openpyxl.Workbook):
            data.save(path)
        else:
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return self.headland("import", self.path, table, path, *options)

    def rows(self, table, *names):
        workbook, kind = Workbook(self.path, CATALOG, write=False), CATALOG.tables[table]
        try:
            book = workbook.book
            return [tuple(book.text(kind.fields[name].typed(row)) for name in names) for row in book.rows(kind)]
        finally:
            workbook.close()

    @staticmethod
    def spreadsheet(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        return book


@pytest.fixture
def load(headland, tmp_path):
    return Importer(headland, tmp_path)
