"""The ledger: its entries, the build that they make, and editing it."""
