"""The wire of Cogs Against Humanity: its frames, its servers and its recordings."""
