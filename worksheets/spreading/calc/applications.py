"""TODO The log of applications, the plan, and fertilizer."""

from core.model.fields import Fields
from worksheets.spreading.records.records import Application

A = Application
HOW: Fields = [A.method, A.hours, A.depth, A.pre_tillage, A.established, A.frozen, A.snow]
SELDOM: Fields = [A.strip, A.before_rain, A.cover, A.soil_temperature, A.inhibitor, A.year]
IN_BAD_WEATHER: Fields = [A.runoff_forecast, A.melting, A.emergency]
