"""The request to use one site, with the items of NR 113.11(1) as its attachments."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from core.values.numbers import with_unit
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.common import conclusion
from reports.documents.entries import facts_given
from reports.documents.parts import (
    Box,
    Bullets,
    Cell,
    Column,
    Cover,
    Facts,
    Form,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Tone,
    Worded,
    is_entered,
    ticks,
)
from reports.documents.sentences import either
from reports.documents.septage.business import business_facts, business_name, in_charge_certifies
from worksheets.septage.calc.crops import harvested_part, kind_of, usual_crop
from worksheets.septage.calc.rates import yearly_limit
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.sites import Request, SeptageField, Use, all_sites
from worksheets.septage.rules.farmers import is_own_farm

_CONCLUSION = "As described, the site meets the limits on soil, slope and separation that were checked."
_STATEMENT = (
    "I ask for approval to apply septage to the site described above. I certify that this request and its attachments "
    "are true and complete to the best of my knowledge."
)


def site_request(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    site = next(iter(all_sites(book)), SeptageField("", {}))
    request = book.slot(Request, site)
    yield Cover(
        "Land application site request",
        business_name(book),
        facts=[Box("Wisconsin Department of Natural Resources", "To"), *business_facts(book)],
        parts=[
            Prose("The business asks for approval to apply septage to the field described below."),
            conclusion(findings, _CONCLUSION if all_sites(book) else "No site is described."),
        ],
    )
    yield Section("The site and its use", [_site(book, site, request)], number="1.")
    yield Section("Soil", list(_soil(site)), number="2.", citation="NR 113.07(3)(b)")
    yield Section("Separation distances", list(_distances(site)), number="3.", citation="NR 113.07(3)(b)12.")
    yield Section("What is enclosed", list(_enclosed(book, site, request)), number="4.", citation="NR 113.11(1)")
    yield in_charge_certifies(book, "site-request", _STATEMENT)


def _site(book: Book, site: SeptageField, request: Request) -> Form:
    rate = request.higher_rate
    weekly: Cell = rate if is_entered(rate) else Worded("The standard rate", [rate])
    limit = yearly_limit(SeptageLaw.of(book), site, usual_crop(book, site))
    return Form(
        [
            Row(site.name, Box(request.landowner, width=2)),
            Row(Box(site.acres, "Acres asked for"), Box(request.location, width=2)),
            Row(Box(ticks(site.use), "Use"), Box(ticks(site.methods), "Methods of application", width=2)),
            Row(Box(site.crop, "Usual crop"), kind_of(site), harvested_part(site)),
            Row(site.need, site.other_n, Box(limit, "Yearly limit"), Box(weekly, "Weekly rate asked for")),
        ]
    )


def _soil(site: SeptageField) -> Iterator[Part]:
    yield Form(
        [
            Row(site.texture, site.slope, site.bedrock, site.water_table),
            Row(
                Box(site.permeability, "Fastest permeability, top 36 in"),
                Box(site.surface_permeability, "Slowest permeability, top 6 in"),
                Box(site.water_held, "Water held above groundwater and bedrock", width=1.3),
            ),
        ]
    )
    yield Facts(facts_given(site.tested, site.tested_since))
    findings = [
        either(site.farmland, "It is farmland that will grow a food, feed or fiber crop.", "It is not farmland."),
        either(
            site.dry,
            "It has no wetland, ditch, floodplain, sinkhole, pit or other place that ponds.",
            "It has a place that ponds.",
        ),
        either(
            site.unburdened,
            "It has had no treatment plant sludge this crop year or last, and its use harms no protected species or "
            "historic site.",
            "It has had treatment plant sludge, or its use may harm a protected species or historic site.",
        ),
    ]
    yield Bullets([Prose(each) for each in findings if each.words])


def _distances(site: SeptageField) -> Iterator[Part]:
    def distance(entry: Quantity) -> Cell:
        if is_entered(entry):
            return entry
        beyond = f"None within {with_unit(site.clear.text, site.clear.unit)}"
        return Worded("Not given" if site.clear.is_blank else beyond, [entry, site.clear])

    near = [
        (site.community_well, site.well, site.home, site.willing),
        (site.school, site.water, site.dry_run, site.line),
    ]
    yield Form([Row(*(Box(distance(each), each.label) for each in row)) for row in near])
    yield Prose("Each is measured from the edge of the acres asked for.", tone=Tone.NOTE)


def _enclosed(book: Book, site: SeptageField, request: Request) -> Iterator[Part]:
    items = [request.map, request.soil_map, request.evaluation, request.ownership, request.acceptance, request.form]
    if (own := is_own_farm(book, site)).is_true:
        words = "The site is the farmer's own land, for the farm's own septic tank, so none of these items is needed."
        yield Prose(Worded(words, [own, request.own_farm]))
        items = []
    items += [request.borings, request.soil_test] if site.use.value is not Use.LOW else []
    items += [request.support] if request.higher_rate.value else []
    items += [request.other] if items and is_entered(request.other) else []
    columns = [
        Column[Traced[object]]("Item", lambda each: each.label, width=1.5),
        Column[Traced[object]]("Where it is", lambda each: each if each.value else Worded("Not attached", [each])),
    ]
    if items:
        yield Table(items, columns)
    if is_entered(request.accepted) and not own.is_true:
        yield Prose("The landowner signed the acceptance on ", request.accepted, ".")
