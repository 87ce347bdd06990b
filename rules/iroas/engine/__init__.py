"""The Iroas rules as plain Python, with no Django import."""
