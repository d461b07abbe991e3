"""TODO What counts against a year's totals.

A year's report holds totals in place of the logs, so it is handed these objections in words when it is cut out.
"""

RECEIVED, SENT = "received in", "sent out in"
