"""NR 502.12(8): where a new or expanded site may be."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.model.fields import ChoiceField, DateField, FilesField, NumberField, YesNoField
from core.model.records import Form, Slot
from core.rules.approvals import approved
from core.rules.verdicts import Verdict, either, require, unless
from core.values.logic import NO, more_than
from core.values.quantities import Quantity
from worksheets.compost.law import SiteLaw
from worksheets.compost.materials import Type
from worksheets.compost.tier import duty_sheet, folding, is_larger_tier, takes_any
from worksheets.site.structures import FAR

LOCATION = duty_sheet("location", "Locational criteria", "NR 502.12(8)", "location", short="Location")
DISTANCES = SiteLaw.distances
Feature = DISTANCES.shipped.options()
_PUTRESCIBLE = [each for each in Type if each not in (Type.LEAVES, Type.BRUSH, Type.WOOD, Type.SAWDUST)]


class Separation(Slot, table="compost-distances", title="Distances from the compost site"):
    feature = ChoiceField("Feature", Feature)
    distance = NumberField("Distance", "ft", help=f"From the nearest part of the site. {FAR}")
    waived = DateField("Waived on")
    waiver = FilesField("DNR's waiver")
    key = (feature,)


class Setting(Form, table="compost-setting", title="Setting of the compost site"):
    in_floodplain = YesNoField("Any part of the site is in a floodplain")
    screened = YesNoField("The site is screened from view of highways and parks")


def separations(book: Book) -> Sequence[Separation]:
    return [book.slot(Separation, feature) for feature in Feature]


def _limit(book: Book, row: Separation, *, large: bool) -> Quantity:
    return SiteLaw.of(book).distances.number(row.id, "large" if large else "small")


@LOCATION.rule("compost.floodplain", "NR 502.12(8)(a)1.", "Outside the floodplain", rests_on=DISTANCES)
def floodplain(book: Book) -> Verdict:
    return require(~book.form(Setting).in_floodplain, "Move the site. This cannot be waived.")


@LOCATION.rule("compost.distance", "NR 502.12(8)", "Distance", each=separations)
def distance(book: Book, row: Separation) -> Verdict:
    def beyond(*, large: bool) -> Verdict:
        limit = _limit(book, row, large=large)
        return require(more_than(row.distance, limit), f"Keep more than {limit} away, or get DNR's written waiver.")

    small, large = beyond(large=False), beyond(large=True)
    verdict = (
        small
        if _limit(book, row, large=True).value == _limit(book, row, large=False).value
        else either(is_larger_tier(book), large, small)
    )
    waived = approved(book, row.waived, row.waiver)
    spared, because = NO, ""
    if DISTANCES.shipped.tagged(row.id, "screened"):
        spared, because = book.form(Setting).screened, "The site is screened from view."
    elif DISTANCES.shipped.tagged(row.id, "birds"):
        spared, because = ~takes_any(book, *_PUTRESCIBLE), "No putrescible waste is handled."
    return unless(waived, unless(spared, verdict, because), "DNR has waived it in writing.")


@folding(LOCATION)
def layout(book: Book) -> Iterator[Block]:
    setting, large = book.form(Setting), is_larger_tier(book).value is not False
    columns: list[Column[Separation]] = [
        Column("From", lambda row: row.feature.text, width=2.6),
        Column("Must exceed (ft)", lambda row: _limit(book, row, large=large), numeric=True),
        column(Separation.distance),
        column(Separation.waived),
        column(Separation.waiver, width=1.2),
    ]
    hint = Hint(
        f"Measure from the nearest part of the site, and down to groundwater. {FAR} If DNR has waived one, "
        "enter the date and attach its letter."
    )
    yield Section(
        "Distances", [hint, Table("Distances", separations(book), columns, kind=Separation), setting.screened]
    )
    yield Section("Floodplain", [setting.in_floodplain])
