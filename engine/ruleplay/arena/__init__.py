"""Plays packs on the same seeded games, and says which is better."""
