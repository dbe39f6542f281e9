"""How `Label` finds a label, and the value that belongs to it."""
