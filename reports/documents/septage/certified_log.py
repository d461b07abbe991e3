"""One vehicle's log for one month, in the order of NR 113.11(3)(c)3., with both certifications."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from core.values.quantities import total
from core.values.traced import Traced
from reports.documents.common import VIOLATIONS_AND_GAPS, conclusion, violations_and_gaps
from reports.documents.entries import columns_of, entered_columns, entered_table, facts_given
from reports.documents.parts import (
    Box,
    Certification,
    Column,
    Cover,
    Form,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Tone,
    Worded,
    is_entered,
)
from reports.documents.sentences import either
from reports.documents.septage.business import business_facts, business_name, in_charge_certifies
from worksheets.septage.calc.lime import corrected_ph, latest_lime_receipt
from worksheets.septage.calc.loads import in_order, is_background, logged_rate
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import Business, Vehicle
from worksheets.septage.records.loads import LIME, LimeReceipt, Load

_LEAD = columns_of([Load.serviced, Load.location])
_LONGEST_IN_A_BLOCK = 2000
"""A certification of more characters than this might not fit on a page with its signature, so it stands above it."""


def certified_log(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    vehicle = next(iter(book.rows(Vehicle)), Vehicle("", {}))
    loads = in_order([row for row in book.rows(Load) if not is_background(book, row)])
    yield _cover(book, vehicle, loads, findings)
    yield Section("Servicing", [_servicing(loads)], number="1.", citation="NR 113.11(3)(c)3.a. to d.")
    yield Section("Disposal", list(_disposal(book, loads)), number="2.", citation="NR 113.11(3)(c)3.e., f.")
    if any(row.site.value for row in loads):
        own = book.form(Business)
        procedures = Form([Row(own.pathogen_sop), Row(own.vector_sop)])
        yield Section("Pathogens and vectors", [procedures], number="3.", citation="NR 113.11(3)(c)3.h., i.")
    yield violations_and_gaps(findings)
    yield from _certifications(book, vehicle)


def _cover(book: Book, vehicle: Vehicle, loads: Sequence[Load], findings: Sequence[Finding]) -> Cover:
    month = next((f"{day:%B %Y}" for row in loads if (day := row.serviced.value)), "")
    use = either(vehicle.restrooms, "Portable restrooms only", "General servicing")
    facts = [
        *business_facts(book),
        Box(Worded(vehicle.name.text, [vehicle.name, *(row.vehicle for row in loads)]), "Vehicle"),
        *([] if vehicle.restrooms.is_blank else [Box(use, "Used for")]),
        *facts_given(vehicle.capacity),
        Box(f"{len(loads):,}", "Entries"),
        Box(total(row.gallons for row in loads).named("Collected in all", "gal", 0)),
    ]
    found = conclusion(findings, "Every entry meets the requirements that were checked.", VIOLATIONS_AND_GAPS)
    return Cover(f"Daily log for {month}" if month else "Daily log", business_name(book), facts, parts=[found])


def _servicing(loads: Sequence[Load]) -> Table[Load]:
    asked = columns_of([Load.serviced_at, Load.customer, Load.description, Load.waste, Load.gallons])
    seldom = entered_columns(loads, columns_of([Load.grease, Load.pumping]))
    return Table(loads, [*_LEAD, *asked, *seldom], lead=len(_LEAD), empty="Nothing is logged.")


def _disposal(book: Book, loads: Sequence[Load]) -> Iterator[Part]:
    where = columns_of([Load.outlet, Load.site, Load.disposed, Load.disposed_at, Load.unloaded])
    yield from entered_table(loads, _LEAD, where, "Where and when each load went") or [Prose("None is logged.")]
    spread = [row for row in loads if row.site.value]
    rate = Column[Load]("Rate (gal/acre)", logged_rate, numeric=True)
    how = [
        *columns_of([Load.acres, Load.strip]),
        rate,
        *columns_of([Load.method, Load.hours, Load.pathogens, Load.vectors]),
    ]
    yield from entered_table(spread, _LEAD, how, "Land application")
    ground = columns_of([Load.wintry, Load.snow, Load.lanes, Load.fit, Load.ponded])
    yield from entered_table(spread, _LEAD, ground, "The ground")
    if limed := [row for row in loads if any(is_entered(each.of(row)) for each in LIME)]:
        yield from _lime(book, limed)


def _lime(book: Book, limed: Sequence[Load]) -> Iterator[Part]:
    law = SeptageLaw.of(book)
    corrected: list[Column[Load]] = [
        Column("First pH at 25 °C", lambda row: corrected_ph(law, row.first_ph, row.first_temperature), numeric=True),
        Column(
            "Second pH at 25 °C", lambda row: corrected_ph(law, row.second_ph, row.second_temperature), numeric=True
        ),
    ]
    yield Table(limed, [*_LEAD, *columns_of(LIME), *corrected], caption="Lime stabilization", lead=len(_LEAD))
    receipt = latest_lime_receipt(book, max((row.dated for row in limed), key=lambda day: day.or_earliest))
    yield Table(
        [receipt] if receipt else [],
        columns_of(LimeReceipt.fields.values()),
        caption="Latest lime receipt",
        empty="No receipt from before these loads is on file.",
    )


def _certifications(book: Book, vehicle: Vehicle) -> Iterator[Part]:
    """The rule prescribes the words, and the business enters them. Until it has, the log is a draft."""
    own, statements = book.form(Business), list[str | Traced[str]]()
    entered = {"vehicle operator": own.driver_wording, "operator-in-charge": own.wording}
    if any(each.is_answer for each in entered.values()):
        words = "The business entered the wording of its certifications, which NR 113.11(3)(c)7. prescribes."
        yield Prose(words, tone=Tone.NOTE)
    for signer, wording in entered.items():
        if not wording.is_answer:
            yield Prose(f"The {signer}'s certification lacks the wording that the rule prescribes.", tone=Tone.WARNING)
            statements.append("I certify that this log is true and complete to the best of my knowledge.")
        elif len(wording.text) + wording.text.count("\n") * 100 > _LONGEST_IN_A_BLOCK:
            yield Prose(f"The {signer} certifies: ", wording)
            statements.append(f"I make the {signer}'s certification that is printed above.")
        else:
            statements.append(wording)
    yield Certification("daily-log-driver", "driver", statements[0], [vehicle.operator], title="Vehicle operator")
    yield in_charge_certifies(book, "daily-log", statements[1])
