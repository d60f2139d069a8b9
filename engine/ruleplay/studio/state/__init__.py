"""What the studio holds, apart from any page. It outlives a reload."""
