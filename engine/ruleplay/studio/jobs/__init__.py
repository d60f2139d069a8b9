"""What the studio asks of other processes. Each job calls what a command calls, and words the result."""
