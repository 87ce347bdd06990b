"""The catalog as plain rows: fixtures, packs, spreadsheets and releases."""
