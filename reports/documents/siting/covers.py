"""The cover of the application, and the short one that heads a worksheet filed alone."""

from collections.abc import Sequence
from typing import Any

from core.model.book import Book
from core.programs.catalog import all_figures
from core.rules.findings import Finding
from core.values.traced import Traced
from reports.documents.common import conclusion
from reports.documents.parts import Box, Cover, Prose, Worded
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.siting.records.approval import Ordinance, Project, Proposal

APPLICATION_TITLE = "Application for local approval of a livestock facility"
_FACILITY = {Project.NEW: "a new", Project.EXPANDED: "an expanded", None: "a"}


def _listed(*values: Traced[Any]) -> Worded:
    return Worded(", ".join(each.text for each in values if each.text), values)


def _or_blank_line(value: Traced[Any]) -> Traced[Any] | str:
    return "_" * 16 if value.is_blank else value


def _survey_location(site: Site) -> Worded:
    """The location as a land description gives it, such as “NE quarter of section 14, T23N, R24E”."""
    values = (site.quarter, site.section, site.township, site.range, site.range_side)
    if any(each.is_blank for each in values):
        return Worded("", ())
    town_and_range = f"T{site.township.text}N, R{site.range.text}{site.range_side.value}"
    return Worded(f"{site.quarter.value} quarter of section {site.section.text}, {town_and_range}", values)


def application_cover(book: Book, findings: Sequence[Finding]) -> Cover:
    applicant, site, project = book.form(Applicant), book.form(Site), book.form(Proposal).project
    government, units = book.form(Ordinance).government, animal_units(book)
    facts = [
        Box(_listed(site.name, site.street, site.municipality), "Site"),
        Box(_survey_location(site), "Location"),
        Box(site.county, "County"),
        Box(government, "Submitted to"),
        Box(_listed(applicant.contact, applicant.phone, applicant.email), "Contact"),
    ]
    request = Prose(
        _or_blank_line(applicant.legal_name),
        " asks ",
        _or_blank_line(government),
        " to approve ",
        Worded(_FACILITY[project.value], [project]),
        " livestock facility of ",
        Worded(f"{units.text or '_' * 8} animal units", [units]),
        ", under s. 93.90, Wis. Stats., and ch. ATCP 51, Wis. Adm. Code.",
    )
    shown = "The application shows that each standard of ch. ATCP 51 is met, or does not apply."
    return Cover(
        APPLICATION_TITLE,
        applicant.legal_name,
        facts,
        [Box(each) for each in all_figures(book, ("animal_units", "odor_score")).values()],
        [request, conclusion(findings, shown)],
        own_page=True,
    )


def worksheet_cover(book: Book, findings: Sequence[Finding]) -> Cover:
    site = book.form(Site)
    return Cover(
        APPLICATION_TITLE,
        book.form(Applicant).legal_name,
        [Box(_listed(site.name, site.street, site.municipality), "Site"), Box(site.county, "County")],
        parts=[conclusion(findings, "Each requirement that this worksheet covers is met, or does not apply.")],
    )
