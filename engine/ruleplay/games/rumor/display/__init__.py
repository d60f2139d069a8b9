"""Rumor for people: the report and the terminal."""
