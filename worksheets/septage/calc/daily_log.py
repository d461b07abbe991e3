"""TODO NR 113.11(3)(c): what each line of the daily log must record, and the page on which it is keyed in."""

from __future__ import annotations

from core.model.fields import Fields
from worksheets.septage.records.loads import Load

L = Load
SERVICE: Fields = [L.serviced_at, L.vehicle, L.customer, L.description, L.waste, L.gallons, L.grease]
DISPOSAL: Fields = [L.disposed, L.disposed_at, L.outlet, L.site, L.acres, L.strip, L.method, L.hours]
ON_THE_FIELD: Fields = [L.pathogens, L.vectors, L.wintry, L.fit, L.ponded]
SELDOM: Fields = [L.pumping, L.snow, L.lanes, L.unloaded]
