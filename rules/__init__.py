"""What the books say. Knows nothing of users or saved characters."""
