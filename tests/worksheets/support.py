"""Farms to vary, and short ways to read their findings."""

from functools import cache

from core.layout.blocks import Table, flattened, offers
from core.model.edits import Edit, why_unreadable
from core.programs.catalog import sheets_of
from core.rules.verdicts import Status
from core.values.traced import Traced
from tests.rule_coverage import note_seen
from tests.support import dairy_content
from tools.entry import Typist
from worksheets.catalog import CATALOG
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.application import OdorPlan
from worksheets.siting.records.odor import Distance, OdorChoices, OdorSource

MET, NOT_MET, NEEDS_INPUT = Status.MET, Status.NOT_MET, Status.NEEDS_INPUT
NEEDS_APPROVAL, ADVICE, NOT_APPLICABLE = Status.NEEDS_APPROVAL, Status.ADVICE, Status.NOT_APPLICABLE
HOME, PERMIT = "Example Home", "WI-0000000"


def dairy(**head):
    """The complete, passing example as of 2026-12-01. Head counts replace its herd and lapse its permit."""
    farm = Typist(dairy_content())
    if head:
        farm.enter(Permit, number=PERMIT, in_force=False)
        farm.remove(HerdGroup)
        for livestock, count in head.items():
            farm.enter(HerdGroup, animal_type=livestock, head=count)
    return farm


def sized(units):
    """The example with exactly this many animal units: a steer counts 1.0, and a goat 0.1."""
    steers, _, goats = str(units).partition(".")
    return dairy(beef_cattle=steers, goats=goats or 0)


def permitted(farm, **entries):
    farm.enter(Permit, number=PERMIT, **{"animal_units": 5000, "in_force": True, **entries})
    return farm


def odor_farm(*sources, direction="N", **head):
    """One neighbor, low density and 80 credits. A source is (name, kind, code, ft², practices, ft to the neighbor).

    A permit covers the herd, so that storage types are as given and do not follow worksheet 3. A barn of the
    default code has a note, so that it need not be large enough for the default herd.
    """
    farm = permitted(dairy(**head))
    farm.remove(Structure)
    farm.remove(Neighbor)
    farm.enter(OdorPlan, included=False)
    farm.enter(OdorChoices, residences=1, high_use=0)
    farm.enter(Neighbor, name=HOME, building="residence", standing="affected", direction=direction)
    for name, kind, code, area, practices, feet in sources:
        farm.enter(Structure, name=name, kind=kind, stage="existing", area=area)
        farm.enter(OdorSource, structure=name, code=code, practices=practices)
        farm.enter(Distance, structure=name, neighbor=HOME, feet=feet)
        if code == "DBBP" and not head:
            farm.enter(OdorSource, structure=name, reason="The herd is mostly on pasture.")
    return farm


def barn(area=10_000, feet=1000, code="DBBP", practices=None, name="Barn"):
    """With its default code, 5,000 ft² is one point of odor."""
    return (name, "housing", code, area, practices, feet)


def structure(farm, name):
    (found,) = farm.book.called(Structure, name)
    return found


def paper(farm):
    return next(attachment for record in farm.book for attachment in record.attachments())


def findings(farm, rule):
    sheet = next(sheet for sheet in CATALOG.sheets.values() if CATALOG.rules[rule] in sheet.rules)
    note_seen(rule, found := [each for each in sheet.findings(farm.book) if each.rule.id == rule])
    return found


def finding(farm, rule, subject=None):
    """The rule's only finding, or its finding on this subject. None if it has nothing to say."""
    found = [each for each in findings(farm, rule) if subject in (None, each.subject_name)]
    assert len(found) <= 1, [each.subject_name for each in found]
    return found[0] if found else None


def status(farm, rule, subject=None):
    found = finding(farm, rule, subject)
    return found and found.status


def missing(farm, rule, subject=None):
    """The names of the fields that the finding asks for, or of the table that needs a row."""
    found = finding(farm, rule, subject)
    assert found.status is NEEDS_INPUT
    return {place.field.name if place.field else place.record.table for place in found.missing}


def apply(farm, remedy):
    edit = Edit(farm.book, "")
    for entry in remedy.entries:
        edit.set(*entry)
    farm.book.apply(edit.changes())


def unreachable(farm):
    """What the findings ask for that no page offers. Unreadable text can always be emptied from its finding."""
    book = farm.book
    laid_out = flattened(block for sheet in sheets_of(book) for block in sheet.blocks(book))
    blocks = [block for block in laid_out if isinstance(block, Table | Traced)]

    @cache
    def is_offered(key):
        # Searching a table works out its calculated columns, so the likely tables come first.
        return offers(sorted(blocks, key=lambda each: isinstance(each, Table) and not _is_about(each, key)), key)

    asked = ((each.rule.id, place) for each in findings_under(book, "") for place in each.missing)
    lost = ((rule, place) for rule, place in asked if not (why_unreadable(book, place) or is_offered(place.key)))
    return sorted({(rule, book.describe(place)) for rule, place in lost})


def _is_about(table, key):
    kind_name, _, name = key
    kind = CATALOG.tables[kind_name]
    return table.kind is kind or any(name and each.field is kind.fields.get(name) for each in table.columns)


def findings_under(book, start):
    """The findings in view of the rules whose ids start so. No other page is checked."""
    sheets = (sheet for sheet in sheets_of(book) if any(rule.id.startswith(start) for rule in sheet.rules))
    found = (each for sheet in sheets for each in sheet.findings(book) if each.rule.id.startswith(start))
    return list(dict.fromkeys(found))


def outcome(made, rule):
    """The rule's worst finding."""
    return min(findings(made, rule), key=lambda each: each.status.rank, default=None)


def result(made, rule):
    found = outcome(made, rule)
    return found and found.status
