"""What a tap on a Dark Sun page asks for."""
