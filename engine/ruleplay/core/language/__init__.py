"""The type checker and compiler of expressions, and what the compiled code runs on."""
