"""The pieces that pages are made of: buttons, figures, meters and dice."""
