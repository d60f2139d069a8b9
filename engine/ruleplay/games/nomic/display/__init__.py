"""Nomic for people: the report, the terminal and `parse`."""
