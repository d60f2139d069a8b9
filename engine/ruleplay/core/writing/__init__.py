"""Writes the user's files: one writer at a time, and whole or not at all."""
