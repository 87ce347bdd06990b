"""Planning, completing and inventing Dark Sun characters."""
