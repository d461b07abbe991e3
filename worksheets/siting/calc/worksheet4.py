"""TODO Worksheet 4: waste storage facilities, ATCP 51.18."""

from worksheets.shared.site.structures import WASTE_KINDS, existing, new_or_altered

existing_rename = existing(*WASTE_KINDS)
new_or_altered_rename = new_or_altered(*WASTE_KINDS)
