"""The explanation of a decision, and the log that keeps it."""
