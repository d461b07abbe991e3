"""The siting application, the storage design, and each worksheet alone."""

from functools import partial

from reports.documents.definition import Report
from reports.documents.siting.application import application, worksheet_alone
from reports.documents.siting.covers import APPLICATION_TITLE
from reports.documents.storage.reports import STORAGE_REPORTS
from worksheets.joins.map_layers import LAYERS
from worksheets.siting.pages.worksheet1 import WORKSHEET_1
from worksheets.siting.program import APPLICATION_FORM, SITING, WORKSHEETS

_AUTHORITY = "Wis. Adm. Code ch. ATCP 51, Appendix A"
_NOTICE = (
    "This is not the State's printed form. It follows that form's order, item numbers and boxes in its own words, "
    "so that each entry can be copied across."
)
_FIGURES = (("animal_units",), ("odor_score", "predicted_odor"), ("acres_per_animal_unit",), (), ())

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
    *(
        Report(
            sheet.key,
            SITING.name,
            sheet.title,
            _AUTHORITY,
            _NOTICE,
            (sheet,) if sheet is WORKSHEET_1 else (sheet, LAYERS),
            figures,
            document=partial(worksheet_alone, sheet),
        )
        for sheet, figures in zip(WORKSHEETS, _FIGURES, strict=True)
    ),
)
