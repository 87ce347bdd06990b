"""What a tap on a party's page asks for."""
