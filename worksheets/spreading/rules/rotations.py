"""Headland's own check that no field lacks a crop year."""

from core.model.book import Book
from core.rules.logs import Log
from core.rules.verdicts import Verdict, complete
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.rotations import crop_entry, years_needed
from worksheets.spreading.rules.logs import all_fields

_CHECKS = Log[CropField](all_fields, lambda book, field: [(field, field)], pooled=True)


@_CHECKS.rule("spreading.crop-years", "NR 151.07", "A crop for every year")
def every_year(book: Book, field: CropField) -> Verdict | None:
    """Each field in use needs a crop for every year of its rotation, and of the P Index's accounting period. This is
    Headland's own check, since the limits on phosphorus run over those years.
    """
    crops = [crop_entry(book, field, year, CropYear.crop) for year in years_needed(book, field)]
    return complete(*crops) if crops else None
