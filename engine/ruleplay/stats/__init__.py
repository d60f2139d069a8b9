"""Intervals for measured results, at a fixed size or stopping early."""
