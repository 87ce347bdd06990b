"""What each Iroas step shows. The engine decides; these only arrange its answers."""
