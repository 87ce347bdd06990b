"""What a tap on an Iroas page asks for."""
