"""The daily log of one vehicle for one month, as it is printed and certified under NR 113.11(3)(c)."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Note, Section, Signature, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import Rule
from core.values.traced import Traced
from worksheets.septage.calc.business import identity
from worksheets.septage.calc.lime import corrected_ph
from worksheets.septage.calc.loads import in_order, is_background, logged_rate
from worksheets.septage.law import SeptageLaw
from worksheets.septage.pages.business import in_charge_signs
from worksheets.septage.pages.daily_log import DAILY_LOG, standing
from worksheets.septage.records.business import Business, Vehicle
from worksheets.septage.records.loads import DISPOSAL, LIME, ON_THE_FIELD, SELDOM, SERVICE, LimeReceipt, Load
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules import business
from worksheets.septage.rules.certifications import wording
from worksheets.septage.rules.daily_log import disposal_record, service_record, split_load, tank_size
from worksheets.septage.rules.disposal import outlet_approved
from worksheets.shared.site.signatures import open_items


def _rules_with_no_bearing(book: Book) -> list[Rule]:
    """A month in which nothing went on a field has no use for two pages of rules that do not apply."""
    of_every_load = (service_record, disposal_record, split_load, tank_size, outlet_approved)
    return [] if book.rows(SeptageField) else [rule for rule in DAILY_LOG.rules if rule not in of_every_load]


def certified_log(book: Book) -> Iterator[Block]:
    own, law, vehicle = book.form(Business), SeptageLaw.of(book), next(iter(book.rows(Vehicle)), Vehicle("", {}))
    rows = in_order([row for row in book.rows(Load) if not is_background(book, row)])
    lead, spread = columns_for([Load.serviced, Load.location]), [row for row in rows if row.site.value]
    table = partial(Table, wide=True, lead=2)
    month = next((f"{day:%B %Y}" for row in rows if (day := row.serviced.value)), None)
    yield Section("The vehicle", [*identity(book), vehicle.name, vehicle.restrooms, Traced(month, "Month")])
    yield Section(
        "Servicing", [table("Servicing", rows, [*lead, *columns_for(SERVICE)])], citation="NR 113.11(3)(c)3.a. to d."
    )
    checked = Column("Checked", partial(standing, book), width=1.7)
    yield Section(
        "Disposal",
        [table("Disposal", rows, [*lead, *columns_for([*DISPOSAL[:4], *SELDOM[3:]]), checked])],
        citation="NR 113.11(3)(c)3.e., f.",
    )
    if spread:
        rate = Column[Load]("Rate (gal/acre)", logged_rate, numeric=True)
        field = [*lead, rate, *columns_for([*DISPOSAL[4:], *ON_THE_FIELD, *SELDOM[:3]])]
        yield Section("On the field", [table("On the field", spread, field), own.pathogen_sop, own.vector_sop])
    if limed := [row for row in rows if any(each.raw(row) is not None for each in LIME)]:
        readings: list[Column[Load]] = [
            Column(
                "First pH at 25 °C", lambda row: corrected_ph(law, row.first_ph, row.first_temperature), numeric=True
            ),
            Column(
                "Second pH at 25 °C", lambda row: corrected_ph(law, row.second_ph, row.second_temperature), numeric=True
            ),
        ]
        receipts = [each for each in book.rows(LimeReceipt) if not each.date.after(limed[-1].dated).value][-1:]
        bought = Table("Lime receipts", receipts, columns_for(LimeReceipt.fields.values()))
        yield Section("Lime", [table("Lime", limed, [*lead, *columns_for(LIME), *readings]), bought])
    yield open_items(CERTIFIED_LOG.findings(book))
    yield Section(
        "Certifications",
        [
            Note("The vehicle operator certifies:"),
            own.driver_wording,
            Note("The operator-in-charge certifies:"),
            own.wording,
        ],
        citation="NR 113.11(3)(c)7.",
    )
    covers = "This vehicle's log, in the {}'s words above."
    yield Signature(
        "daily-log-driver", "driver", covers.format("vehicle operator"), [vehicle.operator], title="Vehicle operator"
    )
    yield in_charge_signs(book, "daily-log", covers.format("operator-in-charge"))


CERTIFIED_LOG = Sheet(
    "septage-certified-log",
    "Certified daily log",
    "NR 113.11(3)(c)",
    rules=[business.business_named, business.procedures, wording, *DAILY_LOG.rules],
    leaves_out=_rules_with_no_bearing,
    layout=certified_log,
)
