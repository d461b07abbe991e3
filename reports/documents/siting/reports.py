"""The siting application, the storage design, and each worksheet alone."""

from dataclasses import replace
from functools import partial

from core.programs.sheets import Sheet
from reports.documents.definition import Report
from reports.documents.siting.application import application, worksheet_alone
from reports.documents.siting.covers import APPLICATION_TITLE
from reports.documents.storage.reports import STORAGE_REPORTS
from worksheets.joins.map_layers import LAYERS, LAYERS_FOR_STORAGE, for_storage_alone
from worksheets.shared.site.structures import kinds_lacking
from worksheets.siting.pages.worksheet1 import WORKSHEET_1
from worksheets.siting.pages.worksheet3 import WORKSHEET_3
from worksheets.siting.pages.worksheet4 import WORKSHEET_4
from worksheets.siting.program import APPLICATION_FORM, SITING, WORKSHEETS

_AUTHORITY = "Wis. Adm. Code ch. ATCP 51, Appendix A"
_NOTICE = (
    "This is not the State's printed form. It follows that form's order, item numbers and boxes in its own words, "
    "so that each entry can be copied across."
)
_FIGURES = (("animal_units",), ("odor_score", "predicted_odor"), ("acres_per_animal_unit",), (), ())


def _worksheet(sheet: Sheet, figures: tuple[str, ...]) -> Report:
    document = partial(worksheet_alone, sheet)
    report = Report(sheet.key, SITING.name, sheet.title, _AUTHORITY, _NOTICE, (sheet,), figures, document=document)
    if sheet is WORKSHEET_4:
        return replace(report, sheets=(sheet, LAYERS_FOR_STORAGE), trimmed=for_storage_alone)
    if sheet is WORKSHEET_3:
        report = replace(report, lacks=kinds_lacking)
    return report if sheet is WORKSHEET_1 else replace(report, sheets=(sheet, LAYERS))


SITING_REPORTS = (
    Report(
        "application",
        SITING.name,
        APPLICATION_TITLE,
        _AUTHORITY,
        _NOTICE,
        (*APPLICATION_FORM, *WORKSHEETS, LAYERS),
        tuple(SITING.figures),
        document=application,
    ),
    *STORAGE_REPORTS,
    *map(_worksheet, WORKSHEETS, _FIGURES),
)
