"""Beliefs: what kind of player a rival is, by Bayes' rule over the kinds that a pack describes."""
