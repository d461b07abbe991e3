"""NR 502.04(1): the performance standards. The operator answers for each, and the records may object."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict
from core.values.logic import Fact
from worksheets.compost.calc.map_measures import SITE_LAYERS
from worksheets.compost.records.location import Feature, Separation
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules import design_standards, location, pad
from worksheets.compost.rules.applicability import attested_if_owed, excused_from
from worksheets.compost.terms import Duty
from worksheets.shared.map.records import Layer, ground_of, shapes_on


@rule("compost.standards-exemption", "NR 502.04(1), 502.12(10), (11)", "Excused: standards")
def standards_exemption(book: Book) -> Verdict | None:
    """A site is excused from the standards only if its tier owes none of them, not even freedom from nuisance."""
    return excused_from(
        book, Duty.NO_NUISANCE, Duty.PERFORMANCE_STANDARDS, Duty.OPERATING_STANDARDS, Duty.DESIGN_STANDARDS
    )


def _too_near(book: Book, *features: str) -> Iterator[Objection]:
    for feature in features:
        yield from failures(book, location.distance, about=book.slot(Separation, Feature(feature)))


def _drawn_under_the_site(book: Book, *layers: Layer) -> Iterator[Objection]:
    if (site := ground_of(shapes_on(book, *SITE_LAYERS))) is not None:
        for shape in shapes_on(book, *layers):
            if (outline := shape.outline.value) and outline.geometry.intersects(site.buffer(-1)):
                yield from shown_by(book, shape, Fact(True, parts=(shape.layer,)), "The site is drawn over it.")


def _harm_to_surface_water(book: Book) -> Iterator[Objection]:
    yield from failures(book, pad.leachate, pad.leachate_capacity, location.floodplain, design_standards.runoff_area)
    yield from _too_near(book, "stream", "lake")
    yield from _drawn_under_the_site(book, Layer.STREAM, Layer.LAKE)


@rule("compost.surface-water", "NR 502.04(1)(a)1.", "Surface water")
def surface_water(book: Book) -> Verdict:
    """The facility must not be likely to harm any surface water."""
    protected = upheld(book, book.form(Practice).surface_water, _harm_to_surface_water)
    return attested_if_owed(book, Duty.PERFORMANCE_STANDARDS, protected)


def _harm_to_wetlands(book: Book) -> Iterator[Objection]:
    return _drawn_under_the_site(book, Layer.WETLAND)


@rule("compost.wetlands", "NR 502.04(1)(a)2.", "Wetlands")
def wetlands(book: Book) -> Verdict:
    """The facility must not be likely to do significant harm to a wetland."""
    protected = upheld(book, book.form(Practice).wetlands, _harm_to_wetlands)
    return attested_if_owed(book, Duty.PERFORMANCE_STANDARDS, protected)


def _harm_to_groundwater(book: Book) -> Iterator[Objection]:
    yield from failures(book, pad.pad_material, pad.pad_area, pad.storage_off_the_pad, pad.leachate)
    yield from _too_near(book, "groundwater", "private-well", "public-well")
    yield from _drawn_under_the_site(book, Layer.KARST)


@rule("compost.groundwater", "NR 502.04(1)(a)3.", "Groundwater")
def groundwater(book: Book) -> Verdict:
    """The facility must not be likely to harm groundwater, or to bring it to a limit of ch. NR 140."""
    protected = upheld(book, book.form(Practice).groundwater, _harm_to_groundwater)
    return attested_if_owed(book, Duty.PERFORMANCE_STANDARDS, protected)


@rule("compost.species", "NR 502.04(1)(a)4.", "Endangered species")
def endangered_species(book: Book) -> Verdict:
    """The facility must not be likely to cause a take of an endangered or threatened species."""
    return attested_if_owed(book, Duty.PERFORMANCE_STANDARDS, book.form(Practice).species)


@rule("compost.gas", "NR 502.04(1)(a)5.", "Explosive gas")
def explosive_gas(book: Book) -> Verdict:
    """The facility must not be likely to let explosive gas build up past the rule's limit in a structure, or at or
    beyond its boundary.
    """
    return attested_if_owed(book, Duty.PERFORMANCE_STANDARDS, book.form(Practice).gas)


@rule("compost.air", "NR 502.04(1)(a)6.", "Air emissions")
def air_emissions(book: Book) -> Verdict:
    """The facility must not be likely to emit more hazardous air contaminants than NR 445.07 allows."""
    return attested_if_owed(book, Duty.PERFORMANCE_STANDARDS, book.form(Practice).air)
