"""A Dark Sun character for paper, and for Foundry VTT."""
