"""A character as a file or as text, with its portrait and its limits of size."""
