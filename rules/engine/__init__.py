"""Replay, problems and explained numbers: plain Python, shared by every game."""
