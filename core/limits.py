"""Sizes past which input is refused. docs/formats.md states them."""

MEGABYTE = 1_000_000

TEXT_CHARACTERS = 100_000
PASSAGE_BLOCKS = 5_000
PASSAGE_COLUMNS = 12
PASSAGE_ROWS = 2_000
PASSAGE_SPANS = 50_000
NUMBER_DIGITS = 24
IMPORT_ROWS = 1_000_000
IMPORT_COLUMNS = 500
IMPORT_CELLS = 50_000_000
IMPORT_BYTES = 200 * MEGABYTE
UNPACKED_SPREADSHEET_BYTES = 1_000 * MEGABYTE
WORD_TEXT_BYTES = 30 * MEGABYTE
"""Of the XML in a Word file, unpacked. A plan of a hundred pages has about 2 MB."""
PACKING_RATIO = 200
"""Of a part of a zip file that is over 10 MB. Real ones shrink to between a fifth and a fiftieth."""
ATTACHMENT_BYTES = 100 * MEGABYTE
IMAGE_PIXELS = 80_000_000
PAGE_INCHES = 200
"""The longest side of an attached page. Acrobat shows no more."""
BLANK_PAGES = 100
FORM_BOXES = 5_000
"""Of a form map, that hold a value. Each is compared with every other."""
DOCUMENT_BYTES = 900 * MEGABYTE
PDF_STREAM_BYTES = 400 * MEGABYTE
"""Unpacked. A picture at the limit of pixels takes 320 MB."""
PDF_MEMORY_BYTES = 2_000 * MEGABYTE
PDF_MINUTES = 10
"""For each reading of someone else's PDF, such as drawing all of an attachment's pages."""
GIS_BYTES = 100 * MEGABYTE
MAP_SHAPES = 5_000
MAP_CORNERS = 500_000
MAP_FEET = 60 * 5280
"""From the map's origin. That far out, its feet are still ground feet to within 0.01%."""
EXPONENT = 400
"""Past that of any float, such as a corner on the map."""
