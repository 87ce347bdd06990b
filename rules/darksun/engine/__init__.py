"""The Dark Sun rules as plain Python, with no Django import."""
