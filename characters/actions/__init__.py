"""What a tap asks for in any game, and all that follows from it."""
