"""An attached picture in the flow of a document."""

import threading

from cachetools import LRUCache, cached
from PIL import Image
from reportlab.platypus import Flowable

from core.files.attachments import Attachment, digest
from core.files.rasters import Raster, encode, visible_pixels
from reports.pdf import style
from reports.pdf.images import draw_raster

TALLEST, TALLEST_PHOTO = 400, 280
"""In points. Two photographs share a page with their captions and a heading."""
_FINEST_PIXELS_PER_POINT = 220 / 72
_COARSEST_PIXELS_PER_POINT = 96 / 72
_CACHE_BYTES = 50_000_000


def printed_pixels(name: str, content: bytes) -> Image.Image:
    """A picture's pixels, no finer than paper needs."""
    pixels = visible_pixels(name, content)
    most = style.WIDTH * _FINEST_PIXELS_PER_POINT, TALLEST * _FINEST_PIXELS_PER_POINT
    pixels.thumbnail(most, Image.Resampling.LANCZOS)
    return pixels


def printed_size(across: int, down: int, tallest: float) -> tuple[float, float]:
    """In points. A picture is fitted to the page's width, but a small one is not enlarged past its size on a screen."""
    scale = min(style.WIDTH / across, tallest / down, 1 / _COARSEST_PIXELS_PER_POINT)
    return across * scale, down * scale


@cached(
    LRUCache(_CACHE_BYTES, getsizeof=lambda raster: len(raster.data)),
    key=lambda name, content: digest(content),
    lock=threading.Lock(),
)
def _raster(name: str, content: bytes) -> Raster:
    """It is remembered for the next preview."""
    return encode(printed_pixels(name, content))


class Pictured(Flowable):
    def __init__(self, file: Attachment, content: bytes, tallest: float) -> None:
        super().__init__()
        self._raster = _raster(file.name, content)
        self.width, self.height = printed_size(*self._raster.size, tallest)

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        draw_raster(self.canv, self._raster, (0, 0, self.width, self.height))
