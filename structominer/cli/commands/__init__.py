"""One module for each command. Each defines `command`, and loads only when it is run."""
