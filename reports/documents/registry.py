"""Every report that Headland has. A new program's are registered here. This module loads no PDF library."""

from reports.documents.compost.reports import COMPOST_REPORTS
from reports.documents.septage.reports import SEPTAGE_REPORTS
from reports.documents.siting.checklist import CHECKLIST_REPORT
from reports.documents.siting.reports import SITING_REPORTS
from reports.documents.spreading.reports import SPREADING_REPORTS

REPORTS = {
    report.name: report
    for report in (*SITING_REPORTS, *SPREADING_REPORTS, CHECKLIST_REPORT, *COMPOST_REPORTS, *SEPTAGE_REPORTS)
}
