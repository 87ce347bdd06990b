"""What rules editors work with, in any game."""
