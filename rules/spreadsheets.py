"""Text on its way into a spreadsheet."""


def neutralised(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    runs = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if runs else cell
