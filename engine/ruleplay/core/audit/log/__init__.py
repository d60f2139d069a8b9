"""The audit log: writing it, reading it, and playing it again."""
