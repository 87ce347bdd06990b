"""What people make: characters, their ledgers, and who may see them."""
