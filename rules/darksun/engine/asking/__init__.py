"""What the command and the API can ask of a fight, in JSON. docs/api.md has the formats."""
