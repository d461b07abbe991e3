"""TODO “May I spread this field today, and how much?”, answered by trying the log's own rules on a trial"""

from core.model.book import Book
from core.values.choices import Choice
from worksheets.spreading.calc.manure import manure_on
from worksheets.spreading.records.manure import Unit
from worksheets.spreading.records.records import Today


def unit_today(book: Book) -> Choice[Unit]:
    today = book.form(Today)
    if (source := book.follow(today.source)) is None:
        return Choice(None, parts=(today.source,))
    liquid = manure_on(book, source, today.date.value).liquid
    return Choice(None if liquid.value is None else Unit.GALLONS if liquid.value else Unit.TONS, parts=(liquid,))
