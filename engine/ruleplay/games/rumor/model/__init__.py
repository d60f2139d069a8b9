"""Who is lying, and what is true."""
