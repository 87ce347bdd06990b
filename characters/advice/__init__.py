"""The advisor, as pages and commands reach it."""
