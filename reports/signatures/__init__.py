"""Certificates, and verifying the signatures in any PDF."""
