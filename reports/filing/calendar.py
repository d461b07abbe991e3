"""Due dates as an iCalendar file."""

import uuid
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from core.model.book import Settings
from core.programs.catalog import catalog_of
from reports.filing.results import Results


class Due(NamedTuple):
    """Plain values, since a traced date would keep its whole workbook in memory."""

    site: str
    workbook: str
    title: str
    details: str
    day: date
    overdue: bool


def dues_of(results: Results, name: str) -> list[Due]:
    book = results.book
    site, identity = catalog_of(book).site_name(book) or name, book.form(Settings).identity.text
    return [
        Due(
            site, identity, each.title, f"{each.citation}\nWho: {each.who}", day, each.standing(book.as_of) == "Overdue"
        )
        for each in results.deadlines
        if (day := each.due.value)
    ]


def calendar(dues: Iterable[Due]) -> bytes:
    """A step keeps its identifier, so that importing a later export moves its event instead of adding another."""
    from icalendar import Calendar, Event

    whole = Calendar(prodid="-//Headland//Due dates//EN", version="2.0")
    for step in dues:
        event = Event()
        for name, value in {
            "uid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{step.workbook} {step.site} {step.title}")),
            "dtstamp": datetime.now(UTC),
            "dtstart": step.day,
            "dtend": step.day + timedelta(1),
            "summary": f"{step.site}: {step.title}",
            "description": step.details,
        }.items():
            event.add(name, value)
        whole.add_component(event)
    content: bytes = whole.to_ical()
    return content
