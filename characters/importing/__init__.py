"""Character files coming in: reading uploads, making characters of them, and repairing those."""
