"""What rules do: effects, the order of a turn, and forecasts."""
