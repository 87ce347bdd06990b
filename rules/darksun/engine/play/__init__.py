"""The play state, and every action that changes it."""
