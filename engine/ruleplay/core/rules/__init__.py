"""Runs compiled rules: matching, scoring, naming the deciding rule, memory, beliefs and `never`."""
