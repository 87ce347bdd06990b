"""What each Dark Sun step shows. The engine decides; these only arrange its answers."""
