"""What a page break may not part."""

import pytest

from reports.pdf import style
from reports.pdf.flowables import grid, listing


@pytest.mark.parametrize("headed", [False, True])
@pytest.mark.parametrize("count", [2, 3, 6])
def test_a_tables_last_row_never_begins_a_page_alone(count, headed):
    for room in range(5, 140, 3):
        table = grid([[style.paragraph(str(n), style.CELL)] for n in range(count + headed)], [1], headed=headed)
        if table.wrap(style.WIDTH, room)[1] > room and (pieces := table.split(style.WIDTH, room)):
            first, rest = (len(each._cellvalues) - headed for each in pieces)
            assert first + rest == count
            assert rest >= 2


@pytest.mark.parametrize(("count", "chunks"), [(1, [1]), (500, [500]), (501, [501]), (502, [500, 2])])
def test_nor_is_it_a_long_tables_last_chunk(count, chunks):
    tables = listing(["Tons"], [["1"]] * count, [1])[1:-1]
    assert [len(each._cellvalues) - 1 for each in tables] == chunks
