"""Worksheet 3: waste and nutrient management, ATCP 51.16."""
