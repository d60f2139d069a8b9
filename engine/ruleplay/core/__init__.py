"""The rule engine. It knows no game and does no network I/O."""
