"""What a game supplies: its facts, decisions, frames, referee and recordings, and how it is found."""
