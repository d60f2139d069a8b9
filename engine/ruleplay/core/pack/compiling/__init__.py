"""Compiles each section of a merged pack into what `core.rules` runs."""
