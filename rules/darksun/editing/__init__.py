"""The admin's editors for effects and trees."""
