"""The Dark Sun dice page."""
