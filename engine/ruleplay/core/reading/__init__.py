"""Reads free text with a game's grammar: words to classes, text to clauses, and clauses to spans."""
