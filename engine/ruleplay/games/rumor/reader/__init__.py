"""Reads a message into statements."""
