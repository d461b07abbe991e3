"""Due dates as an iCalendar file."""

import uuid
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from core.book import Settings
from core.programs import Deadline
from reports.results import Results


class Due(NamedTuple):
    site: str
    workbook: str
    deadline: Deadline


def dues_of(results: Results, name: str) -> list[Due]:
    book = results.book
    return [
        Due(book.catalog.site_name(book) or name, book.form(Settings).identity.text, each) for each in results.deadlines
    ]


def calendar(dues: Iterable[Due]) -> bytes:
    """A step keeps its identifier, so that importing a later export moves its event instead of adding another."""
    from icalendar import Calendar, Event

    whole = Calendar(prodid="-//Headland//Due dates//EN", version="2.0")
    for site, workbook, step in dues:
        assert step.due.value
        event = Event()
        for name, value in {
            "uid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{workbook} {site} {step.title}")),
            "dtstamp": datetime.now(UTC),
            "dtstart": step.due.value,
            "dtend": step.due.value + timedelta(1),
            "summary": f"{site}: {step.title}",
            "description": f"{step.citation}\nWho: {step.who}",
        }.items():
            event.add(name, value)
        whole.add_component(event)
    content: bytes = whole.to_ical()
    return content
