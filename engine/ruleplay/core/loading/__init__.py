"""From the files of a pack to one merged description of it."""
