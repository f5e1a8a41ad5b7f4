"""What a person typed, and its file."""
