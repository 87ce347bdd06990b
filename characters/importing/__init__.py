"""Importing character files: reading uploads, making characters, and repairing them."""
