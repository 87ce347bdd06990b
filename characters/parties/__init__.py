"""The GM's side: a party of characters, reviewed and run from one page."""
