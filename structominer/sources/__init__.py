"""Sources find things on a page; fields convert what they find."""
