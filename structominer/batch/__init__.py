"""Many pages through one Document class, in order and in bounded memory."""
