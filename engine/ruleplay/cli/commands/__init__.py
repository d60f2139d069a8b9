"""A module or a folder for each command. What several of them share is one level up."""
