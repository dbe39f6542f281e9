"""What a reader sees on a page: its text, its regions, and its labelled values."""
