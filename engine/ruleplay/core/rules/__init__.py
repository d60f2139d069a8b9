"""Running compiled rules: matching, scoring, memory, beliefs and `never`."""
