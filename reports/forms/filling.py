"""A report on an agency's own form: the blank's pages as pixels, the values over them, and then the rest.

No object of the blank is copied, so the filing has none of its fields, scripts or usage rights.
"""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from core import limits
from core.errors import InputError, quoted
from core.files.attachments import Attachment, FileReader
from core.model.fields import FilesField
from core.values.traced import Traced
from reports.documents.assembly import Amendment
from reports.documents.envelope import EntryOnForm, OnForm
from reports.documents.parts import Ticks, flattened
from reports.documents.printout import Printout
from reports.forms.blanks import Blank
from reports.forms.continuation import continued
from reports.forms.fitting import Run, reference_in, set_in
from reports.forms.maps import FormMap, Kind, Spot
from reports.forms.offers import Offer, Value, Where, offers_of
from reports.forms.words import words_of
from reports.pdf import document, style
from reports.pdf.enclosures import pages_of
from reports.pdf.signature_fields import SignableCanvas, SignatureField


class MappedForm(NamedTuple):
    blank: Blank
    map: FormMap


class Filled(NamedTuple):
    """What one box shows."""

    spot: Spot
    value: Value
    runs: list[Run]
    fits: bool = True


def fill_box(spot: Spot, offers: dict[str, Offer]) -> Filled | None:
    """None for a box that stays empty."""
    offer = offers.get(spot.value or "")
    if not (offer and (value := offer.values.get(spot.row)) and value.text):
        return None
    if offer.kind is Kind.SIGNATURE:
        return Filled(spot, value, [])
    has_unit = spot.unit and value.figure and words_of(value.text.removeprefix(value.figure)) == words_of(spot.unit)
    runs = set_in(spot, value.figure if has_unit else value.text)
    return Filled(spot, value, runs or reference_in(spot), runs is not None)


def check_map(form: MappedForm) -> None:
    """Refuse a map, such as one edited by hand, that would lose a value off a page or under another."""
    used = [spot for spot in form.map.boxes if spot.value]
    if len(used) > limits.FORM_BOXES:
        raise InputError(f"The map fills more than the limit of {limits.FORM_BOXES:,} boxes.")
    for index, spot in enumerate(used):
        box, sizes = spot.rect, form.blank.sizes
        width, height = sizes[spot.page - 1] if spot.page <= len(sizes) else (0, 0)
        if not (0 <= box.left < box.right <= width + 1 and 0 <= box.top < box.bottom <= height + 1):
            raise InputError(f"The map has a box that is not on a page of {form.blank.name}. {spot.description}.")
        for other in used[:index]:
            if other.page == spot.page and (box.holds(*other.rect.center) or other.rect.holds(*box.center)):
                raise InputError(f"The map puts two values in one place. {spot.description}.")
            if other.value == spot.value and spot.kind is Kind.SIGNATURE:
                raise InputError(f"The map has two boxes for {quoted(spot.value or '')}. A line is signed once.")


class Filling:
    def __init__(self, form: MappedForm, printout: Printout) -> None:
        check_map(form)
        self.form, self.printout, self.offers = form, printout, offers_of(printout)
        self.filled = [each for spot in form.map.boxes if (each := fill_box(spot, self.offers))]
        self._signatures = {
            each.value.text: each.spot for each in self.filled if self._offer(each).kind is Kind.SIGNATURE
        }

    def _offer(self, filled: Filled) -> Offer:
        return self.offers[filled.spot.value or ""]

    @property
    def notes(self) -> list[str]:
        """What the user should know of the result."""
        count = len(self.form.blank.sizes)
        unknown = [each for each in self.form.map.boxes if each.value and each.value not in self.offers]
        return [
            f"Boxes filled: {sum(each.fits for each in self.filled)}. The rest begins on page {count + 1}.",
            *(
                f"{each.spot.description} is too small, so its value is continued."
                for each in self.filled
                if not each.fits
            ),
            *(f"{each.description} is empty: this report prints no {quoted(each.value or '')}." for each in unknown),
        ]

    def _carried(self) -> dict[Where, int]:
        """The form's page for each cell of the document that the form shows in full."""
        carried: dict[Where, int] = {}
        for each in (each for each in self.filled if each.fits):
            offer = self._offer(each)
            carried |= dict.fromkeys(offer.naming.get(each.spot.row, ()), each.spot.page)
            if offer.kind is not Kind.CHECK:
                carried[each.value.where] = each.spot.page
        carried |= self._ticked_in_full()
        # A box that sends the reader to the continuation pages must find its value there.
        overflowing = {each.value.where for each in self.filled if not each.fits}
        return {where: page for where, page in carried.items() if where not in overflowing}

    def _ticked_in_full(self) -> dict[Where, int]:
        """The cells whose ticks all have boxes. A list of statements needs a box for each, to show those denied."""
        boxed: defaultdict[Where, dict[str, int]] = defaultdict(dict)
        for spot in self.form.map.boxes:
            if (offer := self.offers.get(spot.value or "")) and offer.option and spot.row in offer.values:
                boxed[offer.values[spot.row].where][offer.option] = spot.page
        needed: defaultdict[Where, set[str]] = defaultdict(set)
        for offer in (each for each in self.offers.values() if each.option):
            for value in offer.values.values():
                if value.text or (isinstance(value.cell, Ticks) and len(value.cell.values) > 1):
                    needed[value.where].add(offer.option)
        return {where: min(pages.values()) for where, pages in boxed.items() if set() < needed[where] <= set(pages)}

    def render(self, revision: int, read_file: FileReader, amendment: Amendment | None) -> bytes:
        blank = self.form.blank
        numbers = {id(part): number for number, part in enumerate(flattened(self.printout.parts))}
        taken = [(numbers[part], row, position, page) for (part, row, position), page in self._carried().items()]
        pages = pages_of(Attachment(name=blank.name, kind="pdf", sha256=blank.sha256), blank.emptied)
        sheets = [(page, partial(self._draw, number, page.size[1])) for number, page in enumerate(pages, 1)]
        described = OnForm(pages=len(pages), sha256=blank.sha256, entries=self._entries(), taken=taken)
        rest = continued(self.printout, described)
        return document.render(rest, revision, read_file, amendment, document.FormPages(sheets, described))

    def _entries(self) -> list[EntryOnForm]:
        """Where the user's own entries are written, so that a reviewer can compare them with the data."""
        return [
            EntryOnForm(page=each.spot.page, rect=each.spot.rect, entry=place.key)
            for each in self.filled
            if each.fits and self._offer(each).kind is Kind.TEXT
            if isinstance(cell := each.value.cell, Traced) and (place := cell.place) and place.field
            if not isinstance(place.field, FilesField)
            if place.field.raw(place.record) is not None and place.field.of(place.record).text == cell.text
        ]

    def _draw(self, number: int, height: float, canvas: SignableCanvas) -> None:
        canvas.setFillColor(style.INK)
        for run in (run for each in self.filled if each.spot.page == number for run in each.runs):
            canvas.setFont(style.REGULAR, run.size)
            canvas.drawString(run.x, height - run.y, run.text)
        for line, spot in self._signatures.items():
            if spot.page == number and not self.printout.lacking:
                left, top, right, bottom = spot.rect
                box = round(left), round(height - bottom), round(right), round(height - top)
                canvas.signature_fields.append(SignatureField(line, number - 1, box))
