"""Tools for people who write packs: checks, the catalogue of facts, a starter pack and an editor's schema."""
