"""The tools for people who write packs: `new`, `facts`, `schema`, `check`, `test` and `verify`."""
