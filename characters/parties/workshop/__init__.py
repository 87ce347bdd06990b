"""What a GM prepares ahead: their own foes, and encounters."""
