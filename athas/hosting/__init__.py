"""What a site needs in order to run in several processes, and to be moved or recovered."""
