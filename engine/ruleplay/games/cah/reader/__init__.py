"""Reads cards: their blanks, words and topics."""
