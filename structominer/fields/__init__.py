"""Fields convert what sources find, and check it."""
