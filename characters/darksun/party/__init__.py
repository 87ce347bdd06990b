"""Dark Sun at a party's table: house rules, awards, Destiny Points and fights."""
