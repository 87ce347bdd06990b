"""Fights, and rolls that reach others, in any game."""
