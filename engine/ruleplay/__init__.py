"""Game bots whose whole strategy is YAML."""
