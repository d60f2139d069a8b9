"""What a game supplies: its facts, frames, referee and recordings, and how it is found."""
