"""A firm's logo, name and address, across the top of a cover or a letter."""

from reportlab.platypus import Flowable, Spacer

from core.files.attachments import FileReader
from core.files.rasters import Raster, encode, logo_pixels
from reports.documents.parts import Letterhead
from reports.pdf import style
from reports.pdf.flowables import grid
from reports.pdf.images import draw_raster
from reports.pdf.text import paragraph

LOGO_WIDTH, LOGO_HEIGHT = 190, 54


class _Logo(Flowable):
    """It takes the same room whatever its shape, so a reprint that lacks the picture breaks its pages alike."""

    def __init__(self, raster: Raster | None) -> None:
        super().__init__()
        self._raster = raster

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return LOGO_WIDTH, LOGO_HEIGHT

    def draw(self) -> None:
        if self._raster:
            across, down = self._raster.size
            scale = min(LOGO_WIDTH / across, LOGO_HEIGHT / down)
            draw_raster(self.canv, self._raster, (0, (LOGO_HEIGHT - down * scale) / 2, across * scale, down * scale))


def letterhead(head: Letterhead | None, read_file: FileReader) -> list[Flowable]:
    if head is None:
        return []
    logo = head.picture
    words = [
        paragraph(head.firm, style.variant(style.FIRM, right=bool(logo))),
        paragraph(head.address, style.variant(style.CELL_MUTED, right=bool(logo))),
    ]
    look = [
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP")),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 8),
        ("LINEBELOW", (0, 0), (-1, -1), 0.6, style.RULE),
    ]
    if logo is None:
        return [grid([[words]], [1], *look), Spacer(0, 12)]
    pixels = logo_pixels(logo.name, read_file(logo.sha256))
    widths = [LOGO_WIDTH + 16, style.WIDTH - LOGO_WIDTH - 16]
    return [grid([[_Logo(encode(pixels) if pixels else None), words]], widths, *look), Spacer(0, 12)]
