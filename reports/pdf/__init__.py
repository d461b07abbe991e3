"""Drawing a report as a PDF."""
