"""Completing and inventing Iroas characters."""
