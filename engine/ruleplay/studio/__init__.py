"""The studio: a local page where a pack is edited, and every edit shows what it does."""
