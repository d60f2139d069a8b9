"""The Python process itself: its threads, its garbage collector and its optional libraries."""
