"""What happens to a report: it is issued, signed, sent, checked again and reviewed."""
