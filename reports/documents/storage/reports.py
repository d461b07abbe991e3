"""The reports on waste storage."""

from reports.documents.definition import Report
from reports.documents.storage import as_built, design
from reports.documents.storage.inspection import INSPECTION_REPORTS
from reports.documents.storage.maintenance import MAINTENANCE_REPORT
from worksheets.joins.map_layers import for_storage_alone
from worksheets.shared.site.structures import kinds_lacking
from worksheets.siting.program import SITING
from worksheets.storage.calc.as_built import nothing_surveyed
from worksheets.storage.calc.structures import nothing_designed
from worksheets.storage.pages.as_built import SURVEYS
from worksheets.storage.program import STORAGE_DESIGN

STORAGE_REPORTS = (
    Report(
        "storage-design",
        SITING.name,
        design.TITLE,
        "Wis. Adm. Code ss. ATCP 51.18, NR 151.05 and NR 243.17",
        "These calculations support worksheets 2, 3 and 4.",
        STORAGE_DESIGN,
        ("animal_units",),
        lacks=lambda book: kinds_lacking(book) or nothing_designed(book),
        trimmed=for_storage_alone,
        document=design.storage_design,
    ),
    *INSPECTION_REPORTS,
    MAINTENANCE_REPORT,
    Report(
        "storage-as-built",
        SITING.name,
        as_built.TITLE,
        "Wis. Adm. Code s. ATCP 51.18(5) and (6)",
        "The built figures govern worksheets 2, 3 and 4.",
        (SURVEYS,),
        must_pass=True,
        lacks=nothing_surveyed,
        document=as_built.storage_as_built,
    ),
)
