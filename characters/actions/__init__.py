"""The actions that a button can post in any game, and the bookkeeping that follows each."""
