"""What happens between characters and foes: aiming a check, hitting, and spending symbols."""
