"""Nomic Fable's wire: its frames, its servers and its recordings."""
