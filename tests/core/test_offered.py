"""Finding where entries are made on a page."""

from core.layout.blocks import Column, Table, offered
from worksheets.shared.land.fields import CropField


def test_a_table_is_gone_through_once_however_many_places_are_sought():
    fields, looked_at = [CropField.new(name=f"Field {number}") for number in range(50)], []

    def slope(field):
        looked_at.append(field)
        return field.slope

    table = Table("Fields", fields[:40], [Column("Slope", slope)])
    sought = [entry.place.key for field in fields for entry in (field.slope, field.acres)]
    assert list(offered([table], sought)) == [(CropField.table, field.id, "slope") for field in fields[:40]]
    assert looked_at == fields[:40]
